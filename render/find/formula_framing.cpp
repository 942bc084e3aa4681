#include "render/find/formula_framing.h"

#include <algorithm>
#include <numbers>

#include "render/base/error.h"
#include "render/camera/two_planes.h"
#include "render/dynamics/sampler.h"
#include "render/dynamics/traits.h"
#include "render/find/copy_shape.h"
#include "render/find/critical_orbit.h"
#include "render/find/formula_newton.h"

namespace juliascope {
namespace {

using Tracks = FreeOrbit::Tracks;

// Q, which is what one step makes of a small offset from a critical point.
class LocalStep {
public:
    LocalStep(const FormulaMap& map, const BigPoint& c, const BigPoint& critical) {
        constexpr double log_offset = -16;
        ExactMap exact(map.scene, 4 * BigFloat::default_bits);
        exact.set_c(c);
        const BigPoint middle = exact.critical_point_near(critical).value_or(critical);
        const auto image = [&](std::complex<double> offset) {
            exact.put(middle + big_point(offset * std::exp2(log_offset)));
            exact.step();
            return exact.z();
        };
        const BigPoint value = image(0);
        const double log_first = (image({0.8, 0.6}) - value).log2();
        shape.degree = (image({1.6, 1.2}) - value).log2() - log_first;
        if (std::abs(shape.degree - std::round(shape.degree)) < 0.01)
            shape.degree = std::round(shape.degree);
        log_factor = log_first - shape.degree * log_offset;
        const BigFloat to_unit = BigFloat::exp2(-log_first);
        for (int i = 0; auto& on_circle : shape.values)
            on_circle = nearest_double((image(LapModel::direction(i++)) - value).times(to_unit));
        coordinates_ = exact.formula().parsed().coordinates;
    }

    // log₂ of the factor that makes a lap L Q(z) as large as wᵈ, with w = z × zoom.
    [[nodiscard]] double log_zoom(double log_lap_gain) const {
        return (log_lap_gain + log_factor) / (shape.degree - 1);
    }

    // The view of the Julia set around `critical`. Both lengths are in the Program's coordinates.
    [[nodiscard]] View julia_view(const BigPoint& critical, double log_span) const {
        const BigPoint center =
            critical.times(BigFloat(coordinates_.scale)) +
            big_point(std::complex(coordinates_.center.re, coordinates_.center.im));
        const Decimal span = span_of(log_span + std::log2(coordinates_.scale));
        return {center.to_places(9 - span.magnitude()), span};
    }

    LapModel shape;  // Q, divided by 2^log_factor.
    double log_factor;

private:
    Coordinates coordinates_;
};

// A step at which an orbit is nearer to its critical point, or to a twin, than at any before. All
// sizes are log₂.
struct Return {
    std::uint32_t period;
    double log_miss;
    double log_by_c;
    double log_by_z1;
    // The least offset of z₁ that would bring an earlier step to a critical point.
    double log_clearance;
};

// Where a small copy lies on the map.
struct Placement {
    FreeStart twin;   // It begins at the critical point at which a lap ends.
    Jacobian to_map;  // From the plane of the model's C.
    BigPoint middle;  // As an offset from the nucleus.
    BigPoint up;      // In the plane of C, which is turned as that of z is.
    double log_side;  // Of the square that holds the copy, once the shear is undone.
};

// The first lap may end at a twin (see FreeStart), and then the formula's symmetry rotates each
// further lap. The lap from that twin gives the rotation, since it ends at the same offset but for
// the symmetry.
std::optional<Placement> placement_of(const FormulaMap& map, const FormulaLandmark& nucleus) {
    FreeOrbit first(map, nucleus.start, nucleus.c, nucleus.places, Tracks::c);
    if (!first.advance_to(nucleus.repetition.period)) return std::nullopt;
    const Jacobian by_c = first.miss(first.nearest_twin()).by_c;
    FreeStart twin = first.start();
    std::swap(twin.critical[0], twin.critical[first.nearest_twin()]);
    FreeOrbit second(map, twin, nucleus.c, nucleus.places, Tracks::c_and_z1);
    if (!second.advance_to(nucleus.repetition.period)) return std::nullopt;
    const Jacobian by_z1 =
        by_c * second.miss(second.nearest_twin()).by_c.inverse() * second.by_z1();

    const LocalStep step(map, nucleus.c, twin.critical[0]);
    const Jacobian to_unit = by_z1.times(BigFloat::exp2(-by_z1.log_gain()));
    LapModel lap = step.shape;
    for (std::complex<double>& value : lap.values) {
        value = nearest_double(to_unit(big_point(value)));
        if (!is_finite(value)) return std::nullopt;
    }
    const CopyPose pose = pose_of(lap, step.shape, by_c.mirrors());
    const CopyExtent extent = extent_of(lap, pose);
    const Jacobian to_map = by_c.inverse().times(BigFloat::exp2(-step.log_zoom(by_z1.log_gain())));
    const std::complex<double> up(0, pose.mirrored ? -1 : 1);
    return Placement{twin, to_map, to_map(big_point(extent.middle)),
                     big_point(LapModel::direction(pose.turn) * up),
                     to_map.log_gain() + std::log2(extent.side)};
}

// Turns the view so that a direction of the plane points upwards.
View turned_up(const View& view, const BigPoint& direction) {
    const BigPoint on_screen = Jacobian::of(view.shear).inverse()(direction);
    const BigPoint unit = on_screen.times(BigFloat::exp2(-on_screen.log2()));
    return rotated(view, std::arg(nearest_double(unit)) * 180 / std::numbers::pi - 90);
}

class Framer {
public:
    Framer(const FormulaMap& map, const FreeStart& start, const BigPoint& c, long places)
        : map_(map),
          c_(c),
          places_(places),
          log_map_(BigFloat(map.scene.view.span).log2()),
          orbit_(map, start, c, places, Tracks::c_and_z1),
          local_(map, c, orbit_.start().critical[0]) {
        double log_clearance = HUGE_VAL;
        do {
            const MovingPoint miss = orbit_.miss(orbit_.nearest_twin());
            const Return now{orbit_.steps(), miss.value.log2(), miss.by_c.log_gain(),
                             orbit_.by_z1().log_gain(), log_clearance};
            if (returns_.empty() || now.log_miss < returns_.back().log_miss)
                returns_.push_back(now);
            log_clearance = std::min(log_clearance, now.log_miss - now.log_by_z1);
        } while (orbit_.steps() < most_steps_for(places / 2) && orbit_.advance());
    }

    // Of several starts, the one that c moves most draws the detail there.
    [[nodiscard]] double log_growth() const { return orbit_.log_growth(); }

    // The smallest copy that c lies on or beside, unless that is far larger than the map's view.
    [[nodiscard]] std::optional<Framing> views_of_copy() const {
        for (std::size_t i = returns_.size(); i-- > 0;) {
            const Return& lap = returns_[i];
            if (!has_copy(lap)) continue;
            const double log_size = -local_.log_zoom(lap.log_by_z1) - lap.log_by_c;
            if (log_size > log_map_ + 4) break;
            const auto nucleus = landmark_from(map_, {orbit_.start(), c_, {0, lap.period}, places_},
                                               log_size + std::log2(max_shear_ratio));
            if (nucleus && nucleus->repetition.period == lap.period) return views_of(*nucleus, lap);
        }
        return std::nullopt;
    }

    // Around the critical value, the Julia set is much like the map around c.
    [[nodiscard]] Framing views_without_copy() const {
        const Return& lap = returns_.back();
        const double log_likeness = lap.log_by_c - lap.log_by_z1 - local_.log_factor;
        const double log_span =
            std::max(log_julia_span(lap), 1 + (log_map_ - 1 + log_likeness) / local_.shape.degree);
        const View whole = whole_view(map_.scene, Plane::dynamic);
        const bool is_close = log_span < 0 && map_.scene.view.span.magnitude() < -1;
        return {is_close ? local_.julia_view(orbit_.start().critical[0], log_span) : whole,
                std::nullopt, lap.period, limit_for(lap)};
    }

private:
    // A bulb has a period too, but only in a copy does the small Julia set keep well clear of the
    // critical points for the rest of the period.
    [[nodiscard]] bool has_copy(const Return& lap) const {
        const double log_radius = 1 / (local_.shape.degree - 1);
        const double log_zoom = local_.log_zoom(lap.log_by_z1);
        const double log_first = local_.log_factor + local_.shape.degree * (log_radius - log_zoom);
        return lap.log_miss + log_zoom < log_radius + 1 && log_first < lap.log_clearance - 1.3;
    }

    [[nodiscard]] double log_julia_span(const Return& lap) const {
        const double log_zoom = local_.log_zoom(lap.log_by_z1);
        return std::log2(2.7) + std::max(lap.log_miss + log_zoom, 1.0) / local_.shape.degree -
               log_zoom;
    }

    [[nodiscard]] std::uint32_t limit_for(const Return& lap) const {
        return limit_for_laps(laps_for_a_copy, lap.period,
                              orbit_.has_escaped() ? orbit_.steps() : 0);
    }

    // A nucleus may lie on a fold, as on the ship's needle, where the two sides have different
    // Jacobians. So the copy is measured a second time, from the side that holds its middle.
    [[nodiscard]] std::optional<Framing> views_of(FormulaLandmark nucleus,
                                                  const Return& lap) const {
        nucleus.c = BigPoint::of(nucleus.c.to_places(nucleus.places - 2),
                                 BigFloat::bits_for(nucleus.places));
        std::optional<Placement> placement = placement_of(map_, nucleus);
        if (placement && !map_.is_holomorphic) {
            nucleus.c = nucleus.c + placement->middle.times(BigFloat(0x1p-30));
            placement = placement_of(map_, nucleus);
        }
        if (!placement) return std::nullopt;
        const Decimal span = span_of(placement->log_side + std::log2(1.25));
        if (2 * span.to_double() > whole_view(map_.scene).span.to_double()) return std::nullopt;

        const Shear shear = placement->to_map.inverse().inverse_shear();
        const long places = 9 - span.magnitude() + std::lround(std::log10(shear.ratio));
        const View copy{(nucleus.c + placement->middle).to_places(places), span, 0, shear};
        const FreeOrbit at_c(map_, placement->twin, c_, places_, Tracks::c);
        const View julia = local_.julia_view(at_c.start().critical[0], log_julia_span(lap));
        return Framing{turned_up(julia, placement->up),
                       turned_up(copy, placement->to_map(placement->up)), lap.period,
                       limit_for(lap)};
    }

    const FormulaMap& map_;
    BigPoint c_;
    long places_;
    double log_map_;
    FreeOrbit orbit_;
    LocalStep local_;
    std::vector<Return> returns_;
};

}  // namespace

Framing views_of_place(const Scene& scene, const DecimalPoint& c, const std::atomic<bool>* cancel) {
    if (const int power = map_power(scene.formula); power > 0) {
        return views_of_place(power, c, view_of(scene, Plane::parameter),
                              whole_view(scene, Plane::parameter), cancel);
    }
    const FormulaMap map(scene, cancel);
    const long places = std::max(places_of(c), places_to_search(log_shortest_span(map.scene.view)));
    const BigPoint place = BigPoint::of(c, BigFloat::bits_for(places));
    const std::vector<FreeStart> starts = starts_near(map, place);
    require_critical_point(starts);

    std::deque<Framer> framers;
    std::optional<Framing> smallest;
    for (const FreeStart& start : starts) {
        if (start.critical.empty()) continue;
        const auto framing = framers.emplace_back(map, start, place, places).views_of_copy();
        if (framing &&
            (!smallest || BigFloat(framing->copy->span) < BigFloat(smallest->copy->span)))
            smallest = framing;
    }
    if (smallest) return *smallest;
    return std::ranges::max_element(framers, {}, &Framer::log_growth)->views_without_copy();
}

}  // namespace juliascope
