// A .ugr file has entries of the form  Name { gradient: index=0 color=255 ... opacity: ... }.
#include <algorithm>
#include <map>

#include "render/base/error.h"
#include "render/formats/palette_files.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr std::int64_t places = 400;  // Around the loop. An index may lie a turn or so outside.

// Without comments and quoted titles, which may hold anything.
std::string code_of(std::string_view text) {
    std::string code;
    for (const std::string& line : split(text, '\n')) {
        bool quoted = false;
        for (const char c : line) {
            if (c == ';' && !quoted) break;
            if (c == '"') quoted = !quoted;
            if (!quoted) code += c;
        }
        code += '\n';
    }
    return code;
}

}  // namespace

std::vector<PaletteStop> read_ultra_fractal_gradient(std::string_view text, Warnings& warnings) {
    const std::string code = code_of(text);
    const std::size_t start = code.find("gradient:");
    if (start == std::string::npos) throw InputError("it holds no entry with 'gradient:'.");
    const std::size_t end = code.find('}', start);
    if (end == std::string::npos) throw InputError("its first gradient has no closing brace.");
    if (code.find("gradient:", end) != std::string::npos)
        warnings.add("only the first gradient is used. Copy another into a file of its own.");

    std::map<std::int64_t, Rgb> colours;
    std::optional<std::int64_t> place;
    for (const std::string& word : words_of(code.substr(start, end - start), code.size())) {
        const std::string key = word.substr(0, word.find('='));
        const std::string value = word.substr(std::min(key.size() + 1, word.size()));
        with_name(key, [&] {
            if (key == "index")
                place = (parse_integer(value, -9999, 9999) % places + places) % places;
            if (key == "opacity" && value != "255") warnings.add("its transparency is left out.");
            if (key != "color") return;
            if (!place) throw InputError("comes before any index.");
            const std::int64_t packed = parse_integer(value, 0, 0xffffff);  // Red is the low byte.
            colours[*place] = {static_cast<std::uint8_t>(packed),
                               static_cast<std::uint8_t>(packed >> 8),
                               static_cast<std::uint8_t>(packed >> 16)};
        });
    }
    if (colours.empty()) throw InputError("its first gradient holds no colours.");

    std::vector<PaletteStop> stops;
    stops.reserve(colours.size());
    for (const auto& [at, colour] : colours)
        stops.push_back({static_cast<double>(at) / places, colour});
    return stops;
}

}  // namespace juliascope
