// What is laid over a finished picture, as plain values. ink.h turns it into pixels, and an SVG or
// a PDF holds its shapes as vectors. Places are offsets in the view, and lengths are shares of the
// picture's shorter side, so a poster looks like the screen.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "render/base/warnings.h"
#include "render/paint/globe.h"

namespace juliascope {

struct Drawing {
    // Its ends and its joints are round.
    struct Line {
        std::vector<Offset> points;  // At least two, and none far outside the picture.
        double width = 0;
        Rgb colour;
    };

    struct Dot {
        Offset place;
        double radius = 0;
        Rgb colour;
    };

    // Which part of a text stands at its place.
    enum class Align { left, middle, right };

    // One line of UTF-8, in the font of font.h.
    struct Text {
        std::string text;
        Offset place;  // On the baseline.
        Align align = Align::left;
        double size = 0;
        Rgb colour;
        double rim = 0;  // How far its rim reaches past each letter.
        Rgb rim_colour;
    };

    using Shape = std::variant<Line, Dot, Text>;

    [[nodiscard]] bool empty() const { return !globe && shapes.empty(); }

    std::optional<Globe> globe;  // It lies under the shapes.
    std::vector<Shape> shapes;   // From the bottom up.
    Warnings warnings;           // About any marks that cannot be drawn.
};

}  // namespace juliascope
