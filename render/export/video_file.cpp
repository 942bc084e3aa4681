#include "render/export/video_file.h"

#include <fmt/format.h>

#include <random>
#include <system_error>

#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"
#include "render/formats/scene_file.h"
#include "render/formats/video_text.h"

namespace juliascope {
namespace {

std::string first_line(const std::string& text) {
    return split(trimmed(text), '\n').front();
}

const char* how_to_get_ffmpeg() {
    if (this_system == System::windows) return "winget install ffmpeg";
    return this_system == System::macos ? "brew install ffmpeg"
                                        : "apt install ffmpeg, or from conda-forge";
}

// ffmpeg marks its own messages with their level. Other lines are from the loader or a library.
std::optional<std::string> first_error(const std::string& errors) {
    for (const std::string& line : split(errors, '\n')) {
        for (const char* level : {"[error]", "[fatal]", "[panic]"}) {
            if (line.find(level) != std::string::npos) return line;
        }
    }
    return std::nullopt;
}

// Only files may be opened, whatever the soundtrack's own contents name.
std::vector<std::string> sound_input(const std::filesystem::path& soundtrack, double seconds) {
    return {"-protocol_whitelist",          "file", "-t",
            fmt::format("{:.6f}", seconds), "-i",   "file:" + soundtrack.string()};
}

void extend(std::vector<std::string>& arguments, const std::vector<std::string>& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

void check_soundtrack(const std::filesystem::path& soundtrack) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(
            fmt::format("cannot use {} as the soundtrack: {}", quote(soundtrack.string()), cause));
    };
    std::error_code error;
    if (is_directory(soundtrack, error)) refuse("it is a folder.");
    if (!is_regular_file(soundtrack, error)) refuse("there is no such file.");
    std::vector<std::string> arguments = words_of("ffmpeg -loglevel error");
    extend(arguments, sound_input(soundtrack, 0.1));
    extend(arguments, words_of("-map 0:a:0 -f null -"));
    Subprocess ffmpeg(arguments);
    if (ffmpeg.wait_for(30'000) != 0)
        refuse("ffmpeg finds no sound in it. It said: " + quote(first_line(ffmpeg.errors())));
}

}  // namespace

VideoFile::VideoFile(const std::filesystem::path& path, const Film& film, IfExists if_exists,
                     std::optional<int> quality, const VideoOptions& options)
    : format_(video_format_of(path).value()), file_(path, if_exists) {
    const Size size = film.size;
    if (format_ != VideoFormat::gif && (size.width % 2 != 0 || size.height % 2 != 0)) {
        throw InputError(
            fmt::format("{}x{} has an odd side, which video players refuse. Try {}x{}.", size.width,
                        size.height, size.width + size.width % 2, size.height + size.height % 2));
    }
    if (format_ == VideoFormat::gif && film.frames_per_second > 50)
        throw InputError(
            "viewers play a GIF of over 50 frames a second slowly. Lower the frame rate.");
    try {
        if (takes_yuv()) {
            if (!options.soundtrack.empty()) check_soundtrack(options.soundtrack);
            encoder_ = choose_encoder(format_, options.encoder,
                                      quality.value_or(default_video_quality), size, film.frames());
        }
        std::vector<std::string> arguments = words_of(fmt::format(
            "ffmpeg -loglevel level+error -y -f rawvideo -pixel_format {} -video_size {}x{} "
            "-framerate {} -i pipe:0",
            takes_yuv() ? "yuv420p" : "rgb24", size.width, size.height, film.frames_per_second));
        extend(arguments,
               takes_yuv() ? video_arguments(film, options.soundtrack) : gif_arguments());
        arguments.push_back("file:" + file_.path_while_writing().string());
        ffmpeg_.emplace(arguments);
    } catch (const std::system_error& error) {
        throw std::runtime_error(
            fmt::format("videos need ffmpeg, which {}. Install it ({}), or write "
                        "numbered frames such as frames/%05d.png.",
                        error.code() == std::errc::no_such_file_or_directory
                            ? "is not installed"
                            : "did not start: " + error.code().message(),
                        how_to_get_ffmpeg()));
    }
}

std::vector<std::string> VideoFile::video_arguments(const Film& film,
                                                    const std::filesystem::path& soundtrack) {
    // A film's text may be too long for a command line.
    metadata_.emplace(
        temporary_folder() / fmt::format("juliascope-{:08x}.txt", std::random_device()()),
        IfExists::refuse);
    metadata_->write(video_metadata(film_text(film)));
    metadata_->flush();
    std::vector<std::string> arguments{"-f", "ffmetadata", "-i",
                                       "file:" + metadata_->path_while_writing().string()};
    const bool is_mp4 = format_ == VideoFormat::mp4;
    if (!soundtrack.empty()) {
        extend(arguments, sound_input(soundtrack, film.frames() / film.frames_per_second));
        extend(arguments,
               words_of(fmt::format("-map 2:a:0 -c:a {} -b:a 192k", is_mp4 ? "aac" : "libopus")));
    }
    // ffmpeg 7.1 and later take the colour's tags from the frames, and older ones from the options.
    extend(arguments,
           words_of(fmt::format(
               "-map 0:v -map_metadata 1 -map_chapters -1 -vf setparams=range=tv:colorspace=bt709:"
               "color_primaries=bt709:color_trc=iec61966-2-1 -color_range tv -colorspace bt709 "
               "-color_primaries bt709 -color_trc iec61966-2-1 -chroma_sample_location center "
               "-c:v {} {} {}",
               encoder_.name, encoder_.options,
               is_mp4 ? "-movflags +faststart+use_metadata_tags -f mp4" : "-f webm")));
    return arguments;
}

std::vector<std::string> VideoFile::gif_arguments() const {
    return words_of(fmt::format(
        "-filter_complex "
        "split[a][b];[a]trim=end_frame={0},palettegen[colours];[b]trim=start_frame={0},setpts=PTS-"
        "STARTPTS[film];[film][colours]paletteuse=dither=bayer:bayer_scale=4 -f gif",
        sample_frames()));
}

void VideoFile::append(std::span<const std::byte> frame, const std::atomic<bool>* cancel) {
    if (!ffmpeg_->write(frame, cancel)) fail(ffmpeg_->wait(cancel), "stopped early");
}

std::string VideoFile::commit(const std::atomic<bool>* cancel) {
    // Some versions report a full disk, and then exit with 0.
    if (const int status = ffmpeg_->wait(cancel); status != 0 || first_error(ffmpeg_->errors()))
        fail(status, "reported an error");
    if (file_.is_empty()) fail(0, "wrote nothing");
    file_.commit();
    const std::string said = first_line(ffmpeg_->errors());
    return joined(uses_openh264() ? "This ffmpeg has no libx264, so the video was encoded with "
                                    "libopenh264. A .webm would be smaller."
                                  : "",
                  said.empty() ? "" : "The video is finished, but ffmpeg said: " + quote(said));
}

void VideoFile::fail(int status, std::string what) const {
    if (status != 0) {
        what = status > 128 && status < 160 ? fmt::format("was killed by signal {}", status - 128)
                                            : fmt::format("failed with status {}", status);
    }
    const std::string said = first_error(ffmpeg_->errors()).value_or(first_line(ffmpeg_->errors()));
    // ffmpeg lists libopenh264 even where the system has only a stub for that library.
    throw std::runtime_error(fmt::format(
        "ffmpeg {}, so the video was not written.{}{}", what,
        uses_openh264() ? " It has no libx264, so libopenh264 was tried. A .webm needs neither."
                        : "",
        said.empty() ? "" : " It said: " + quote(said)));
}

}  // namespace juliascope
