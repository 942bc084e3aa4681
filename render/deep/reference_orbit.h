// A finished reference orbit: its points and its skips, in each type of number.
#pragma once

#include <mutex>
#include <optional>
#include <tuple>

#include "render/deep/skip_table.h"

namespace juliascope {

enum class OrbitEnding {
    escape,
    near_zero,  // The view has come to 0, so its pixels can go on along the orbit of 0.
    cycle,      // The orbit has settled on an attracting cycle.
    limit,      // It has as many steps as the iteration limit allows.
    cut,  // Cut short, for lack of memory or time. That is valid only if the view never grows.
};

// Of a double's 53 bits, a view may lose this many at the end of a very long orbit. What is left
// places each pixel of a 4K picture to within 1e-5 of its width.
constexpr int most_lost_bits = 24;

class ReferenceOrbit {
public:
    // What was learnt on the way.
    struct Summary {
        OrbitEnding ending = OrbitEnding::escape;
        std::uint32_t steps = 0;        // The steps computed. The last few points may be dropped.
        std::uint32_t small_steps = 0;  // The steps during which the view was still small.
        double work = 0;                // The sum of the steps' bits.
        double lost_bits = 0;           // log₂ of |Z| over the view's radius, at an end near 0.
        // log₂ of the least offset that the view's pixels typically have when they are rebased.
        double log_radius_near_zero = 0;
    };

    // `dc_exponent` is that of a typical pixel's dc, if c varies. Throws Cancelled.
    ReferenceOrbit(RoundedOrbit orbit, const Summary& of_orbit, std::optional<int> dc_exponent,
                   const std::atomic<bool>* cancel);

    // The orbit for offsets in T. `place` is given each std::vector, and returns where a pixel
    // finds its contents. The tables in other types than double are made on first use, on any
    // thread.
    template <typename T, typename Place>
    [[nodiscard]] ReferenceView<T> view(Place place) const {
        const auto with = [&](const auto& its_points, const auto& its_skips, const auto& margins,
                              const std::vector<std::int16_t>& wide_below) {
            return ReferenceView<T>{place(its_points),
                                    place(points.exponents),
                                    place(wide_below),
                                    place(table_.ends),
                                    place(table_.limits),
                                    place(its_skips),
                                    margins.empty() ? nullptr : place(margins),
                                    points.last(),
                                    points.power,
                                    narrow_exponent<T>()};
        };
        if constexpr (std::is_same_v<T, double>) {
            return with(points.points, table_.skips, points.margins, wide_below_);
        } else {
            const Rounded<T>& in_type = rounded_to<T>();
            return with(in_type.points, in_type.skips, in_type.margins, in_type.wide_below);
        }
    }

    // In host memory.
    template <typename T = double>
    [[nodiscard]] ReferenceView<T> view() const {
        return view<T>([](const auto& values) { return values.data(); });
    }

    template <typename T = double>
    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = 0;
        static_cast<void>(view<T>([&](const auto& values) {
            total += values.size() * sizeof values[0];
            return values.data();
        }));
        return total;
    }

    const RoundedOrbit points;
    const Summary summary;

private:
    template <typename T>
    struct Rounded {
        std::once_flag made;
        std::vector<OrbitPoint<T>> points;
        std::vector<SkipOf<T>> skips;
        std::vector<WideOf<T>> margins;
        std::vector<std::int16_t> wide_below;
    };

    template <typename T>
    [[nodiscard]] int narrow_exponent() const {
        return points.margins.empty() ? OffsetLimits<T>::narrow_exponent
                                      : OffsetLimits<T>::grazing_narrow_exponent;
    }

    [[nodiscard]] std::vector<std::int16_t> wide_below(int narrow_exponent) const;
    template <typename T>
    const Rounded<T>& rounded_to() const;

    int dc_exponent_;
    SkipTable table_;
    std::vector<std::int16_t> wide_below_;
    mutable std::tuple<Rounded<float>, Rounded<FloatPair>> rounded_;
};

}  // namespace juliascope
