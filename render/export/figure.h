// A figure for print: a picture's pixels, with its marks over them as vectors and as text.
#pragma once

#include <string>

#include "render/base/atomic_file.h"
#include "render/export/png.h"
#include "render/marks/drawing.h"

namespace juliascope {

// A figure's pixels are all in memory at once. An A0 sheet at 300 dots an inch is within this.
constexpr std::size_t max_figure_pixels = std::size_t{12'000} * 12'000;

struct Figure {
    Size size;
    double dpi = 0;  // With 0, a pixel is a 96th of an inch, as on the web.
    std::vector<Drawing::Shape> shapes{};
    std::string scene{};  // As figure_metadata() gives it.

    [[nodiscard]] double points_a_pixel() const { return 72 / (dpi > 0 ? dpi : 96); }
};

// `colours` has 8 bits each of red, green and blue. The first function is in svg.cpp, and the
// other two are in pdf.cpp.
void write_svg(const Figure& figure, Bytes colours, AtomicFile& file);
void write_pdf(const Figure& figure, Bytes colours, AtomicFile& file);

// Throws InputError if a PDF cannot hold the figure's page or its text.
void check_for_pdf(const Figure& figure);

}  // namespace juliascope
