// The font of the marks' text: DejaVu Sans, which the program carries. FreeType reads it. Letters
// are set side by side, with no kerning, so that a picture, an SVG and a PDF all agree.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "render/marks/drawing.h"

struct FT_LibraryRec_;  // NOLINT(readability-identifier-naming): FreeType's own names.
struct FT_FaceRec_;     // NOLINT(readability-identifier-naming)

namespace juliascope {

// One thread at a time may use it. Making another takes some tens of microseconds.
class MarkFont {
public:
    static constexpr std::string_view family = "DejaVu Sans";
    static constexpr double capital_height = 0.729;  // Like all lengths here, in the font's size.

    // The TrueType file.
    static std::string_view file();

    MarkFont();

    [[nodiscard]] double width_of(std::string_view text) const;
    // Where the text's baseline starts.
    [[nodiscard]] Offset start_of(const Drawing::Text& text) const;
    [[nodiscard]] std::optional<char32_t> first_lacking(std::string_view text) const;
    // The letters' edges, as closed lines.
    [[nodiscard]] std::vector<std::vector<Offset>> outlines_of(const Drawing::Text& text) const;

    // Calls `ink` with each pixel in `rows` that the letters touch, and the share that is covered.
    // Each letter is first grown by `rim`.
    void each_pixel_of(const Drawing::Text& text, double rim, Size picture, RowRange rows,
                       const std::function<void(int x, int y, double share)>& ink) const;

private:
    // Puts that character's outline into the face's slot, in the font's own units.
    void load(char32_t code) const;

    std::shared_ptr<FT_LibraryRec_> library_;
    FT_FaceRec_* face_ = nullptr;  // The library owns it.
};

}  // namespace juliascope
