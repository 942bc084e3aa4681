#include "app/lab/half_counts.h"

#include "app/simulator/half.h"

namespace juliascope {

HalfView half_view_of(const Job& job) {
    const auto half = [](double value) { return simulator::to_half(static_cast<float>(value)); };
    return {static_cast<unsigned>(job.size().width),
            static_cast<unsigned>(job.size().height),
            job.max_iter,
            half(job.radius_squared),
            half(job.c.re),
            half(job.c.im),
            half(job.center.re),
            half(job.center.im),
            half(job.pixel.re),
            half(job.pixel.im)};
}

std::vector<std::uint32_t> half_counts(const HalfView& view) {
    using simulator::from_half;
    const auto round = [](double value) { return simulator::rounded_to_half(value); };
    const double radius_squared = from_half(view.radius_squared);
    const double c_re = from_half(view.c_re);
    const double c_im = from_half(view.c_im);
    const double pixel_re = from_half(view.pixel_re);
    const double pixel_im = from_half(view.pixel_im);

    std::vector<std::uint32_t> counts;
    for (unsigned row = 0; row < view.height; ++row) {
        const double v = round(round(view.height - 1) / 2 - round(row));
        for (unsigned column = 0; column < view.width; ++column) {
            const double u = round(round(column) - round(view.width - 1) / 2);
            double x = round(u * pixel_re + round(-v * pixel_im + from_half(view.center_re)));
            double y = round(v * pixel_re + round(u * pixel_im + from_half(view.center_im)));
            std::uint32_t count = 0;
            for (; count < view.max_iter && round(x * x + round(y * y)) < radius_squared; ++count) {
                const double next_x = round(x * x + round(-y * y + c_re));
                y = round(round(x + x) * y + c_im);
                x = next_x;
            }
            counts.push_back(count);
        }
    }
    return counts;
}

}  // namespace juliascope
