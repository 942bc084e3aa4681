#include "render/cpu/followed_orbit.h"

#include "render/formula/program.h"

namespace juliascope {

FollowedOrbit follow_orbit(const Job& job) {
    const DirectLoop<double> loop = make_direct_loop<double>(job, {0, 0, {1, 1}}, {});
    InterpretedSteps<double> steps(*job.program);
    DirectOrbit<double> orbit = loop.start(steps, 0, 0);
    FollowedOrbit followed{{orbit.z}};
    while (orbit.count < job.budget && loop.goes_on(orbit)) {
        orbit.step(steps, loop.k);
        followed.points.push_back(orbit.z);
    }
    if (orbit.count < job.budget) {
        followed.fate = loop.frame.inside(orbit.z) ? FollowedOrbit::Fate::converges
                                                   : FollowedOrbit::Fate::escapes;
    }
    return followed;
}

}  // namespace juliascope
