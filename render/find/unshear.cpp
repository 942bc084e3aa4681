#include "render/find/unshear.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/base/error.h"
#include "render/dynamics/exact_map.h"
#include "render/dynamics/growth.h"
#include "render/dynamics/jacobian.h"
#include "render/formula/program.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

// A view this large, as log₂, covers much of a set. A Program's coordinates give all sets one size.
constexpr double log_grown = 1;
// The two neighbours are so many octaves closer than the span, so that they measure a derivative.
constexpr double neighbour_octaves = 96;
// The search gives up if the view has not doubled for `patience` steps, plus 8 times the steps up
// to its last doubling.
constexpr std::uint64_t patience = 20'000;

// The view as the orbit of its centre carries it, at the step where it is largest.
struct CarriedView {
    double log_size = -HUGE_VAL;
    Jacobian jacobian;
};

CarriedView carry_view(const Scene& scene, std::size_t start, double radius_squared,
                       const std::atomic<bool>* cancel) {
    // Passing a critical point can square the view's size, which takes twice the digits.
    const long bits = BigFloat::bits_for(2 * std::max(0L, -scene.view.span.magnitude()));
    const BigPoint center = BigPoint::of(scene.view.center, bits);
    const BigFloat gap = BigFloat(scene.view.span) * BigFloat::exp2(-neighbour_octaves);
    std::array orbits{ExactMap(scene, bits), ExactMap(scene, bits), ExactMap(scene, bits)};
    orbits[0].start(center, start);
    orbits[1].start(center + BigPoint{gap, BigFloat(0.0)}, start);
    orbits[2].start(center + BigPoint{BigFloat(0.0), gap}, start);

    const std::uint32_t limit = scene.chooses_limit ? max_iteration_limit : iteration_limit(scene);
    CarriedView largest;
    double log_before = -HUGE_VAL;
    double log_doubled = -HUGE_VAL;
    std::uint64_t gives_up_at = patience;
    for (std::uint64_t count = 0; count <= limit && count < gives_up_at; ++count) {
        throw_if_cancelled(cancel);
        const BigPoint z = orbits[0].z();
        const Jacobian jacobian{orbits[1].z() - z, orbits[2].z() - z};
        const double log_size = jacobian.log_gain() + neighbour_octaves;
        // A step whose gain is less than the view's size has folded it over a critical point.
        if (!(log_size >= 2 * log_before) || log_size == HUGE_VAL) break;
        if (log_size > largest.log_size) largest = {log_size, jacobian};
        if (log_size > log_grown || !(orbits[0].size() < radius_squared)) break;
        if (log_size > log_doubled + 1) {
            log_doubled = log_size;
            gives_up_at = patience + 9 * count;
        }
        log_before = log_size;
        for (ExactMap& orbit : orbits) orbit.step();
    }
    return largest;
}

}  // namespace

Shear undistorting_shear(const Scene& scene, const std::atomic<bool>* cancel) {
    const Job job = make_job(scene, {1, 1}, Precision::float64, false);
    if (!job.program || !job.program->two_directions) return {};

    // Of several starts, the one whose orbit magnifies the view most draws its detail.
    CarriedView best;
    const std::size_t starts = std::max<std::size_t>(1, job.program->families.size());
    for (std::size_t start = 0; start < starts && best.log_size <= log_grown; ++start) {
        const CarriedView view = carry_view(scene, start, job.radius_squared, cancel);
        if (view.log_size > best.log_size) best = view;
    }
    return best.log_size > -HUGE_VAL ? best.jacobian.inverse_shear() : Shear();
}

}  // namespace juliascope
