#include "render/export/video_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "render/base/error.h"
#include "render/base/stopwatch.h"
#include "render/base/text.h"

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

// A table with a line for each encoder. It is empty if ffmpeg gives none within a few seconds.
// Whatever is wrong with such an ffmpeg will show when it is given the video.
std::string encoder_table() {
    Subprocess ffmpeg({"ffmpeg", "-hide_banner", "-encoders"});
    for (const Stopwatch waited; waited.elapsed_ms() < 5000;) {
        const std::optional<int> status = ffmpeg.wait_briefly();
        if (!status) continue;
        const std::string table = ffmpeg.output(std::size_t{1} << 20);
        return status == 0 && table.starts_with("Encoders:") ? table : "";
    }
    return "";
}

}  // namespace

std::optional<VideoFormat> video_format_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".mp4") return VideoFormat::mp4;
    if (extension == ".webm") return VideoFormat::webm;
    if (extension == ".gif") return VideoFormat::gif;
    return std::nullopt;
}

VideoFile::VideoFile(const std::filesystem::path& path, Size size, double frames_per_second,
                     IfExists if_exists)
    : format_(video_format_of(path).value()), file_(path, if_exists) {
    if (format_ != VideoFormat::gif && (size.width % 2 != 0 || size.height % 2 != 0)) {
        throw InputError(
            fmt::format("{}x{} has an odd side, which video players refuse. Try {}x{}.", size.width,
                        size.height, size.width + size.width % 2, size.height + size.height % 2));
    }
    if (format_ == VideoFormat::gif && frames_per_second > 50)
        throw InputError(
            "viewers play a GIF of over 50 frames a second slowly. Lower the frame rate.");
    try {
        choose_encoder();
        std::vector<std::string> arguments =
            words_of(fmt::format("ffmpeg -loglevel level+error -y -f rawvideo -pixel_format rgb24 "
                                 "-video_size {}x{} -framerate {} -i pipe:0",
                                 size.width, size.height, frames_per_second));
        for (std::string& argument : format_arguments()) arguments.push_back(std::move(argument));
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

// Some systems, such as Fedora, build ffmpeg without libx264.
void VideoFile::choose_encoder() {
    const std::string table = format_ == VideoFormat::gif ? "" : encoder_table();
    if (table.empty()) return;
    // The second word of a line is an encoder's name.
    const auto has = [&](std::string_view encoder) {
        return std::ranges::any_of(lines_of(table), [&](std::string_view line) {
            const std::vector<std::string> words = words_of(line, 2);
            return words.size() == 2 && words[1] == encoder;
        });
    };
    const bool has_mp4 = has("libx264") || has("libopenh264");
    const bool has_webm = has("libvpx-vp9");
    const bool is_mp4 = format_ == VideoFormat::mp4;
    uses_openh264_ = is_mp4 && !has("libx264");
    if (is_mp4 ? has_mp4 : has_webm) return;
    const char* other_video = is_mp4 ? "a .webm, " : "an .mp4, ";
    throw std::runtime_error(fmt::format(
        "this ffmpeg has no encoder for {}. Write {}a .gif or numbered frames, or get another "
        "ffmpeg, such as conda-forge's.",
        is_mp4 ? "MP4 (libx264 or libopenh264)" : "WebM (libvpx-vp9)",
        has_mp4 || has_webm ? other_video : ""));
}

std::vector<std::string> VideoFile::format_arguments() const {
    // ffmpeg 7.1 and later take the tags from the frames, and older ones from the options.
    const std::string srgb =
        "-vf scale=out_color_matrix=bt709,setparams=colorspace=bt709:color_primaries=bt709:"
        "color_trc=iec61966-2-1 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 "
        "-color_trc iec61966-2-1 ";
    switch (format_) {
        case VideoFormat::mp4:
            // libopenh264 has no -crf. A fixed quantiser of 23 gives about the same quality.
            return words_of(srgb +
                            (uses_openh264_ ? "-c:v libopenh264 -qmin 23 -qmax 23"
                                            : "-c:v libx264 -preset fast -crf 18") +
                            " -movflags +faststart -f mp4");
        case VideoFormat::webm:
            return words_of(srgb + "-c:v libvpx-vp9 -b:v 0 -crf 28 -cpu-used 4 -row-mt 1 -f webm");
        case VideoFormat::gif: break;
    }
    return words_of(fmt::format(
        "-filter_complex "
        "split[a][b];[a]trim=end_frame={0},palettegen[colours];[b]trim=start_frame={0},setpts=PTS-"
        "STARTPTS[film];[film][colours]paletteuse=dither=bayer:bayer_scale=4 -f gif",
        sample_frames()));
}

void VideoFile::append(std::span<const Rgb> frame, const std::atomic<bool>* cancel) {
    if (!ffmpeg_->write(std::as_bytes(frame), cancel)) fail(ffmpeg_->wait(cancel), "stopped early");
}

std::string VideoFile::commit(const std::atomic<bool>* cancel) {
    // Some versions report a full disk, and then exit with 0.
    if (const int status = ffmpeg_->wait(cancel); status != 0 || first_error(ffmpeg_->errors()))
        fail(status, "reported an error");
    if (file_.is_empty()) fail(0, "wrote nothing");
    file_.commit();
    const std::string said = first_line(ffmpeg_->errors());
    return joined(uses_openh264_ ? "This ffmpeg has no libx264, so the video was encoded with "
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
        uses_openh264_ ? " It has no libx264, so libopenh264 was tried. A .webm needs neither."
                       : "",
        said.empty() ? "" : " It said: " + quote(said)));
}

}  // namespace juliascope
