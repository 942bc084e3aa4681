#include "render/cpu/followed_orbit.h"

#include <utility>

#include "render/dynamics/exact_map.h"
#include "render/formula/program.h"

namespace juliascope {

FollowedOrbit follow_orbit(const Job& job, std::uint32_t start) {
    const DirectLoop<double> loop = make_direct_loop<double>(job, {0, 0, {1, 1}}, {});
    InterpretedSteps<double> steps(*job.program);
    const Coordinates& coordinates = job.program->coordinates;
    DirectOrbit<double> orbit = loop.start(steps, 0, 0, start);
    FollowedOrbit followed{{coordinates.z_of(orbit.z)}};
    while (orbit.count < job.budget && loop.goes_on(steps, orbit)) {
        orbit.step(steps, loop.k);
        followed.points.push_back(coordinates.z_of(orbit.z));
    }
    if (const DirectEnd<double> end = loop.end_of(steps, orbit); !loop.lasts(end))
        followed.fate =
            end.converged ? FollowedOrbit::Fate::converges : FollowedOrbit::Fate::escapes;
    return followed;
}

// The test of convergence is that of contracting_gap() in compile.cpp, in logarithms.
FollowedOrbit follow_exactly(const Scene& scene, const Job& job, long bits, std::uint32_t start,
                             const std::atomic<bool>* cancel) {
    ExactMap map(scene, bits);
    map.start(BigPoint::of(scene.view.center, bits), start);
    const ParsedFormula& formula = map.formula().parsed();
    FollowedOrbit followed;
    double last_step = HUGE_VAL;
    for (bool converges = false;;) {
        throw_if_cancelled(cancel);
        const BigPoint z = map.z();
        followed.points.push_back(formula.coordinates.z_of(plain(nearest_double(z))));
        if (converges) followed.fate = FollowedOrbit::Fate::converges;
        if (formula.ending != Ending::converge && !(map.size() < job.radius_squared))
            followed.fate = FollowedOrbit::Fate::escapes;
        if (followed.fate != FollowedOrbit::Fate::lasts || followed.points.size() > job.budget)
            return followed;
        map.step();
        const double before = std::exchange(last_step, (map.z() - z).log2());
        const double gap = formula.must_contract
                               ? before - 2 * std::log2(1 - std::exp2(2 * (last_step - before)))
                               : last_step;
        converges = formula.ending != Ending::escape &&
                    (gap < std::log2(formula.tolerance) || last_step == -HUGE_VAL);
    }
}

}  // namespace juliascope
