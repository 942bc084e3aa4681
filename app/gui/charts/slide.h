// A chart on a slide, as SVG or as pixels.
#pragma once

#include <map>
#include <span>

#include "app/gui/charts/chart.h"
#include "render/scene/palette.h"

namespace juliascope {

constexpr Size slide_size{1920, 1080};

// A chart's point (x, y) lies at the slide's pixel (left + scale·x, top + scale·y).
struct Slide {
    Chart chart;
    float scale = 1;
    float left = 0;
    float top = 0;
};

// Lays the chart out at the width that best fills a slide.
Slide fit_to_slide(const std::function<Chart(const ChartStyle&)>& make, const MeasureText& measure);

// The slide as SVG, with its text as text and not as outlines.
std::string slide_svg(const Slide& slide);

// One font at one size, as pixels.
struct Typeface {
    struct Glyph {
        Rect place;  // From the top of the line, at the pen.
        float advance = 0;
        std::vector<std::uint8_t> cover;
    };

    std::map<char32_t, Glyph> glyphs;  // It has '?', which stands for any that it lacks.

    [[nodiscard]] const Glyph& glyph(char32_t code) const;
    [[nodiscard]] float width_of(const std::string& text) const;
};

// Keyed by a Lettering's `type`, and made at a slide's scale.
using Typefaces = std::map<float, Typeface>;

// `pixels` has the slide's size.
void draw_slide(const Slide& slide, const Typefaces& typefaces, std::span<Rgb> pixels);

// The bytes of a PNG file, with the panel's colour behind the chart.
std::string slide_png(const Slide& slide, const Typefaces& typefaces);

// Lays a colour over a pixel, with its opacity times `share`.
void blend(Rgb& pixel, Rgba colour, float share = 1);

}  // namespace juliascope
