// The deep-zoom programs whose files are TOML, as our scenes are. Each is known by its keys.
#pragma once

#include "render/formats/open.h"

namespace juliascope {

class TomlText;

// Fraktaler 3's .f3.toml. The reader throws InputError.
bool is_fraktaler_3(const TomlText& toml);
Document read_fraktaler_3(const TomlText& toml);

// rust-fractal's files hold a place, a palette or both. The reader throws InputError.
bool is_rust_fractal(const TomlText& toml);
Contents read_rust_fractal(const TomlText& toml);

}  // namespace juliascope
