#include "tests/support/true_colour.h"

#include <algorithm>
#include <cmath>

namespace juliascope::test {
namespace {

using Parts = std::array<double, 3>;

class SlowPainter {
public:
    SlowPainter(const Painting& painting, const Surface& samples)
        : painting_(painting), colouring_(painting.tables->colouring), samples_(samples) {}

    // Of one sample, from 0 to 1.
    [[nodiscard]] Parts colour(int x, int y) const {
        const Rgb inside = colouring_.interior;
        if (height(x, y) >> 16 >= painting_.samples.max_iter)
            return {inside.r / 255.0, inside.g / 255.0, inside.b / 255.0};
        const std::int64_t left = slope(x, y, -1, 0);
        const std::int64_t right = slope(x, y, 1, 0);
        const std::int64_t up = slope(x, y, 0, -1);
        const std::int64_t down = slope(x, y, 0, 1);

        std::int64_t value = height(x, y);
        if (colouring_.base().source == Source::banded) value -= value % 65536;
        value = std::max<std::int64_t>(
            0, value - static_cast<std::int64_t>(painting_.samples.lead_in * 65536));
        if (colouring_.base().source == Source::distance) {
            const std::int64_t across = std::max(std::abs(left), std::abs(right)) / 8;
            const std::int64_t along = std::max(std::abs(up), std::abs(down)) / 8;
            value = (across * across + along * along) * 65536;
        }

        const double scale = painting_.size.shorter() / (50.0 * 65536);
        const double tilt_x = scale * static_cast<double>(right - left);
        const double tilt_y = scale * static_cast<double>(down - up);
        const double light = colouring_.base().relief * (tilt_x + tilt_y) / std::sqrt(2.0) /
                             std::hypot(1.0, tilt_x, tilt_y);
        Parts parts = palette_.at(entry(value));
        for (double& part : parts) {
            part = light > 0 ? std::lerp(part / 255, 1.0, 0.35 * light)
                             : part / 255 * (1 + 0.75 * light);
        }
        return parts;
    }

private:
    // In 65536ths of a count.
    [[nodiscard]] std::int64_t height(int x, int y) const {
        const std::size_t i = Size{samples_.size().width, y}.area() + static_cast<std::size_t>(x);
        return std::int64_t{samples_.counts()[i]} * 65536 + samples_.fractions()[i];
    }

    [[nodiscard]] std::int64_t slope(int x, int y, int dx, int dy) const {
        for (const int way : {1, -1}) {
            const int to_x = x + way * dx * painting_.side;
            const int to_y = y + way * dy * painting_.side;
            if (to_x < 0 || to_y < 0 || to_x >= samples_.size().width ||
                to_y >= samples_.size().height)
                continue;
            return way *
                   std::clamp<std::int64_t>(height(to_x, to_y) - height(x, y), -262143, 262143);
        }
        return 0;
    }

    // In the palette. The table of phases is the only thing that is taken on trust.
    [[nodiscard]] std::size_t entry(std::int64_t value) const {
        std::size_t bin = 0;
        for (; value >= std::int64_t{256} * 65536; value /= 2) bin += 128;
        bin += static_cast<std::size_t>(value / 65536);
        const std::uint64_t word = painting_.tables->words.at(bin);
        const std::uint64_t phase =
            word + (word >> 32) * static_cast<std::uint64_t>(value % 65536) / 65536;
        return phase % 65536 / 32;
    }

    const Painting& painting_;
    const Colouring& colouring_;
    const Surface& samples_;
    std::vector<Parts> palette_ =
        exact_colours(colouring_.base().palette, colouring_.base().style, 2048);
};

}  // namespace

double to_linear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double to_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

std::vector<Parts> true_colours(const Painting& painting, const Surface& samples) {
    const SlowPainter painter(painting, samples);
    const int side = painting.side;
    std::vector<Parts> pixels(painting.size.area());
    for (int y = 0; y < samples.size().height; ++y) {
        for (int x = 0; x < samples.size().width; ++x) {
            Parts& sum = pixels[Size{painting.size.width, y / side}.area() +
                                static_cast<std::size_t>(x / side)];
            const Parts colour = painter.colour(x, y);
            for (std::size_t i = 0; i < 3; ++i) sum[i] += to_linear(colour[i]) / (side * side);
        }
    }
    for (Parts& pixel : pixels) {
        for (double& part : pixel) part = 255 * to_srgb(part);
    }
    return pixels;
}

}  // namespace juliascope::test
