// Walks along an external ray by Newton's method: inwards from far away if the angle is known, or
// outwards from a point, which finds that point's angle.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "render/numbers/external_angle.h"
#include "render/rays/nearby_orbits.h"

namespace juliascope {

struct RayPoint {
    BigPoint z;
    // The derivative of z by the potential's logarithm. It points outwards, and is about as long
    // as the way from z to the set.
    Wide tangent;
    double log_potential = 0;  // log₂.
};

// A ray's points come in levels, over each of which the potential falls n times. They depend on no
// view, so a walk can be kept and extended.
class RayWalk {
public:
    RayWalk(RayPlane its_plane, AngleDigits its_angle);

    // Extends the walk to that point. False if the ray runs into a critical point before, as it can
    // in a Julia set that is not connected, or if the point is past the limit. Throws Cancelled.
    bool reaches(std::size_t index);
    [[nodiscard]] bool has_crashed() const;
    [[nodiscard]] const std::vector<RayPoint>& points() const { return points_; }

    // A lap is one period of the angle. Lap 0 ends soon after the preperiod.
    [[nodiscard]] std::size_t points_in_lap() const { return angle.period() * per_level_; }
    [[nodiscard]] std::size_t end_of_lap(std::size_t lap) const;
    [[nodiscard]] std::size_t level_of(std::size_t index) const { return index / per_level_; }

    // The ray's point at a potential that lies between that of `from` and the next point's.
    [[nodiscard]] std::optional<RayPoint> walked_on(const RayPoint& from,
                                                    double log_potential) const;

    RayPlane plane;
    AngleDigits angle;

private:
    void add_stage();
    [[nodiscard]] std::optional<RayPoint> pulled_back(const NearbyOrbits& orbits,
                                                      const BigPoint& base) const;

    std::size_t per_level_;
    std::vector<RayPoint> points_;
    std::deque<RayPoint> last_lap_;  // In a Julia set: its points after the angle's preperiod.
    double least_log_derivative_ = 0;
    bool is_stuck_ = false;
};

// The digits of a point's external angle, one for each step that it takes to escape. Nothing if it
// lasts `most_steps`. Throws Cancelled.
std::optional<std::vector<std::uint8_t>> leading_digits(const RayPlane& plane,
                                                        const BigPoint& point,
                                                        std::size_t most_steps);

}  // namespace juliascope
