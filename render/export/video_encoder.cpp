#include "render/export/video_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/base/subprocess.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr double pixels_worth_a_trial = 2e8;  // About a hundred frames of 1920×1080.

// A table with a line for each encoder. It is empty if ffmpeg gives none within a few seconds.
// Whatever is wrong with such an ffmpeg will show when it is given the video.
std::string encoder_table() {
    Subprocess ffmpeg({"ffmpeg", "-hide_banner", "-encoders"});
    if (ffmpeg.wait_for(5000) != 0) return "";
    const std::string table = ffmpeg.output(std::size_t{1} << 20);
    return table.starts_with("Encoders:") ? table : "";
}

// The second word of a line is an encoder's name.
bool lists(const std::string& table, std::string_view encoder) {
    return std::ranges::any_of(lines_of(table), [&](std::string_view line) {
        const std::vector<std::string> words = words_of(line, 2);
        return words.size() == 2 && words[1] == encoder;
    });
}

// ffmpeg lists a hardware encoder whether or not the machine has that hardware.
bool works(const VideoEncoder& encoder, Size size) {
    Subprocess ffmpeg(words_of(fmt::format(
        "ffmpeg -loglevel error -f lavfi -i color=size={}x{} -frames:v 2 -c:v {} {} -f null -",
        size.width, size.height, encoder.name, encoder.options)));
    return ffmpeg.wait_for(10'000) == 0;
}

// x264's constant rate factor. The default quality gives 17.
long rate_factor(int quality) {
    return std::lround(41 - 0.3 * quality);
}

std::vector<VideoEncoder> hardware_encoders(VideoFormat format, int quality) {
    const long level = rate_factor(quality) + 4;
    if (format == VideoFormat::webm)
        return {{"vp9_qsv", fmt::format("-global_quality {}", 4 * level)}};
    return {{"h264_nvenc", fmt::format("-preset p5 -rc constqp -qp {}", level)},
            {"h264_videotoolbox", fmt::format("-q:v {}", quality)},
            {"h264_qsv", fmt::format("-global_quality {}", level)},
            {"h264_amf", fmt::format("-rc cqp -qp_i {0} -qp_p {0}", level)}};
}

// Some systems, such as Fedora, build ffmpeg without libx264. libopenh264 has no rate factor, and
// needs a quantiser that is 6 higher for about the same quality.
std::vector<VideoEncoder> software_encoders(VideoFormat format, int quality) {
    if (format == VideoFormat::webm) {
        return {{"libvpx-vp9", fmt::format("-b:v 0 -crf {} -cpu-used 4 -row-mt 1",
                                           std::lround(60 - 0.4 * quality))}};
    }
    // veryfast takes under half the time of fast, for a file of the same size and nearly as sharp.
    return {{"libx264", fmt::format("-preset veryfast -crf {}", rate_factor(quality))},
            {"libopenh264", fmt::format("-qmin {0} -qmax {0}", rate_factor(quality) + 6)}};
}

}  // namespace

std::optional<VideoFormat> video_format_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".mp4") return VideoFormat::mp4;
    if (extension == ".webm") return VideoFormat::webm;
    if (extension == ".gif") return VideoFormat::gif;
    return std::nullopt;
}

VideoEncoder choose_encoder(VideoFormat format, EncoderChoice choice, int quality, Size size,
                            int frames) {
    const std::string table = encoder_table();
    const bool is_long = static_cast<double>(size.area()) * frames >= pixels_worth_a_trial;
    if (choice == EncoderChoice::hardware || (choice == EncoderChoice::automatic && is_long)) {
        for (const VideoEncoder& encoder : hardware_encoders(format, quality)) {
            if (lists(table, encoder.name) && works(encoder, size)) return encoder;
        }
    }
    if (choice == EncoderChoice::hardware) {
        throw std::runtime_error(
            "none of this ffmpeg's hardware encoders works here for that format and size. Choose "
            "the encoder auto.");
    }

    const auto first_listed = [&](VideoFormat of) -> std::optional<VideoEncoder> {
        for (const VideoEncoder& encoder : software_encoders(of, quality)) {
            if (table.empty() || lists(table, encoder.name)) return encoder;
        }
        return std::nullopt;
    };
    if (const std::optional<VideoEncoder> encoder = first_listed(format)) return *encoder;
    const bool is_mp4 = format == VideoFormat::mp4;
    const char* other_video = is_mp4 ? "a .webm, " : "an .mp4, ";
    throw std::runtime_error(fmt::format(
        "this ffmpeg has no encoder for {}. Write {}a .gif or numbered frames, or get another "
        "ffmpeg, such as conda-forge's.",
        is_mp4 ? "MP4 (libx264 or libopenh264)" : "WebM (libvpx-vp9)",
        first_listed(is_mp4 ? VideoFormat::webm : VideoFormat::mp4) ? other_video : ""));
}

}  // namespace juliascope
