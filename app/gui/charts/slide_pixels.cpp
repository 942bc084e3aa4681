#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "app/gui/charts/slide.h"
#include "render/export/png.h"

namespace juliascope {
namespace {

int nearest_pixel(float place) {
    return static_cast<int>(std::lround(place));
}

// Calls `cover` with each place in the rectangle that is on the slide, and lays that much colour
// there.
template <typename Cover>
void paint(std::span<Rgb> pixels, Rect area, Rgba colour, Cover cover) {
    const int right = std::min(area.x + area.size.width, slide_size.width);
    const int bottom = std::min(area.y + area.size.height, slide_size.height);
    for (int y = std::max(area.y, 0); y < bottom; ++y) {
        Rgb* row = &pixels[Size{slide_size.width, y}.area()];
        for (int x = std::max(area.x, 0); x < right; ++x)
            blend(row[x], colour, cover(x - area.x, y - area.y));
    }
}

void draw_box(const Slide& slide, const Box& box, std::span<Rgb> pixels) {
    const auto across = [&](float x) { return nearest_pixel(slide.left + slide.scale * x); };
    const auto down = [&](float y) { return nearest_pixel(slide.top + slide.scale * y); };
    const Size size{std::max(1, across(box.x + box.width) - across(box.x)),
                    std::max(1, down(box.y + box.height) - down(box.y))};
    const float radius =
        std::min(slide.scale * box.rounding, static_cast<float>(size.shorter()) / 2);
    const auto into_corner = [&](int place, int length) {
        return std::max(0.0F,
                        radius - 0.5F - static_cast<float>(std::min(place, length - 1 - place)));
    };
    paint(pixels, {across(box.x), down(box.y), size}, box.colour, [&](int x, int y) {
        const float out = std::hypot(into_corner(x, size.width), into_corner(y, size.height));
        return out > 0 ? std::clamp(radius + 0.5F - out, 0.0F, 1.0F) : 1.0F;
    });
}

void draw_text(const Slide& slide, Lettering text, const Typeface& face, std::span<Rgb> pixels) {
    text.x = slide.left + slide.scale * text.x;
    float pen = text.left(face.width_of(text.text));
    const int top = nearest_pixel(slide.top + slide.scale * text.y);
    for (const char32_t code : utf8::utf8to32(text.text)) {
        const Typeface::Glyph& glyph = face.glyph(code);
        const Rect place{nearest_pixel(pen) + glyph.place.x, top + glyph.place.y, glyph.place.size};
        paint(pixels, place, text.colour, [&](int x, int y) {
            const std::size_t at = Size{place.size.width, y}.area() + static_cast<std::size_t>(x);
            return static_cast<float>(glyph.cover[at]) / 255;
        });
        pen += glyph.advance;
    }
}

}  // namespace

const Typeface::Glyph& Typeface::glyph(char32_t code) const {
    return glyphs.at(glyphs.contains(code) ? code : U'?');
}

float Typeface::width_of(const std::string& text) const {
    float width = 0;
    for (const char32_t code : utf8::utf8to32(text)) width += glyph(code).advance;
    return width;
}

void blend(Rgb& pixel, Rgba colour, float share) {
    share *= static_cast<float>(colour >> 24) / 255;
    for (std::uint8_t* part : {&pixel.r, &pixel.g, &pixel.b}) {
        *part = static_cast<std::uint8_t>(nearest_pixel(
            std::lerp(static_cast<float>(*part), static_cast<float>(colour & 255), share)));
        colour >>= 8;
    }
}

void draw_slide(const Slide& slide, const Typefaces& typefaces, std::span<Rgb> pixels) {
    for (const Box& box : slide.chart.boxes) draw_box(slide, box, pixels);
    for (const Lettering& text : slide.chart.texts)
        draw_text(slide, text, typefaces.at(text.type), pixels);
}

std::string slide_png(const Slide& slide, const Typefaces& typefaces) {
    Rgb ground{};
    blend(ground, colours::panel);
    std::vector<Rgb> pixels(slide_size.area(), ground);
    draw_slide(slide, typefaces, pixels);
    return whole_png(std::as_bytes(std::span(pixels)), slide_size, PixelFormat(), "");
}

}  // namespace juliascope
