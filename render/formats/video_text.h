// The film inside an exported video: the text of its file, as a tag that ffmpeg writes and reads.
#pragma once

#include <filesystem>

#include "render/formats/document.h"

namespace juliascope {

// A file in ffmpeg's own format for metadata, which gives a video that tag.
std::string video_metadata(std::string_view film_text);

// `demuxer` is from video_demuxer(). Throws InputError if the video has no film.
Document film_in_video(const std::filesystem::path& path, const char* demuxer);

}  // namespace juliascope
