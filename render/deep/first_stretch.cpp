#include "render/deep/first_stretch.h"

#include <array>
#include <optional>

#include "render/base/with_fma.h"

namespace juliascope {
namespace {

constexpr double largest_error = 0x1p-50;      // As a share of the outermost pixel's offset.
constexpr std::uint32_t most_moves = 1 << 14;  // A preview must not wait for more.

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

// At point `at` of the reference orbit, the pixel at v × `outermost` has the offset scale ×
// shape(v). The shape's first term is 1 × v.
struct StretchPoint {
    std::uint32_t at;
    Wide scale;
    TaylorModel shape;

    [[nodiscard]] Wide largest() const { return product(scale, widened({shape.bound(), 0})); }
};

class StretchFinder {
public:
    // `dc` is that of the outermost pixel, or 0.
    StretchFinder(const ReferenceOrbit& orbit, Wide dc)
        : points_(orbit.points), orbit_(orbit.view()), dc_(dc) {}

    // The offsets after one more step or skip. None if a pixel may escape or the error is too big.
    [[nodiscard]] std::optional<StretchPoint> after(const StretchPoint& now) const {
        if (now.at == orbit_.last) return std::nullopt;
        const std::uint32_t longest =
            orbit_.longest_skip(now.at, now.largest().exponent, dc_.exponent);
        if (longest != no_skip) {
            if (const auto next = skipped(now, orbit_.skips[longest])) return next;
        }
        const Wide point = points_[now.at];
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
        return moved(now.at + 1, scale, now.shape.times(factor), dc_);
    }

private:
    [[nodiscard]] std::optional<StretchPoint> skipped(const StretchPoint& now,
                                                      const Skip& skip) const {
        const std::optional<StretchPoint> shifted =
            moved(now.at, now.scale, now.shape, product(skip.shift, dc_));
        if (!shifted) return std::nullopt;
        const Wide scale = shifted->scale;
        const TaylorModel u =
            shifted->shape.times(scaled(scale.digits, scale.exponent - skip.unit));
        TaylorModel factor{{skip.terms[Skip::term_count - 1]}};
        for (int i = Skip::term_count - 2; i >= 0; --i) {
            factor = factor.times(u);
            factor.terms[0] = skip.terms[i];
        }
        return moved(now.at + skip.length, {scale.digits, scale.exponent + skip.exponent},
                     shifted->shape.times(factor), {});
    }

    // Whether no pixel has escaped. An offset d changes |z|² by less than 3|Z||d|.
    [[nodiscard]] bool all_inside(const StretchPoint& now) const {
        const Wide margin = points_.margin(now.at);
        const Wide change = product(points_[now.at], now.largest());
        return margin.digits.re > 0 && smaller(product(change, widened({3, 0})), margin);
    }

    // Rewrites scale × shape(v) + push × v as StretchPoint, whose shape starts with 1 × v.
    static std::optional<StretchPoint> moved(std::uint32_t at, Wide scale, const TaylorModel& shape,
                                             Wide push) {
        const Wide first_term = sum(product(scale, widened(shape.terms[1])), push);
        if (first_term.exponent < scale.exponent - 8) return std::nullopt;  // Cancellation.
        StretchPoint next{at, first_term, shape.times(narrowed(quotient(scale, first_term)))};
        next.shape.terms[1] = {1, 0};
        return next.shape.error < largest_error ? std::optional(next) : std::nullopt;
    }

    const RoundedOrbit& points_;
    ReferenceView<double> orbit_;
    Wide dc_;
};

}  // namespace

FirstStretch first_stretch(const ReferenceOrbit& orbit, bool c_varies, int exponent, double reach) {
    const Wide outermost = widened({reach, 0}, exponent);
    const Wide dc = c_varies ? outermost : Wide{};
    const StretchFinder finder(orbit, dc);
    std::vector<StretchPoint> moves{{c_varies ? 1U : 0U, outermost, {{{{}, {1, 0}}}}}};
    with_fma([&] {
        while (moves.size() < most_moves) {
            const std::optional<StretchPoint> next = finder.after(moves.back());
            if (!next) break;
            moves.push_back(*next);
        }
    });
    // The series is a skip too, so a texture's points must come after it.
    while (moves.size() > 1 &&
           log2_size(moves.back().largest()) >=
               orbit.points.log_lasting_radius(moves.back().at, narrowed(dc).re))
        moves.pop_back();

    const StretchPoint& chosen = moves.back();
    FirstStretch stretch{chosen.at, {.exponent = chosen.scale.exponent}};
    Complex<double> scale = chosen.scale.digits;
    for (int i = 0; i < OffsetSeries<double>::length; ++i) {
        scale = {scale.re / reach, scale.im / reach};
        // A term far below the rounding is left at 0, since a CPU is slow with subnormal floats.
        const Complex<double> term = chosen.shape.terms.at(static_cast<std::size_t>(i) + 1);
        if (norm(term) > 0x1p-140) stretch.series.terms[i] = product(term, scale);
    }
    return stretch;
}

}  // namespace juliascope
