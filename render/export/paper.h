// Sheets of paper, as sizes in pixels.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "render/base/size.h"

namespace juliascope {

constexpr std::array<std::string_view, 10> paper_names{"A0", "A1", "A2",     "A3",    "A4",
                                                       "A5", "A6", "Letter", "Legal", "Tabloid"};

enum class Orientation { landscape, portrait };
constexpr std::array<std::string_view, 2> orientation_names{"landscape", "portrait"};

constexpr double default_dpi = 300;

// Throws InputError unless the number is from 1 to 9600.
double parse_dpi(std::string_view text);

// `paper` is a position in paper_names.
Size paper_size(std::size_t paper, Orientation orientation, double dpi);

struct Sheet {
    std::size_t paper;
    Orientation orientation;
};

// The sheet that has just that size at that resolution, if there is one.
std::optional<Sheet> sheet_of(Size size, double dpi);

}  // namespace juliascope
