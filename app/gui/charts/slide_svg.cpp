#include <fmt/format.h>

#include "app/gui/charts/slide.h"
#include "render/base/xml_escaped.h"

namespace juliascope {
namespace {

std::string fill_with(Rgba colour) {
    std::string text = fmt::format(R"(fill="#{:02x}{:02x}{:02x}")", colour & 255, colour >> 8 & 255,
                                   colour >> 16 & 255);
    if (const Rgba opacity = colour >> 24; opacity < 255)
        text += fmt::format(R"( fill-opacity="{:.2f}")", opacity / 255.0);
    return text;
}

}  // namespace

std::string slide_svg(const Slide& slide) {
    std::string svg = fmt::format(
        R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<rect width="{0}" height="{1}" {2}/>
<g transform="translate({3:.1f} {4:.1f}) scale({5:.4f})" font-family="Inter, Helvetica, Arial, sans-serif">
)svg",
        slide_size.width, slide_size.height, fill_with(colours::panel), slide.left, slide.top,
        slide.scale);
    for (const Box& box : slide.chart.boxes) {
        svg += fmt::format(
            R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{}" {}/>)", box.x,
            box.y, box.width, box.height, box.rounding, fill_with(box.colour));
        svg += '\n';
    }
    // A Lettering's `type` is the height of a whole line. Inter's baseline and font size are these
    // shares of it.
    constexpr float baseline = 0.8F;
    constexpr float font_size = 0.826F;
    constexpr std::array anchors{"start", "middle", "end"};
    for (const Lettering& one : slide.chart.texts) {
        svg += fmt::format(
            R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" text-anchor="{}"{} {} xml:space="preserve">{}</text>)",
            one.x, one.y + baseline * one.type, font_size * one.type,
            anchors.at(static_cast<std::size_t>(one.align)),
            one.type == title_type ? R"( font-weight="bold")" : "", fill_with(one.colour),
            xml_escaped(one.text));
        svg += '\n';
    }
    return svg + "</g>\n</svg>\n";
}

}  // namespace juliascope
