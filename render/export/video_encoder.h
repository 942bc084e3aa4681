// Chooses which of ffmpeg's encoders makes a video.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "render/base/size.h"

namespace juliascope {

enum class VideoFormat { mp4, webm, gif };

std::optional<VideoFormat> video_format_of(const std::filesystem::path& path);

// `automatic` tries the hardware only for a film that is long enough to repay the trial.
enum class EncoderChoice { automatic, hardware, software };
constexpr std::array<std::string_view, 3> encoder_choice_names{"auto", "hardware", "software"};

constexpr int default_video_quality = 80;

struct VideoEncoder {
    std::string name;
    std::string options;  // For ffmpeg's command line.
};

// For an MP4 or a WebM. `quality` is from 1 to 100. Throws std::runtime_error if ffmpeg has no such
// encoder, and std::system_error if it does not start.
VideoEncoder choose_encoder(VideoFormat format, EncoderChoice choice, int quality, Size size,
                            int frames);

}  // namespace juliascope
