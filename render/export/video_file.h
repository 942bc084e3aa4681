// An MP4, WebM or GIF file, encoded by ffmpeg. It appears whole or not at all.
#pragma once

#include "render/base/atomic_file.h"
#include "render/base/size.h"
#include "render/base/subprocess.h"
#include "render/scene/palette.h"

namespace juliascope {

enum class VideoFormat { mp4, webm, gif };

std::optional<VideoFormat> video_format_of(const std::filesystem::path& path);

class VideoFile {
public:
    // Throws InputError for a size that the format cannot have, and std::runtime_error with no
    // ffmpeg, or with one that cannot encode the format.
    VideoFile(const std::filesystem::path& path, Size size, double frames_per_second,
              IfExists if_exists);

    // A GIF has 256 colours. They are chosen once, so that they cannot flicker, from this many
    // frames from all over the film. Those frames go first, and are not in the GIF.
    [[nodiscard]] int sample_frames() const { return format_ == VideoFormat::gif ? 12 : 0; }

    // Both throw std::runtime_error, with ffmpeg's own words, if it fails.
    void append(std::span<const Rgb> frame, const std::atomic<bool>* cancel);
    // Gives a warning, which is usually empty.
    std::string commit(const std::atomic<bool>* cancel);

private:
    void choose_encoder();
    [[nodiscard]] std::vector<std::string> format_arguments() const;
    [[noreturn]] void fail(int status, std::string what) const;

    VideoFormat format_;
    bool uses_openh264_ = false;  // For an MP4, in place of libx264.
    AtomicFile file_;
    std::optional<Subprocess> ffmpeg_;
};

}  // namespace juliascope
