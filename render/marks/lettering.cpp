#include "render/marks/lettering.h"

namespace juliascope {
namespace {

constexpr double grid_height = 8;

// Each pair of digits is a point of a grid, 4 wide and 8 high. The pen lifts at a space.
std::string_view pen_path(char letter) {
    switch (letter) {
        case '0': return "2010020618283846423020";
        case '1': return "162820 1030";
        case '2': return "0718384745010040";
        case '3': return "07183847463525 354441301001";
        case '4': return "30380242";
        case '5': return "48180415354441301001";
        case '6': return "382817050110304144351504";
        case '7': return "084810";
        case '8': return "15060718384746351504011030414435";
        case '9': return "102031434738180704133344";
        case '+': return "0444 2226";
        case '-': return "0444";
        case '.': return "1010";
        case 'e': return "03434435150401103040";
        case 'i': return "0005 0808";
        default: return "";
    }
}

double advance_of(char letter) {
    return letter == '.' ? 4.2 : letter == 'i' ? 2.2 : 6.2;
}

}  // namespace

double width_of_number(std::string_view text, double height) {
    double width = -2.2;
    for (const char letter : text) width += advance_of(letter);
    return width * height / grid_height;
}

void add_number(Strokes& strokes, std::string_view text, Offset middle, double height, Rgb colour) {
    const double unit = height / grid_height;
    double left = middle.x - width_of_number(text, height) / 2;
    for (const char letter : text) {
        const std::string_view path = pen_path(letter);
        const auto point = [&](std::size_t at) {
            return Offset{left + unit * (path[at] - '0'), middle.y + unit * (path[at + 1] - '4')};
        };
        for (std::size_t at = 0; at + 2 < path.size(); at += path[at + 2] == ' ' ? 3 : 2) {
            if (path[at + 2] != ' ')
                strokes.push_back(
                    {point(at), point(at + 2), (letter == '.' ? 0.8 : 0.55) * unit, colour});
        }
        left += unit * advance_of(letter);
    }
}

}  // namespace juliascope
