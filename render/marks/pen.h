// Builds a Drawing in a scene's style: its marks' colour, width and text size, with a rim of a
// contrasting colour that sets each shape off from the picture.
#pragma once

#include <span>

#include "render/marks/drawing.h"
#include "render/marks/font.h"

namespace juliascope {

class Pen {
public:
    // The colour that a shape has on an ordinary picture. On a white one it is black, and
    // --mark-colour replaces both. An `own` colour replaces all of those.
    struct Colour {
        Rgb usual{255, 255, 255};
        std::optional<Rgb> own{};
    };

    // Only the shape of `picture` matters.
    Pen(const Scene& scene, Size picture);

    // A line is cut off where it leaves the picture, and broken at any point that is not finite.
    // `weight` multiplies the scene's width.
    void line(std::span<const Offset> points, const Colour& colour, double weight = 1);
    // The same, with just that width and colour, and no rim.
    void bare_line(std::span<const Offset> points, double width, Rgb colour);
    // `radius` is for marks of the default width, and grows with that. A hollow dot is a ring.
    void dot(Offset place, double radius, const Colour& colour, bool hollow = false);
    // The middle of a capital letter is level with `place`.
    void text(const std::string& text, Offset place, Drawing::Align align, const Colour& colour);

    // The rims of a layer's lines and dots lie under all of its shapes, so that those join up. The
    // next layer lies over it, rims and all.
    void next_layer();
    void warn(const std::string& sentence) { drawing_.warnings.add(sentence); }
    [[nodiscard]] Drawing finish();

    [[nodiscard]] Offset corner() const { return corner_; }  // The picture's top right.
    // The scene's width over the default one.
    [[nodiscard]] double boldness() const { return width_ / Marks().width; }
    [[nodiscard]] double letter_height() const;
    [[nodiscard]] double width_of(const std::string& text) const;

private:
    [[nodiscard]] Rgb colour_of(const Colour& colour) const;
    [[nodiscard]] Rgb rim_of(Rgb colour) const;
    [[nodiscard]] bool is_near(Offset place, double reach) const;

    Offset corner_;
    double width_;
    double text_size_;
    std::optional<Rgb> colour_;
    bool on_white_;
    MarkFont font_;
    Drawing drawing_;                    // The finished layers, and the rims of the open one.
    std::vector<Drawing::Shape> layer_;  // The open one's shapes.
};

}  // namespace juliascope
