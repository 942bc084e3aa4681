#include "render/plan/limit.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "render/deep/deep_plan.h"
#include "render/formula/dynamics.h"
#include "render/formula/gate.h"
#include "render/formula/program.h"
#include "render/plan/comparison.h"

namespace juliascope {
namespace {

constexpr double most_grid_points = 4096;
constexpr double least_lasting_points = 16;  // However high the limit, so many are followed to it.

// The steps of z² + c that one grid may take while points keep escaping, and while none does.
constexpr double steps_while_escaping = 1 << 28;
constexpr double steps_while_quiet = 1 << 23;

// What a step of the job costs, in steps of z² + c.
double relative_step_cost(const Job& job) {
    if (is_deep(job.precision)) return 4.0 * (job.degree - 1);
    return job.program ? std::max(1.0, job.program->in_double.step.cost() / 3.0) : 1;
}

// For a job of one pixel.
bool settles(const Job& job) {
    const Frame<double> frame = make_frame<double>(job, {0, 0, {1, 1}}, {});
    FormulaOrbit<double> first{};
    first.z = frame.point(0, 0);
    first.c = job.c;
    if (job.program) {
        InterpretedSteps<double> steps(*job.program);
        first = make_formula_frame<double>(job, {0, 0, {1, 1}}, {}).start(steps, 0, 0);
    }
    Dynamics dynamics(job.program.get(), first.c, job.k);
    dynamics.put({first.z.re, first.z.im}, {first.prev.re, first.prev.im});
    return dynamics.settle(1 << 13, job.radius_squared).has_value();
}

// The counts of an even grid of a picture's points.
class Census {
public:
    Census(const Job& job, double points, const std::atomic<bool>* cancel) {
        const Size size = job.size();
        const double area_each = std::max(1.0, static_cast<double>(size.area()) / points);
        const auto evened = [](int length, double cell) {
            return divide_up(length, std::clamp(static_cast<int>(length / cell), 1, length));
        };
        const int width =
            evened(size.width, std::max(std::sqrt(area_each), area_each / size.height));
        const Size cell{width, evened(size.height, std::max(1.0, area_each / width))};
        grid_ = job.sampled(cell);
        const Surface results = compute_on_one_thread(grid_, counts_only, cancel);
        counts_.assign(results.counts().begin(), results.counts().end());
    }

    [[nodiscard]] const std::vector<std::uint32_t>& counts() const { return counts_; }
    [[nodiscard]] double share_each() const { return 1 / static_cast<double>(counts_.size()); }
    [[nodiscard]] double mean_count() const {
        return std::accumulate(counts_.begin(), counts_.end(), 0.0) * share_each();
    }
    [[nodiscard]] double share_lasting() const { return share_reaching(grid_.max_iter); }
    // Of the points that escape, but would show as inside at a lower limit.
    [[nodiscard]] double share_hidden_by(std::uint32_t lower_limit) const {
        return share_reaching(lower_limit) - share_lasting();
    }

    // Whether a spread of the points that last are all seen to settle on attracting cycles.
    [[nodiscard]] bool lasting_points_settle() const {
        if (grid_.deep) return grid_.deep->center->ends_on_cycle && grid_.lead_in == 0;
        const auto every =
            static_cast<int>(share_lasting() / share_each() / (2 * least_lasting_points)) + 1;
        int lasting = 0;
        for (int i = 0; std::cmp_less(i, counts_.size()); ++i) {
            if (counts_[static_cast<std::size_t>(i)] == grid_.max_iter && lasting++ % every == 0 &&
                !settles(grid_.part({i % grid_.size().width, i / grid_.size().width, {1, 1}})))
                return false;
        }
        return true;
    }

private:
    [[nodiscard]] double share_reaching(std::uint32_t steps) const {
        const auto reaches = [=](std::uint32_t count) { return count >= steps; };
        return static_cast<double>(std::ranges::count_if(counts_, reaches)) * share_each();
    }

    Job grid_;
    std::vector<std::uint32_t> counts_;
};

// The densest grid that so many steps pay for. `lasting` is the share of the points that may last
// to the job's limit. If they escape much sooner, a denser grid is counted after all.
Census census_within(double steps, const Job& job, double lasting,
                     const std::atomic<bool>* cancel) {
    const double affordable = steps / relative_step_cost(job);
    const double most = std::min(most_grid_points, static_cast<double>(job.size().area()));
    const double points =
        std::min(most, std::max(least_lasting_points, affordable / job.max_iter) / lasting);
    const Census census(job, points, cancel);
    const double more = std::min(most, affordable / (census.mean_count() + 1));
    return more > 2 * points ? Census(job, more, cancel) : census;
}

// How far points are followed while none escapes.
double horizon_of(const Job& job, const Census& census) {
    if (census.lasting_points_settle()) return 0;
    // A small copy of the Mandelbrot set takes many times its lead-in to show its edge.
    const double past_lead_in = 16 * job.lead_in;
    // As c moves, counts rise through all values. So where early ones are in sight, late ones would
    // have shown by now.
    const bool c_varies = job.program && job.program->c_varies;
    if (c_varies && census.share_lasting() < 0.99)
        return std::max(16.0 * job.max_iter, past_lead_in);

    constexpr double usual = 1 << 20;
    const int power = job.program ? job.program->power : 2;
    if (power == 0) return 4 * usual / std::max(4.0, relative_step_cost(job));

    std::vector<Complex<double>> parameters{job.c};
    if (c_varies) {
        parameters = {job.center};
        for (const double x : {-0.4, 0.4}) {
            for (const double y : {-0.4, 0.4}) {
                const Complex<double> offset =
                    product(job.pixel, {x * job.image.width, y * job.image.height});
                parameters.push_back({job.center.re + offset.re, job.center.im + offset.im});
            }
        }
    }
    double horizon = std::max(usual, past_lead_in);
    for (const Complex<double> c : parameters) {
        if (const double steps = steps_through_gate(power, c); steps < max_iteration_limit)
            horizon = std::max(horizon, 2 * steps);
    }
    return horizon;
}

// A point that escapes only after the least limit, and the share of the picture that it stands for.
struct LateEscape {
    std::uint32_t count;
    double share;
};

// The grid misses slower points between its own, so both kinds of view get a margin.
double steps_needed(std::vector<LateEscape> late, std::uint32_t earliest, bool has_solid_part) {
    std::ranges::sort(late, std::greater(), &LateEscape::count);
    double hidden = 0;
    for (const LateEscape& escape : late) {
        if (!has_solid_part) return 2.0 * escape.count - earliest + 1;
        hidden += escape.share;
        if (hidden > hidden_share_allowed) return 1.25 * escape.count + 1;
    }
    return 0;
}

}  // namespace

std::uint32_t round_limit_up(double steps) {
    for (std::uint32_t decade = 1; decade < max_iteration_limit; decade *= 10) {
        for (const std::uint32_t digit : {1U, 2U, 5U}) {
            if (digit * decade >= steps) return digit * decade;
        }
    }
    return max_iteration_limit;
}

LimitChoice choose_limit(std::uint32_t least,
                         const std::function<Job(std::uint32_t limit)>& job_with_limit,
                         const std::atomic<bool>* cancel) {
    std::vector<LateEscape> late;
    std::uint32_t earliest = least;
    std::uint32_t reached = least;
    double lasting = 1;
    bool escaping = true;
    double horizon = 0;
    while (lasting > 0 && reached < max_iteration_limit && (escaping || reached < horizon)) {
        const double wanted =
            escaping ? 4.0 * reached : std::min(16.0 * reached, std::ceil(horizon));
        const Job job = job_with_limit(
            static_cast<std::uint32_t>(std::min<double>(wanted, max_iteration_limit)));
        Census census = census_within(escaping ? steps_while_escaping : steps_while_quiet, job,
                                      lasting, cancel);
        if (!escaping && census.share_hidden_by(reached) > hidden_share_allowed)
            census = census_within(steps_while_escaping, job, lasting, cancel);

        for (const std::uint32_t count : census.counts()) {
            earliest = std::min(earliest, count);
            if (count >= reached && count < job.max_iter)
                late.push_back({count, census.share_each()});
        }
        escaping = census.share_hidden_by(reached) > hidden_share_allowed;
        lasting = census.share_lasting();
        reached = job.max_iter;
        if (escaping) horizon = 0;
        if (!escaping && lasting > 0 && horizon < 16 * job.lead_in + 1)
            horizon = horizon_of(job, census);
    }
    const double needed = steps_needed(late, earliest, lasting > 0);
    return {needed > 0 ? round_limit_up(needed) : least,
            !(escaping && lasting > 0 && !late.empty())};
}

}  // namespace juliascope
