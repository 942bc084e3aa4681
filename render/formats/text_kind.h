// Tells text from other files, and the kinds of text file apart.
#pragma once

#include <filesystem>
#include <string_view>

namespace juliascope {

enum class TextKind {
    toml,  // Our scenes, and the files of toml_places.h.
    fractint,
    xaos,
    kalles_fraktaler,
    kalles_fraktaler_palette,
    fractint_map,
    gimp_gradient,
    gimp_palette,
    ultra_fractal_gradient,
};

// Throws InputError, which names the file's kind if it is a well-known one, such as a video.
void refuse_unless_text(std::string_view bytes);

// ffmpeg's name for the reader of a video that may carry a film. Null for any other file.
const char* video_demuxer(std::string_view bytes);

// The first key of the JSON that describes a .npy.
constexpr std::string_view sidecar_key = "juliascope_sidecar";

// By how the text starts.
bool is_json(std::string_view text);
bool is_sidecar(std::string_view text);

// By the name's extension, or else by how the text starts. Throws InputError, with the format's
// name, for one that is known but cannot be read.
TextKind kind_of_text(std::string_view text, const std::filesystem::path& path);

}  // namespace juliascope
