// A scene's step in big numbers, forwards and backwards, in the plane's own coordinates.
#pragma once

#include "render/dynamics/exact_map.h"

namespace juliascope {

// The bits for a point of a wide view. A deep view adds its own to these.
constexpr long spare_bits = 128;

class TwoWayStep {
public:
    TwoWayStep(const Scene& scene, long bits);

    BigPoint image(const BigPoint& z, std::size_t steps = 1);
    // The preimage of `target` beside `near`. None if the search for it fails.
    std::optional<BigPoint> preimage(const BigPoint& target, const BigPoint& near, long bits);

    // A point of that period, if Newton's method finds one with no step of over 2^log_reach.
    std::optional<BigPoint> periodic_point(const BigPoint& near, std::size_t period,
                                           double log_reach);
    bool repels(const BigPoint& periodic, std::size_t period);

private:
    BigPoint c_;
    std::optional<ExactMap> typed_;  // None for z² + c.
};

}  // namespace juliascope
