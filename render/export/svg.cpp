// Writes a figure as SVG. Its units are the picture's pixels.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "render/base/text.h"
#include "render/base/xml_escaped.h"
#include "render/export/figure.h"
#include "render/marks/font.h"
#include "render/scene/palette_text.h"

namespace juliascope {
namespace {

// Base64, as in RFC 4648: four digits of six bits for each three bytes.
std::string base64_of(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < count; ++i)
            bits |= std::uint32_t{static_cast<std::uint8_t>(bytes[at + i])} << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= count ? digits[(bits >> (18 - 6 * i)) & 63] : '=';
    }
    return text;
}

// Gives each shape's element.
class SvgShapes {
public:
    explicit SvgShapes(Size picture) : picture_(picture) {}

    std::string operator()(const Drawing::Line& line) const {
        std::string points;
        for (const Offset point : line.points)
            points += fmt::format(" {:.3f},{:.3f}", x_of(point), y_of(point));
        return fmt::format(
            R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:.5g}"/>)",
            trimmed(points), colour_text(line.colour), pixels(line.width));
    }

    std::string operator()(const Drawing::Dot& dot) const {
        return fmt::format(R"(<circle cx="{:.3f}" cy="{:.3f}" r="{:.5g}" fill="{}"/>)",
                           x_of(dot.place), y_of(dot.place), pixels(dot.radius),
                           colour_text(dot.colour));
    }

    // The rim is the text's own stroke, so there is only one text to edit.
    std::string operator()(const Drawing::Text& text) const {
        constexpr std::array anchors{"start", "middle", "end"};
        return fmt::format(
            R"(<text x="{:.3f}" y="{:.3f}" font-size="{:.5g}" text-anchor="{}" fill="{}" )"
            R"(stroke="{}" stroke-width="{:.5g}" paint-order="stroke" xml:space="preserve">{}</text>)",
            x_of(text.place), y_of(text.place), pixels(text.size),
            anchors.at(static_cast<std::size_t>(text.align)), colour_text(text.colour),
            colour_text(text.rim_colour), pixels(2 * text.rim), xml_escaped(text.text));
    }

private:
    [[nodiscard]] double pixels(double length) const { return length * picture_.shorter(); }
    [[nodiscard]] double x_of(Offset place) const { return picture_.width / 2.0 + pixels(place.x); }
    [[nodiscard]] double y_of(Offset place) const {
        return picture_.height / 2.0 - pixels(place.y);
    }

    Size picture_;
};

}  // namespace

void write_svg(const Figure& figure, Bytes colours, AtomicFile& file) {
    const Size size = figure.size;
    const auto length = [&](int pixels) {
        return figure.dpi > 0 ? fmt::format("{:.3f}pt", pixels * figure.points_a_pixel())
                              : std::to_string(pixels);
    };
    file.write(fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}" viewBox="0 0 {2} {3}">
{4}<image width="{2}" height="{3}" xlink:href="data:image/png;base64,)",
        length(size.width), length(size.height), size.width, size.height, figure.scene));

    const std::string png = whole_png(colours, size, {}, "");
    constexpr std::size_t piece = 3 << 16;  // A multiple of 3, so only the last is padded.
    for (std::size_t at = 0; at < png.size(); at += piece)
        file.write(base64_of(std::string_view(png).substr(at, piece)));

    std::string text = fmt::format(
        R"("/>
<g stroke-linecap="round" stroke-linejoin="round" font-family="{}, Verdana, sans-serif" style="font-kerning:none">
)",
        MarkFont::family);
    for (const Drawing::Shape& shape : figure.shapes)
        text += std::visit(SvgShapes(size), shape) + "\n";
    file.write(text + "</g>\n</svg>\n");
}

}  // namespace juliascope
