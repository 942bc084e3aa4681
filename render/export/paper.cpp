#include "render/export/paper.h"

#include <cmath>

#include "render/numbers/typed_values.h"

namespace juliascope {

double parse_dpi(std::string_view text) {
    return parse_number(text, 1, 9600);
}

Size paper_size(std::size_t paper, Orientation orientation, double dpi) {
    constexpr std::array<std::array<double, 2>, paper_names.size()> sides_mm{{{1189, 841},
                                                                              {841, 594},
                                                                              {594, 420},
                                                                              {420, 297},
                                                                              {297, 210},
                                                                              {210, 148},
                                                                              {148, 105},
                                                                              {279.4, 215.9},
                                                                              {355.6, 215.9},
                                                                              {431.8, 279.4}}};
    const auto pixels = [&](std::size_t side) {
        return static_cast<int>(std::lround(sides_mm.at(paper)[side] / 25.4 * dpi));
    };
    return orientation == Orientation::landscape ? Size{pixels(0), pixels(1)}
                                                 : Size{pixels(1), pixels(0)};
}

std::optional<Sheet> sheet_of(Size size, double dpi) {
    const Orientation orientation =
        size.width < size.height ? Orientation::portrait : Orientation::landscape;
    for (std::size_t paper = 0; dpi > 0 && paper < paper_names.size(); ++paper) {
        if (paper_size(paper, orientation, dpi) == size) return Sheet{paper, orientation};
    }
    return std::nullopt;
}

}  // namespace juliascope
