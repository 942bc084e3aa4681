#include "render/cpu/followed_orbit.h"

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

}  // namespace juliascope
