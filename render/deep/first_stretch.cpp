#include "render/deep/first_stretch.h"

#include <array>
#include <deque>
#include <optional>

namespace juliascope {
namespace {

constexpr double largest_error = 0x1p-50;      // As a share of the outermost pixel's offset.
constexpr std::uint32_t most_moves = 1 << 14;  // A preview must not wait for more.
// A texture reads an orbit's last points. For the stretch it can only read the reference orbit's,
// so pixels take this many of the stretch's last steps themselves.
constexpr std::uint32_t steps_left_to_pixels = 12;

// A Taylor model: a function of v is within `error` of Σ terms[i] × vⁱ for every |v| ≤ 1.
struct TaylorModel {
    static constexpr std::size_t length = OffsetSeries<double>::length + 1;

    std::array<Complex<double>, length> terms{};
    double error = 0;

    [[nodiscard]] double size_of(std::size_t term) const { return std::sqrt(norm(terms.at(term))); }

    [[nodiscard]] double bound() const {
        double total = error;
        for (std::size_t i = 0; i < length; ++i) total += size_of(i);
        return total;
    }

    [[nodiscard]] TaylorModel times(Complex<double> factor) const {
        TaylorModel result{{}, error * std::sqrt(norm(factor))};
        for (std::size_t i = 0; i < length; ++i) result.terms[i] = product(terms[i], factor);
        return result;
    }

    [[nodiscard]] TaylorModel times(const TaylorModel& other) const {
        TaylorModel result{{}, error * other.bound() + other.error * bound()};
        double left_out = 0;  // Σ |other.terms[j]| for i + j ≥ length: the products dropped.
        for (std::size_t i = 0; i < length; ++i) {
            for (std::size_t j = 0; i + j < length; ++j)
                result.terms[i + j] = sum(result.terms[i + j], product(terms[i], other.terms[j]));
            if (i > 0) left_out += other.size_of(length - i);
            result.error += size_of(i) * left_out;
        }
        return result;
    }
};

// At point `at` of the reference orbit, the pixel with dc = v × `outermost` has the offset scale ×
// shape(v). The shape's first term is 1 × v.
struct Offsets {
    std::uint32_t at;
    Wide scale;
    TaylorModel shape;

    [[nodiscard]] Wide largest() const { return product(scale, widened({shape.bound(), 0})); }
};

class StretchFinder {
public:
    StretchFinder(const ReferenceView<double>& orbit, double radius_squared, Wide outermost)
        : orbit_(orbit), radius_squared_(radius_squared), outermost_(outermost) {}

    // The offsets after one more step or skip. None if a pixel may escape or the error is too big.
    [[nodiscard]] std::optional<Offsets> after(const Offsets& now) const {
        if (now.at == orbit_.last) return std::nullopt;
        if (const std::uint32_t skip = orbit_.longest_skip(now.at, now.largest(), outermost_)) {
            const std::uint32_t middle = now.at + skip / 2;
            return moved(now.at + skip, product(orbit_.skips[middle].factor, now.scale), now.shape,
                         product(orbit_.dc_skips[middle].factor, outermost_));
        }
        const Wide point = orbit_.wide_points[now.at];
        if (!smaller(product(now.largest(), widened({2.0 * orbit_.power, 0})), point) ||
            !all_inside(now))
            return std::nullopt;

        // With r = z/Z, a step multiplies the offset by Zⁿ⁻¹ (rⁿ⁻¹ + ... + r + 1).
        TaylorModel ratio = now.shape.times(narrowed(quotient(now.scale, point)));
        ratio.terms[0] = {1, 0};
        TaylorModel factor = ratio;
        factor.terms[0].re += 1;
        Wide scale = product(now.scale, point);
        for (int i = 2; i < orbit_.power; ++i) {
            factor = factor.times(ratio);
            factor.terms[0].re += 1;
            scale = product(scale, point);
        }
        return moved(now.at + 1, scale, now.shape.times(factor), outermost_);
    }

private:
    // Whether no pixel has escaped. An offset d changes |z|² by less than 3|Z||d|.
    [[nodiscard]] bool all_inside(const Offsets& now) const {
        const Wide margin = orbit_.margins != nullptr
                                ? orbit_.margins[now.at]
                                : widened({radius_squared_ - norm(orbit_.points[now.at]), 0});
        const Wide change = product(orbit_.wide_points[now.at], now.largest());
        return margin.digits.re > 0 && smaller(product(change, widened({3, 0})), margin);
    }

    // Rewrites scale × shape(v) + push × v as Offsets, whose shape starts with 1 × v.
    static std::optional<Offsets> moved(std::uint32_t at, Wide scale, const TaylorModel& shape,
                                        Wide push) {
        const Wide first_term = sum(product(scale, widened(shape.terms[1])), push);
        if (first_term.exponent < scale.exponent - 8) return std::nullopt;  // Cancellation.
        Offsets next{at, first_term, shape.times(narrowed(quotient(scale, first_term)))};
        next.shape.terms[1] = {1, 0};
        return next.shape.error < largest_error ? std::optional(next) : std::nullopt;
    }

    const ReferenceView<double>& orbit_;
    double radius_squared_;
    Wide outermost_;
};

}  // namespace

FirstStretch first_stretch(const ReferenceView<double>& orbit, double radius_squared, int exponent,
                           double reach) {
    const Wide outermost = widened({reach, 0}, exponent);
    const StretchFinder finder(orbit, radius_squared, outermost);
    std::deque<Offsets> last_few{{1, outermost, {{{{}, {1, 0}}}}}};
    for (std::uint32_t moves = 0; moves < most_moves; ++moves) {
        const std::optional<Offsets> next = finder.after(last_few.back());
        if (!next) break;
        last_few.push_back(*next);
        while (last_few[1].at + steps_left_to_pixels <= next->at) last_few.pop_front();
    }

    const Offsets& chosen = last_few.front();
    FirstStretch stretch{chosen.at, {.exponent = chosen.scale.exponent}};
    Complex<double> scale = chosen.scale.digits;
    for (int i = 0; i < OffsetSeries<double>::length; ++i) {
        scale = {scale.re / reach, scale.im / reach};
        stretch.series.terms[i] =
            product(chosen.shape.terms.at(static_cast<std::size_t>(i) + 1), scale);
    }
    return stretch;
}

}  // namespace juliascope
