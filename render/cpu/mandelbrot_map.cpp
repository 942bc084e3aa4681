#include "render/cpu/mandelbrot_map.h"

#include "render/cpu/cpu_device.h"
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
    const int limit = view.iteration_limit();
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

std::vector<Rgb> formula_map(const Job& job, const std::atomic<bool>& cancel) {
    const Size size = job.size();
    Surface results(size, counts_and_fractions);
    ComputeSettings settings;
    settings.threads = 1;
    Progress progress(&cancel);
    CpuDevice().compute(job, settings, results, progress);
    if (cancel) return {};

    const Pixels pixels = results.pixels();
    const auto index = [&](int x, int y) {
        return std::clamp(y, 0, size.height - 1) * size.width + std::clamp(x, 0, size.width - 1);
    };
    const auto smooth = [&](int x, int y) {
        return pixels.counts[index(x, y)] + pixels.fractions[index(x, y)] / 65536.0;
    };
    std::vector<Rgb> colours;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double slope = std::hypot(smooth(x + 1, y) - smooth(x - 1, y),
                                            smooth(x, y + 1) - smooth(x, y - 1));
            colours.push_back(pixels.counts[index(x, y)] < job.max_iter
                                  ? mixed(far_colour, edge_colour, slope / (slope + 4))
                                  : inside_colour);
        }
    }
    return colours;
}

}  // namespace juliascope
