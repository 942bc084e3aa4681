// An MP4, WebM or GIF file, encoded by ffmpeg. It appears whole or not at all.
#pragma once

#include "render/base/atomic_file.h"
#include "render/base/subprocess.h"
#include "render/export/video_encoder.h"
#include "render/film/film.h"

namespace juliascope {

// These are for an MP4 or a WebM.
struct VideoOptions {
    EncoderChoice encoder = EncoderChoice::automatic;
    std::filesystem::path soundtrack{};  // Any file with sound that ffmpeg reads, or else empty.

    bool operator==(const VideoOptions&) const = default;
};

class VideoFile {
public:
    // An MP4 or a WebM carries `film`. Throws InputError for a size or an option that the format
    // cannot have, and std::runtime_error with no ffmpeg, or with one that cannot encode the
    // format.
    VideoFile(const std::filesystem::path& path, const Film& film, IfExists if_exists,
              std::optional<int> quality, const VideoOptions& options);

    // Whether frames are given as Channel::yuv, and not as Channel::rgb.
    [[nodiscard]] bool takes_yuv() const { return format_ != VideoFormat::gif; }
    // A GIF has 256 colours. They are chosen once, so that they cannot flicker, from this many
    // frames from all over the film. Those frames go first, and are not in the GIF.
    [[nodiscard]] int sample_frames() const { return format_ == VideoFormat::gif ? 12 : 0; }
    [[nodiscard]] const std::string& encoder() const { return encoder_.name; }

    // Both throw std::runtime_error, with ffmpeg's own words, if it fails.
    void append(std::span<const std::byte> frame, const std::atomic<bool>* cancel);
    // Gives a warning, which is usually empty.
    std::string commit(const std::atomic<bool>* cancel);

private:
    // The arguments between the frames' input and the output's name.
    [[nodiscard]] std::vector<std::string> video_arguments(const Film& film,
                                                           const std::filesystem::path& soundtrack);
    [[nodiscard]] std::vector<std::string> gif_arguments() const;
    [[nodiscard]] bool uses_openh264() const { return encoder_.name == "libopenh264"; }
    [[noreturn]] void fail(int status, std::string what) const;

    VideoFormat format_;
    VideoEncoder encoder_{"gif", ""};
    AtomicFile file_;
    std::optional<AtomicFile> metadata_;  // It is never committed, so it leaves nothing behind.
    std::optional<Subprocess> ffmpeg_;
};

}  // namespace juliascope
