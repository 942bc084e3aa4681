// The orbits that draw the map of any formula, in big numbers and with their Jacobians. Those come
// from the differences to neighbouring orbits, so the formula needs no complex derivative.
#pragma once

#include <atomic>
#include <deque>

#include "render/dynamics/exact_map.h"
#include "render/dynamics/jacobian.h"

namespace juliascope {

// A scene's parameter plane, as the searches need it.
struct FormulaMap {
    // Throws InputError, with the cause, if the plane's orbits do not begin at singular points.
    FormulaMap(const Scene& any_scene, const std::atomic<bool>* cancel_flag);

    Scene scene;
    double radius_squared;
    bool is_holomorphic;
    const std::atomic<bool>* cancel;
};

// Where one of the map's orbits begins.
struct FreeStart {
    std::size_t number = 0;  // As ExactMap counts its starts.
    // The critical point that it begins at, and then that point's twins: the critical points whose
    // orbits join or mirror its orbit. Empty if the start is no critical point.
    std::vector<BigPoint> critical{};
    bool moves = false;  // Whether one of those points depends on c.
};

// The starts for values near c.
std::vector<FreeStart> starts_near(const FormulaMap& map, const BigPoint& c);

// Throws InputError unless one of the starts is a critical point, as a nucleus needs.
void require_critical_point(const std::vector<FreeStart>& starts);

// A point that depends on c, and its Jacobian with respect to c.
struct MovingPoint {
    BigPoint value;
    Jacobian by_c;

    MovingPoint operator-(const MovingPoint& other) const {
        return {value - other.value, by_c - other.by_c};
    }
    // The change of c that makes the point 0, to first order.
    [[nodiscard]] BigPoint way_to_zero() const { return by_c.inverse()(BigPoint() - value); }
};

class FreeOrbit {
public:
    enum class Tracks { c, c_and_z1 };

    // It begins after its first step, and can tell values of c apart that differ by 10^-places.
    FreeOrbit(const FormulaMap& map, FreeStart start, const BigPoint& c, long places,
              Tracks tracks);

    // False if the orbit has escaped, or has run out of digits. With Tracks::c_and_z1 it is also
    // false once a cycle has drawn the orbit in. Throws Cancelled.
    bool advance();
    bool advance_to(std::uint32_t step);

    [[nodiscard]] std::uint32_t steps() const { return steps_; }
    [[nodiscard]] bool has_escaped() const { return has_escaped_; }
    // With the critical points that have been used so far made exact for this c.
    [[nodiscard]] const FreeStart& start() const { return start_; }

    [[nodiscard]] const MovingPoint& z() const { return z_; }
    // The Jacobian of z with respect to z₁, the point after one step. It needs Tracks::c_and_z1.
    [[nodiscard]] const Jacobian& by_z1() const { return by_z1_; }
    // log₂ of the largest |dz/dc| so far.
    [[nodiscard]] double log_growth() const { return log_growth_; }

    // The place in FreeStart::critical of the point that is nearest to z.
    [[nodiscard]] std::size_t nearest_twin() const;
    // z minus that critical point. With no critical points it is z.
    [[nodiscard]] MovingPoint miss(std::size_t twin);

private:
    // A value for c itself, and for its neighbours to the right and above.
    using Triple = std::vector<BigPoint>;

    const Triple& critical_points(std::size_t twin);
    [[nodiscard]] MovingPoint moving(const Triple& points) const;
    void measure();

    const FormulaMap& map_;
    FreeStart start_;
    long bits_;
    BigFloat gap_;
    std::size_t neighbours_;       // A holomorphic formula needs only the one to the right.
    std::deque<ExactMap> orbits_;  // Its own, the neighbours in c, and the neighbours in z₁.
    std::vector<Triple> critical_;
    std::uint32_t steps_ = 1;
    bool has_escaped_ = false;
    MovingPoint z_;
    Jacobian by_z1_;
    double log_growth_ = 0;
};

}  // namespace juliascope
