// rust-fractal's locations and palettes.
#include <fmt/format.h>

#include "render/base/error.h"
#include "render/formats/map_place.h"
#include "render/formats/palette_files.h"
#include "render/formats/toml_places.h"
#include "render/formats/toml_text.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

bool has_rust_fractal_place(const TomlText& toml) {
    return toml.find("real") != nullptr || toml.find("imag") != nullptr;
}

// Our own `palette` is a text, and theirs is a list of numbers. Null if there is no such list.
const toml::array* rust_fractal_numbers(const TomlText& toml) {
    const toml::node* palette = toml.find("palette");
    const toml::array* list = palette != nullptr ? palette->as_array() : nullptr;
    return list != nullptr && !list->empty() && list->front().is_number() ? list : nullptr;
}

Palette rust_fractal_palette(const TomlText& toml, const toml::array& list, Warnings& warnings) {
    std::vector<Rgb> colours = with_name("palette", [&] {
        std::vector<std::string> numbers;
        // Numbers past the limit on colours are counted but not read, since reading one may scan
        // its whole line.
        for (const toml::node& number : list)
            numbers.push_back(numbers.size() < 3 * max_palette_stops ? toml.scalar(number) : "");
        return read_triples(numbers, warnings);
    });
    // A list may close its loop by repeating the first colour.
    if (colours.size() > 1 && colours.back() == colours.front()) colours.pop_back();
    return even_palette("rust-fractal", colours);
}

Document rust_fractal_place(const TomlText& toml) {
    const auto get = [&](const char* key, const char* usual) {
        return KeyedText{key, toml.scalar_or(key, usual)};
    };
    const std::string type = lower_case(toml.scalar_or("fractal_type", "mandelbrot"));
    if (type != "mandelbrot" && type != "burningship")
        throw InputError(
            fmt::format("its fractal_type is {}, which cannot be shown.", quote(type)));
    const std::string_view base = type == "mandelbrot" ? "z" : burning_ship_base;
    return document_at({.step = power_step(base, get("fractal_power", "2")),
                        .re = get("real", "-0.75"),
                        .im = get("imag", "0"),
                        .zoom = get("zoom", "1"),
                        .angle = get("rotate", "0"),
                        .iterations = get("iterations", "")});
}

}  // namespace

bool is_rust_fractal(const TomlText& toml) {
    return has_rust_fractal_place(toml) || rust_fractal_numbers(toml) != nullptr;
}

Contents read_rust_fractal(const TomlText& toml) {
    Contents contents;
    if (const toml::array* list = rust_fractal_numbers(toml))
        contents.palette = rust_fractal_palette(toml, *list, contents.warnings);
    if (!has_rust_fractal_place(toml)) return contents;

    Document document = rust_fractal_place(toml);
    if (!contents.palette) return {{entry_with_no_colours(document)}};
    document.scene.colouring.set_palette(*contents.palette);
    document.warnings.add(contents.warnings);
    return {{entry_for(document)}};
}

}  // namespace juliascope
