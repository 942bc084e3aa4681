#include "render/cpu/mandelbrot_map.h"

#include <algorithm>

#include "render/cpu/with_fma.h"

namespace juliascope {
namespace {

constexpr Rgb inside_colour{4, 5, 9};
constexpr Rgb far_colour{27, 36, 58};
constexpr Rgb edge_colour{176, 212, 248};

bool in_largest_parts(Complex<double> c) {
    const double q = norm(Complex<double>{c.re - 0.25, c.im});
    return q * (q + c.re - 0.25) < c.im * c.im / 4 ||
           norm(Complex<double>{c.re + 1, c.im}) < 1.0 / 16;
}

Rgb colour_at(Complex<double> c, double pixel, int limit) {
    Complex<double> z{};
    Complex<double> slope{};  // Of z, as c changes.
    for (int count = in_largest_parts(c) ? limit : 0; count < limit; ++count) {
        slope = {2 * (z.re * slope.re - z.im * slope.im) + 1,
                 2 * (z.re * slope.im + z.im * slope.re)};
        z = step(z, c);
        if (norm(z) > 1e4) {
            const double pixels = std::sqrt(norm(z) / norm(slope)) * std::log(norm(z)) / 2 / pixel;
            return mixed(far_colour, edge_colour, pixels > 0 ? 1 / (1 + pixels) : 1);
        }
    }
    return inside_colour;
}

}  // namespace

std::vector<Rgb> mandelbrot_map(const MapView& view, Size size, const std::atomic<bool>& cancel) {
    const double pixel = view.span / size.height;
    const int limit = 300 + static_cast<int>(250 * std::max(0.0, -std::log10(view.span)));
    return with_fma([&] {
        std::vector<Rgb> colours;
        for (int row = 0; row < size.height && !cancel; ++row) {
            for (int column = 0; column < size.width; ++column) {
                colours.push_back(
                    colour_at({view.center.re + pixel * (column - (size.width - 1) / 2.0),
                               view.center.im + pixel * ((size.height - 1) / 2.0 - row)},
                              pixel, limit));
            }
        }
        return colours;
    });
}

}  // namespace juliascope
