// What the tests of rays share: a picture's size, exact points, and the definition of the external
// angle and the potential.
#pragma once

#include <fmt/format.h>

#include "render/numbers/typed_values.h"
#include "render/rays/sight.h"

namespace juliascope::test::rays {

constexpr Size figure{500, 400};
constexpr long figure_bits = 1200;
constexpr const char* rabbit = "-0.12256116687665361998,0.74486176661974423659";

inline BigPoint exactly(const std::string& text) {
    return BigPoint::of(parse_point(text, 300), figure_bits);
}

inline BigPoint alpha_of(const std::string& c) {
    return exactly(
        fmt::format("(1 - sqrt(1 - 4*({})))/2",
                    replaced(c, ",", "+(") + (c.find(',') == std::string::npos ? "" : ")*i")));
}

inline Sight sight_at(const BigPoint& centre, const char* span) {
    return Sight::of({centre.to_places(300), Decimal(span)}, figure);
}

inline double pixel_of(const Sight& sight) {
    return std::exp2(sight.log_pixel - sight.log_radius);
}

// Plain iteration until |z| is over 2^40, where z is its own Böttcher coordinate.
struct Definition {
    Definition(const RayPlane& plane, const BigPoint& point) : z(point) {
        for (; z.log2() < 40 && steps < 40'000; ++steps) {
            const BigPoint lower = z.raised(plane.power - 1);
            derivative =
                derivative * wide(lower) * Point(plane.power) + wide(plane.is_map() ? 1.0 : 0.0);
            z = lower * z + plane.c_for(point);
        }
    }

    // The length in the plane by which log z changes so much, in pixels.
    [[nodiscard]] double pixels_for(double change, const Sight& sight) const {
        return std::abs(change) * std::exp2(z.log2() - log2_size(derivative) - sight.log_pixel);
    }

    BigPoint z;
    Wide derivative = wide(1.0);
    std::size_t steps = 0;
};

inline BigPoint in_plane(Point at, const Sight& sight) {
    return sight.centre.with_bits(figure_bits) + big_point(wide_exp2(sight.log_radius) * at);
}

}  // namespace juliascope::test::rays
