// Palettes that are a list of colours: Fractint's .map, GIMP's .gpl, and plain runs of numbers.
#include <fmt/format.h>

#include <algorithm>

#include "render/base/error.h"
#include "render/formats/palette_files.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

// Red, green and blue, and then any comment. Some programs have scaled to 256 where 255 was meant.
Rgb colour_on(std::string_view line) {
    const std::vector<std::string> words = words_of(line.substr(0, line.find(';')), 3);
    if (words.size() < 3)
        throw InputError(quote(line) + " is not three numbers for red, green and blue.");
    const auto channel = [&](std::size_t i) {
        return static_cast<std::uint8_t>(words[i] == "256" ? 255 : parse_integer(words[i], 0, 255));
    };
    return {channel(0), channel(1), channel(2)};
}

// Reads one colour a line. Lines that start with one of `others`, in any letter case, are skipped.
std::vector<Rgb> read_list(std::string_view text, const std::vector<std::string_view>& others,
                           std::size_t most, Warnings& warnings) {
    std::vector<Rgb> colours;
    int number = 0;
    for (const std::string& line : split(text, '\n')) {
        ++number;
        if (line.empty() || std::any_of(others.begin(), others.end(), [&](std::string_view start) {
                return lower_case(line.substr(0, start.size())) == start;
            }))
            continue;
        if (colours.size() == most) {
            if (line.front() >= '0' && line.front() <= '9')
                warnings.add(fmt::format("only the first {} colours are used.", most));
            break;
        }
        colours.push_back(
            with_name(fmt::format("line {}:", number), [&] { return colour_on(line); }));
    }
    if (colours.empty()) throw InputError("it holds no colours.");
    return colours;
}

}  // namespace

std::vector<Rgb> read_map(std::string_view text, Warnings& warnings) {
    return read_list(text, {";", "#"}, map_size, warnings);
}

std::vector<Rgb> read_triples(const std::vector<std::string>& numbers, Warnings& warnings) {
    if (numbers.size() % 3 != 0) {
        throw InputError(
            fmt::format("has {} numbers, and needs three for each colour.", numbers.size()));
    }
    if (numbers.size() / 3 > max_palette_stops)
        warnings.add(fmt::format("only the first {} colours are used.", max_palette_stops));
    const auto channel = [&](std::size_t i) {
        return static_cast<std::uint8_t>(parse_integer(numbers[i], 0, 255));
    };
    std::vector<Rgb> colours;
    for (std::size_t i = 0; i < numbers.size() && colours.size() < max_palette_stops; i += 3)
        colours.push_back({channel(i), channel(i + 1), channel(i + 2)});
    return colours;
}

std::vector<Rgb> read_gimp_palette(std::string_view text, Warnings& warnings) {
    return read_list(text, {"#", "gimp palette", "name:", "columns:"}, max_palette_stops, warnings);
}

}  // namespace juliascope
