// Chooses an iteration limit at which the points that escape no longer show as inside.
//
// A grid of the picture's points is counted at ever higher limits, for as long as points keep
// escaping. A pause proves nothing: beside a neck or a cusp, or deep in a zoom, nothing escapes for
// a long time and then all does. So a few points are followed much further before a view is taken
// for solid. Work is measured in steps and not in time, so every machine makes the same choice.
#pragma once

#include <atomic>
#include <functional>

#include "render/compute/job.h"

namespace juliascope {

// In a view with a solid part, this share of the picture may be points that would escape only after
// the limit. The edge of a solid part has points of every count, so no limit could bring that share
// to 0.
constexpr double hidden_share_allowed = 0.001;

// The share for a parameter plane whose orbits converge, where slow points lie in a far wider band
// along that edge, or that has several starts, each with an edge of its own.
constexpr double share_allowed_along_wide_edges = 0.01;

// The highest limit that is tried, and so chosen, for a view with that lead-in. It is 100,000,000
// unless 16 times the lead-in is more, since trying a limit takes time in proportion to it.
std::uint32_t highest_chosen_limit(double lead_in);

struct LimitChoice {
    std::uint32_t limit = 0;
    bool enough = true;  // False if points were still escaping at `highest_tried`.
    std::uint32_t highest_tried = 0;
};

// The next of 1, 2, 5, 10, 20 and so on, up to max_iteration_limit. Neighbouring views then
// mostly have the same limit.
std::uint32_t round_limit_up(double steps);

// For a job of zⁿ + c: whether one orbit in double shows that the whole view lasts a million steps.
// The view must stay tiny along that orbit, rounding included. Limits can then be tried in double,
// however deep the view, with no long reference orbit.
bool double_follows_whole_view(const Job& job);

// Gives `least` if that is enough, and else a round limit. `lead_in` is the view's, as far as it is
// known. `job_with_limit` makes the whole picture's job for a limit. Throws Cancelled.
LimitChoice choose_limit(std::uint32_t least, double lead_in,
                         const std::function<Job(std::uint32_t limit)>& job_with_limit,
                         const std::atomic<bool>* cancel);

}  // namespace juliascope
