#include "render/marks/font.h"

#include <fmt/format.h>
#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <stdexcept>

#include "render/base/error.h"

namespace juliascope {
namespace embedded {
std::string_view mark_font();
}  // namespace embedded

namespace {

constexpr double subpixels = 64;             // FreeType's coordinates are in 64ths of a pixel.
constexpr double most_text_pixels = 16'000;  // Its rasteriser counts pixels in 16 bits.

void check_freetype(FT_Error error) {
    if (error != 0) throw std::runtime_error(fmt::format("FreeType failed with error {}.", error));
}

// A copy of one letter's outline, which can be moved and grown.
class Letter {
public:
    explicit Letter(FT_GlyphSlot slot) { check_freetype(FT_Get_Glyph(slot, &glyph_)); }
    Letter(const Letter&) = delete;
    Letter& operator=(const Letter&) = delete;
    ~Letter() { FT_Done_Glyph(glyph_); }

    [[nodiscard]] FT_Outline& outline() const {
        return reinterpret_cast<FT_OutlineGlyph>(glyph_)->outline;
    }

    // Scales it from the font's units to pixels, and then shifts it by part of a pixel.
    void place(double scale, Offset shift) const {
        const auto count = static_cast<std::size_t>(outline().n_points);
        for (FT_Vector& point : std::span(outline().points, count)) {
            point = {std::lround(subpixels * (scale * static_cast<double>(point.x) + shift.x)),
                     std::lround(subpixels * (scale * static_cast<double>(point.y) + shift.y))};
        }
    }

    void grow(double pixels) {
        FT_Stroker stroker = nullptr;
        check_freetype(FT_Stroker_New(glyph_->library, &stroker));
        FT_Stroker_Set(stroker, std::lround(subpixels * pixels), FT_STROKER_LINECAP_ROUND,
                       FT_STROKER_LINEJOIN_ROUND, 0);
        const FT_Error error = FT_Glyph_StrokeBorder(&glyph_, stroker, 0, 1);
        FT_Stroker_Done(stroker);
        check_freetype(error);
    }

    // Calls `take` with each run of pixels within `box`, whose y points up.
    using Take = std::function<void(int y, const FT_Span& run)>;
    void rasterise(FT_BBox box, Take take) const {
        FT_Raster_Params params{};
        params.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
        params.clip_box = box;
        params.user = &take;
        params.gray_spans = [](int y, int count, const FT_Span* runs, void* user) {
            for (const FT_Span& run : std::span(runs, static_cast<std::size_t>(count)))
                (*static_cast<Take*>(user))(y, run);
        };
        check_freetype(FT_Outline_Render(glyph_->library, &outline(), &params));
    }

private:
    FT_Glyph glyph_ = nullptr;
};

// Turns letters' outlines into lines. TrueType's curves are all parabolas.
struct Tracing {
    Offset origin;  // Of the next letter.
    double scale;
    std::vector<std::vector<Offset>> lines{};

    [[nodiscard]] Offset place(const FT_Vector* point) const {
        return {origin.x + scale * static_cast<double>(point->x),
                origin.y + scale * static_cast<double>(point->y)};
    }

    static int move_to(const FT_Vector* to, void* user) {
        static_cast<Tracing*>(user)->lines.emplace_back();
        return line_to(to, user);
    }

    static int line_to(const FT_Vector* to, void* user) {
        auto& self = *static_cast<Tracing*>(user);
        self.lines.back().push_back(self.place(to));
        return 0;
    }

    static int curve_to(const FT_Vector* control, const FT_Vector* to, void* user) {
        auto& self = *static_cast<Tracing*>(user);
        const Offset a = self.lines.back().back();
        const Offset b = self.place(control);
        const Offset c = self.place(to);
        for (const double t : {0.25, 0.5, 0.75, 1.0}) {
            self.lines.back().push_back(
                {std::lerp(std::lerp(a.x, b.x, t), std::lerp(b.x, c.x, t), t),
                 std::lerp(std::lerp(a.y, b.y, t), std::lerp(b.y, c.y, t), t)});
        }
        return 0;
    }

    void add(FT_Outline& outline) {
        const FT_Outline_Funcs steps{move_to, line_to, curve_to, nullptr, 0, 0};
        check_freetype(FT_Outline_Decompose(&outline, &steps, this));
    }
};

}  // namespace

std::string_view MarkFont::file() {
    return embedded::mark_font();
}

MarkFont::MarkFont() {
    FT_Library library = nullptr;
    check_freetype(FT_Init_FreeType(&library));
    library_.reset(library, FT_Done_FreeType);
    check_freetype(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file().data()),
                                      static_cast<FT_Long>(file().size()), 0, &face_));
}

void MarkFont::load(char32_t code) const {
    check_freetype(FT_Load_Char(face_, code, FT_LOAD_NO_SCALE));
}

double MarkFont::width_of(std::string_view text) const {
    double width = 0;
    for (const char32_t code : utf8::utf8to32(text)) {
        load(code);
        width += static_cast<double>(face_->glyph->advance.x);
    }
    return width / face_->units_per_EM;
}

Offset MarkFont::start_of(const Drawing::Text& text) const {
    const double share_before = static_cast<int>(text.align) / 2.0;
    return {text.place.x - share_before * width_of(text.text) * text.size, text.place.y};
}

std::optional<char32_t> MarkFont::first_lacking(std::string_view text) const {
    for (const char32_t code : utf8::utf8to32(text)) {
        if (FT_Get_Char_Index(face_, code) == 0) return code;
    }
    return std::nullopt;
}

std::vector<std::vector<Offset>> MarkFont::outlines_of(const Drawing::Text& text) const {
    Tracing tracing{start_of(text), text.size / face_->units_per_EM};
    for (const char32_t code : utf8::utf8to32(text.text)) {
        load(code);
        tracing.add(face_->glyph->outline);
        tracing.origin.x += tracing.scale * static_cast<double>(face_->glyph->advance.x);
    }
    return tracing.lines;
}

// Each letter is rasterised about its own corner, so its pixels do not depend on `rows`.
void MarkFont::each_pixel_of(const Drawing::Text& text, double rim, Size picture, RowRange rows,
                             const std::function<void(int, int, double)>& ink) const {
    const double size = text.size * picture.shorter();
    if (size > most_text_pixels) {
        throw InputError(fmt::format(
            "the text would be {:.0f} pixels high, and may be {:.0f}. Lower --text-size.", size,
            most_text_pixels));
    }
    const double baseline = picture.height / 2.0 - text.place.y * picture.shorter();
    if (baseline + 2 * size < rows.first || baseline - 2 * size > rows.first + rows.count) return;
    const auto row = static_cast<int>(std::ceil(baseline));
    const auto reach = static_cast<int>(2 * size) + 2;
    const auto within_reach = [&](int pixels) { return std::clamp(pixels, -reach, reach); };
    const double scale = size / face_->units_per_EM;

    double left = picture.width / 2.0 + start_of(text).x * picture.shorter();
    for (const char32_t code : utf8::utf8to32(text.text)) {
        load(code);
        const auto column = static_cast<int>(std::floor(left));
        Letter letter(face_->glyph);
        letter.place(scale, {left - column, row - baseline});
        left += scale * static_cast<double>(face_->glyph->advance.x);
        if (letter.outline().n_points == 0) continue;
        if (rim > 0) letter.grow(rim * picture.shorter());
        letter.rasterise({within_reach(-column), within_reach(row - rows.first - rows.count),
                          within_reach(picture.width - column), within_reach(row - rows.first)},
                         [&](int y, const FT_Span& run) {
                             // A run can start left of 0, but FreeType 2.14 stores x unsigned.
                             const int first = static_cast<std::int16_t>(run.x);
                             for (int x = first; x < first + run.len; ++x)
                                 ink(column + x, row - 1 - y, run.coverage / 255.0);
                         });
    }
}

}  // namespace juliascope
