#include "render/plan/census.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "render/deep/deep_plan.h"
#include "render/plan/comparison.h"

namespace juliascope {
namespace {

// A neck's channel of escaping points is thin and often upright, and could lie between two columns.
// So the grid is turned by about one cell over its height, and each point has a column of its own.
Job tilted(Job grid) {
    const int longer = std::max(grid.size().width, grid.size().height);
    const double angle = std::min({0.25, 1.0 / grid.size().shorter(), 2.0 / longer});
    // It turns on the screen. A turn in the plane could take the grid out of a sheared view.
    const auto turn = [cos = std::cos(angle), sin = std::sin(angle)](Complex<double>& right,
                                                                     Complex<double>& up) {
        const Complex<double> turned = sum(times(right, cos), times(up, sin));
        up = sum(times(up, cos), times(right, -sin));
        right = turned;
    };
    turn(grid.pixel, grid.pixel_up);
    if (grid.deep) {
        const auto plan = std::make_shared<DeepPlan>(*grid.deep);
        turn(plan->span, plan->span_up);
        grid.deep = plan;
    }
    return grid;
}

Job grid_of(const Job& job, double points) {
    const Size size = job.size();
    const double area_each = static_cast<double>(size.area()) / points;
    if (area_each <= 1) return job;
    const auto evened = [](int length, double cell) {
        return divide_up(length, std::clamp(static_cast<int>(length / cell), 1, length));
    };
    const int width = evened(size.width, std::max(std::sqrt(area_each), area_each / size.height));
    return tilted(job.sampled({width, evened(size.height, std::max(1.0, area_each / width))}));
}

Dynamics orbit_of_pixel(const Job& job, Rect pixel) {
    DirectOrbit<double> first{};
    first.z = make_frame<double>(job, pixel, {}).point(0, 0);
    first.c = job.c;
    if (job.program) {
        InterpretedSteps<double> steps(*job.program);
        first = make_direct_loop<double>(job, pixel, {}).start(steps, 0, 0);
    }
    Dynamics orbit(job.program.get(), first.c, job.k);
    orbit.put({first.z.re, first.z.im}, {first.prev.re, first.prev.im});
    return orbit;
}

}  // namespace

Census::Census(const Job& job, double points, const std::atomic<bool>* cancel)
    : grid_(grid_of(job, points)) {
    const Surface results = compute_on_one_thread(grid_, counts_only, cancel);
    counts_.assign(results.counts().begin(), results.counts().end());
}

double Census::mean_count() const {
    return std::accumulate(counts_.begin(), counts_.end(), 0.0) * share_each();
}

double Census::share_reaching(std::uint32_t steps) const {
    const auto reaches = [=](std::uint32_t count) { return count >= steps; };
    return static_cast<double>(std::ranges::count_if(counts_, reaches)) * share_each();
}

std::vector<Dynamics> Census::lasting_orbits(int most) const {
    const int every =
        divide_up(static_cast<int>(std::ranges::count(counts_, grid_.max_iter)), most);
    const int width = grid_.size().width;
    std::vector<Dynamics> orbits;
    for (int i = 0, lasting = 0; std::cmp_less(i, counts_.size()); ++i) {
        if (counts_[static_cast<std::size_t>(i)] == grid_.max_iter && lasting++ % every == 0)
            orbits.push_back(
                orbit_of_pixel(grid_.part({i % width, i / width, {1, 1}}), {0, 0, {1, 1}}));
    }
    return orbits;
}

}  // namespace juliascope
