// Tells the kinds of text file apart.
#pragma once

#include <filesystem>
#include <string_view>

namespace juliascope {

enum class TextKind {
    scene,
    fractint,
    xaos,
    kalles_fraktaler,
    fractint_map,
    gimp_gradient,
    gimp_palette,
    ultra_fractal_gradient,
};

// By the name's extension, or else by how the text starts. Throws InputError, with the format's
// name, for one that is known but cannot be read.
TextKind kind_of_text(std::string_view text, const std::filesystem::path& path);

}  // namespace juliascope
