#include "render/find/free_orbit.h"

#include <algorithm>

#include "render/base/error.h"
#include "render/camera/two_planes.h"
#include "render/dynamics/critical_points.h"
#include "render/dynamics/traits.h"
#include "render/find/critical_orbit.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

// The neighbours are so many octaves closer than the finest detail, so that they give derivatives.
constexpr double gap_octaves = 48;
// An orbit that has shrunk an offset of z₁ by this much, as log₂, is taken to be attracted.
constexpr double log_attracted = -24;

Scene map_scene(Scene scene) {
    scene.view = view_of(scene, Plane::parameter);
    scene.formula = map_formula(scene.formula);
    return scene;
}

// Tells which points have orbits that join or mirror each other, for the values of c near one.
class TwinTest {
public:
    // It looks a little aside, since at a landmark or on an axis unrelated orbits can agree.
    TwinTest(const FormulaMap& map, const BigPoint& c)
        : aside_(map.scene, BigFloat::default_bits),
          c_(nearest_double(c) + std::polar((std::abs(nearest_double(c)) + 1e-3) / 128, 1.0)) {
        aside_.set_c(big_point(c_));
    }

    // The critical points among `critical` that have the fate of the start. A start that is not
    // critical itself may be the image of one.
    std::vector<BigPoint> twins_of(std::size_t start, const std::vector<BigPoint>& critical) {
        aside_.start(big_point(c_), start);
        const BigPoint first = aside_.z();
        std::vector<BigPoint> twins;
        for (const BigPoint& point : critical) {
            const std::optional<BigPoint> moved = aside_.critical_point_near(point);
            if (!moved) continue;
            aside_.put(*moved);
            aside_.step();
            if (are_twins(first, *moved) ||
                (!aside_.formula().is_critical(start) && are_twins(first, aside_.z())))
                twins.push_back(point);
        }
        return twins;
    }

    [[nodiscard]] bool moves(const BigPoint& critical) {
        const std::optional<BigPoint> moved = aside_.critical_point_near(critical);
        return !moved || (*moved - critical).log2() > -100;
    }

private:
    [[nodiscard]] bool are_twins(const BigPoint& a, const BigPoint& b) const {
        const auto fates = [&](std::vector<StartFamily> starts) {
            const ExactFormula& formula = aside_.formula();
            return free_starts(std::move(starts), formula.parsed().step, std::array{c_},
                               nearest_double(formula.k()))
                .starts.size();
        };
        const StartFamily of_a = start_at(nearest_double(a));
        const StartFamily of_b = start_at(nearest_double(b));
        return fates({of_a, of_b}) == 1 && fates({of_a}) == 1 && fates({of_b}) == 1;
    }

    ExactMap aside_;
    std::complex<double> c_;
};

}  // namespace

FormulaMap::FormulaMap(const Scene& any_scene, const std::atomic<bool>* cancel_flag)
    : scene(map_scene(any_scene)), cancel(cancel_flag) {
    if (!step_uses(scene.formula, Term::c))
        throw InputError("this formula has no c, and so no map to search.");
    if (step_uses(scene.formula, Term::prev)) {
        throw InputError(
            "a formula with prev has no critical point, and so no nuclei, tips or small copies.");
    }
    if (traits_of(scene).analysis->start_kind == StartKind::arbitrary) {
        throw InputError(
            "this formula has no free critical point, and so no nuclei, tips or small copies.");
    }
    const Job job = make_job(scene, {1, 1}, Precision::float64, false);
    radius_squared = job.radius_squared;
    is_holomorphic = !job.program->two_directions;
}

std::vector<FreeStart> starts_near(const FormulaMap& map, const BigPoint& c) {
    ExactMap here(map.scene, BigFloat::default_bits);
    here.set_c(c);
    std::vector<BigPoint> critical;
    for (const std::complex<double> guess : here.formula().guesses_at_all(c)) {
        throw_if_cancelled(map.cancel);
        if (const auto point = here.critical_point_near(big_point(guess)))
            critical.push_back(*point);
    }
    TwinTest test(map, c);
    std::vector<FreeStart> starts;
    for (std::size_t number = 0; number < here.formula().start_count(); ++number) {
        throw_if_cancelled(map.cancel);
        std::vector<BigPoint> twins = test.twins_of(number, critical);
        here.start(c, number);
        const BigPoint own = here.z();
        const auto is_own = [&](const BigPoint& point) { return (point - own).log2() < -40; };
        if (here.formula().is_critical(number) || std::ranges::any_of(critical, is_own)) {
            std::erase_if(twins, is_own);
            twins.insert(twins.begin(), own);
        }
        const auto moves = [&](const BigPoint& twin) { return test.moves(twin); };
        starts.push_back({number, twins, std::ranges::any_of(twins, moves)});
    }
    return starts;
}

void require_critical_point(const std::vector<FreeStart>& starts) {
    if (std::ranges::all_of(starts,
                            [](const FreeStart& start) { return start.critical.empty(); })) {
        throw InputError(
            "this map's orbits do not start at a finite critical point, so it has no nuclei or "
            "small "
            "copies. It may have tips.");
    }
}

// The digits beyond `places` set the accuracy of the Jacobians, and so the digits that a round of
// Newton's method can gain.
FreeOrbit::FreeOrbit(const FormulaMap& map, FreeStart start, const BigPoint& c, long places,
                     Tracks tracks)
    : map_(map),
      start_(std::move(start)),
      bits_(BigFloat::bits_for(places + places / 4)),
      gap_(BigFloat::exp2(std::floor(log2_of_place(places)) - gap_octaves)),
      neighbours_(map.is_holomorphic ? 1 : 2),
      critical_(start_.critical.size()) {
    const std::array offsets{BigPoint(), BigPoint{gap_}, BigPoint{BigFloat(0.0), gap_}};
    for (std::size_t i = 0; i <= neighbours_; ++i) {
        ExactMap& orbit = orbits_.emplace_back(map.scene, bits_);
        const BigPoint own_c = c.with_bits(bits_) + offsets.at(i);
        if (critical_.empty())
            orbit.start(own_c, start_.number);
        else
            orbit.set_c(own_c);
    }
    for (std::size_t i = 0; i <= neighbours_; ++i) {
        if (!critical_.empty()) orbits_[i].put(critical_points(0)[i]);
        orbits_[i].step();
    }
    for (std::size_t i = 1; tracks == Tracks::c_and_z1 && i <= neighbours_; ++i) {
        ExactMap& orbit = orbits_.emplace_back(map.scene, bits_);
        orbit.set_c(c);
        orbit.put(orbits_[0].z() + offsets.at(i));
    }
    measure();
}

bool FreeOrbit::advance() {
    throw_if_cancelled(map_.cancel);
    has_escaped_ = !(orbits_[0].size() < map_.radius_squared);
    if (has_escaped_ || !(log_growth_ + gap_.log2() < -gap_octaves / 2) ||
        !(by_z1_.log_most() > log_attracted))
        return false;
    for (ExactMap& orbit : orbits_) orbit.step();
    ++steps_;
    measure();
    return true;
}

bool FreeOrbit::advance_to(std::uint32_t step) {
    while (steps_ < step && advance()) continue;
    return steps_ == step;
}

std::size_t FreeOrbit::nearest_twin() const {
    const std::complex<double> z = nearest_double(z_.value);
    const auto nearest = std::ranges::min_element(
        start_.critical, {}, [&](const BigPoint& twin) { return norm(nearest_double(twin) - z); });
    return static_cast<std::size_t>(nearest - start_.critical.begin());
}

MovingPoint FreeOrbit::miss(std::size_t twin) {
    return critical_.empty() ? z_ : z_ - moving(critical_points(twin));
}

// A search is sure of only half of a critical point's digits, so a second one follows the first. A
// point that is lost becomes NaN, which ends the orbit and fails every comparison.
const FreeOrbit::Triple& FreeOrbit::critical_points(std::size_t twin) {
    Triple& points = critical_[twin];
    if (!points.empty()) return points;
    BigPoint& point = start_.critical[twin];
    if (start_.moves || point.re.bits() < bits_) {
        point = orbits_[0].critical_point_near(point).value_or(BigPoint{BigFloat(std::nan(""))});
        point = orbits_[0].critical_point_near(point).value_or(point);
    }
    points.assign(1 + neighbours_, point);
    for (std::size_t i = 1; start_.moves && i <= neighbours_; ++i)
        points[i] = orbits_[i].critical_point_near(point).value_or(point);
    return points;
}

MovingPoint FreeOrbit::moving(const Triple& points) const {
    const BigPoint right = points[1] - points[0];
    const BigPoint up =
        map_.is_holomorphic ? BigPoint{BigFloat(0.0) - right.im, right.re} : points[2] - points[0];
    return {points[0], Jacobian{right, up}.times(BigFloat(1.0) / gap_)};
}

void FreeOrbit::measure() {
    const auto with_neighbours = [&](std::size_t first) {
        Triple points{orbits_[0].z()};
        for (std::size_t i = 0; i < neighbours_; ++i) points.push_back(orbits_[first + i].z());
        return moving(points);
    };
    z_ = with_neighbours(1);
    if (orbits_.size() > 1 + neighbours_) by_z1_ = with_neighbours(1 + neighbours_).by_c;
    log_growth_ = std::max(log_growth_, z_.by_c.log_most());
}

}  // namespace juliascope
