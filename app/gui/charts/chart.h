// A chart as boxes and lines of text. It is laid out once, and can then be drawn in the window, as
// SVG or into pixels. Lengths are in the units of the window's design, with y running down.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/gui/charts/colours.h"
#include "render/base/size.h"

namespace juliascope {

// The heights of the window's fonts. Only the last is bold.
constexpr float small_type = 16;
constexpr float large_type = 21;
constexpr float title_type = 26;

struct Box {
    float x;
    float y;
    float width;
    float height;
    Rgba colour;
    float rounding = 0;
};

enum class Align { left, middle, right };

struct Lettering {
    float x;
    float y;  // Of its top.
    std::string text;
    float type;
    Rgba colour = colours::text;
    Align align = Align::left;

    // The x of the text's left edge, given the text's width.
    [[nodiscard]] float left(float width) const {
        return x - width * static_cast<float>(align) / 2;
    }
};

// A cell of the launch sweep, which can be clicked in the window.
struct ShapeCell {
    Box box;
    std::string kernel;
    Size block;
};

// The text lies over the boxes.
struct Chart {
    float width = 0;
    float height = 0;
    std::vector<Box> boxes{};
    std::vector<Lettering> texts{};
    std::vector<ShapeCell> cells{};
};

using MeasureText = std::function<float(const std::string& text, float type)>;

struct ChartStyle {
    float width;
    float type;  // The font's height, for all but the title and the notes.
    MeasureText measure;
};

// Fills a chart from the top down.
class ChartBuilder {
public:
    explicit ChartBuilder(ChartStyle chosen) : style(std::move(chosen)), chart{style.width} {}

    // These go at the present height.
    void text(float x, std::string words, Rgba colour = colours::text, Align align = Align::left);
    void bar(float left, float length, Rgba colour, std::string words);
    void go_down(float lines = 1) { chart.height += lines * style.type; }

    // These take lines of their own.
    void title(std::string words);
    void note(std::string_view words, Rgba colour = colours::dim);

    ChartStyle style;
    Chart chart;
};

}  // namespace juliascope
