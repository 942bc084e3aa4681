#include "render/plan/limit.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "render/deep/deep_plan.h"
#include "render/dynamics/dynamics.h"
#include "render/dynamics/growth.h"
#include "render/offsets/offset_program.h"
#include "render/plan/census.h"

namespace juliascope {
namespace {

constexpr double most_grid_points = 4096;
constexpr int least_lasting_points = 16;  // This many points are followed to any limit.
constexpr std::uint32_t usual_horizon = 1 << 20;
// So many steps of a typed formula's reference orbit take seconds, and hundreds of megabytes.
constexpr std::uint32_t highest_for_typed_deep = 1'000'000;

// The steps of z² + c that one census may take. A view that looks all solid gets more than one with
// other things in sight, since a few escaping points would be its whole picture.
constexpr double steps_while_escaping = 1 << 28;
constexpr double steps_while_all_solid = 1 << 26;
constexpr double steps_while_partly_solid = 1 << 23;
constexpr double all_solid_share = 0.99;

// What a step of the job costs, in steps of z² + c.
double relative_step_cost(const Job& job) {
    if (job.method() == Method::perturbed) return 4.0 * (job.degree - 1);
    if (!job.program) return 1;
    const auto starts = static_cast<double>(job.program->families.size());
    const Graph& step =
        job.deep ? job.deep->typed->program->counter.step : job.program->in_double.step;
    return std::max(1.0, starts) * std::max(1.0, step.cost() / 3.0);
}

// The densest census that `steps` steps pay for. `lasting` is the share of the points that may last
// to the job's limit. If they escape much sooner, a second, denser census is taken.
Census census_within(double steps, const Job& job, double lasting,
                     const std::atomic<bool>* cancel) {
    const double affordable = steps / relative_step_cost(job);
    const double most = std::min(most_grid_points, static_cast<double>(job.size().area()));
    const double points =
        std::min(most, std::max<double>(least_lasting_points, affordable / job.max_iter) / lasting);
    const Census census(job, points, cancel);
    const double more = std::min(most, affordable / (census.mean_count() + 1));
    return more > 2 * points ? Census(job, more, cancel) : census;
}

// Whether the points that last are seen to settle on attracting cycles, and so never escape.
bool lasting_points_settle(const Job& job, const Census& census) {
    if (job.deep) return job.deep->growth.settles;
    std::vector<Dynamics> orbits = census.lasting_orbits(2 * least_lasting_points);
    return std::ranges::all_of(orbits, [&](Dynamics& orbit) {
        return orbit.settle(1 << 13, job.radius_squared).has_value();
    });
}

// The horizon is the limit up to which points are followed while none escapes.
double horizon_of(const Job& job, const Census& census) {
    if (lasting_points_settle(job, census)) return 0;
    // A small copy of the Mandelbrot set takes many times its lead-in to show its edge.
    const double past_lead_in = 16 * job.lead_in;
    // As c moves, counts rise through all values. So where some points escape early, any that
    // escape late would soon show too.
    if (job.program && job.program->c_varies && census.share_lasting() < all_solid_share)
        return std::max(16.0 * job.max_iter, past_lead_in);

    // The embedded Julia sets of zⁿ + c have laps too long for a gate to be recognised. Any other
    // formula's steps cost too much to follow so far on that chance.
    const bool is_power = !job.program || job.program->power > 0;
    double horizon = std::max<double>(is_power ? usual_horizon : 64'000, past_lead_in);
    for (const Dynamics& orbit : census.lasting_orbits(5)) {
        if (const double steps = steps_through_gate(orbit);
            steps < highest_chosen_limit(job.lead_in))
            horizon = std::max(horizon, 2 * steps);
    }
    return horizon;
}

// A point that escapes only after the least limit, and the share of the picture that it stands for.
struct LateEscape {
    std::uint32_t count;
    double share;
};

// The limit that the `late` points need, or 0 if they need none. A census misses the slowest
// points, so a margin is added. With no solid part a higher limit costs nothing, so the margin is
// the whole range of counts, from `earliest` up. With a solid part every step is paid for, and the
// margin is a quarter.
double steps_needed(std::vector<LateEscape> late, std::uint32_t earliest, bool has_solid_part,
                    double allowed) {
    std::ranges::sort(late, std::greater(), &LateEscape::count);
    double hidden = 0;
    for (const LateEscape& escape : late) {
        if (!has_solid_part) return 2.0 * escape.count - earliest + 1;
        hidden += escape.share;
        if (hidden > allowed) return 1.25 * escape.count + 1;
    }
    return 0;
}

}  // namespace

std::uint32_t round_limit_up(double steps) {
    for (std::uint64_t decade = 1; decade < max_iteration_limit; decade *= 10) {
        for (const std::uint64_t limit : {decade, 2 * decade, 5 * decade}) {
            if (static_cast<double>(limit) >= steps && limit < max_iteration_limit)
                return static_cast<std::uint32_t>(limit);
        }
    }
    return max_iteration_limit;
}

std::uint32_t highest_chosen_limit(double lead_in) {
    return round_limit_up(std::max(1e8, 16 * lead_in));
}

bool double_follows_whole_view(const Job& job) {
    const int power = job.program ? job.program->power : 2;
    const bool c_varies = job.program && job.program->c_varies;
    const double reach = job.longest_step() * (job.image.width + job.image.height);
    // Rounding, and the spread of c.
    const double added_each_step = 1e-15 + (c_varies ? reach : 0);
    const Complex<double> c = c_varies ? job.center : job.c;
    Complex<double> z = job.center;
    double radius = reach + 1e-15;  // Of a disc around z that holds all of the view's true orbits.
    Complex<double> mark{};
    double radius_at_mark = 0;
    for (std::uint32_t count = 0; count < usual_horizon && norm(z) < 16; ++count) {
        double stretch = power;
        for (int i = 1; i < power; ++i) stretch *= std::sqrt(norm(z)) + radius;
        radius = stretch * radius + added_each_step;
        if (radius > 1e-6) return false;
        z = power_step(z, c, power);
        // A disc that has come back inside an earlier one stays for ever.
        if (std::sqrt(norm(Complex<double>{z.re - mark.re, z.im - mark.im})) + radius <=
            radius_at_mark)
            return true;
        if (std::has_single_bit(count)) {
            mark = z;
            radius *= 1.125;  // Room for a later disc to fit inside this one.
            radius_at_mark = radius;
        }
    }
    return norm(z) < 16;
}

LimitChoice choose_limit(std::uint32_t least, double lead_in,
                         const std::function<Job(std::uint32_t limit)>& job_with_limit,
                         const std::atomic<bool>* cancel) {
    std::vector<LateEscape> late;
    std::uint32_t earliest = least;  // The lowest count of any point.
    std::uint32_t reached = least;   // The highest limit that has been tried...
    double lasting = 1;              // ...the share of the points that last so long...
    bool escaping = true;            // ...and whether many escaped since the limit before it.
    double horizon = 0;
    double allowed = hidden_share_allowed;
    std::uint32_t highest = highest_chosen_limit(lead_in);
    bool is_capped = false;
    while (lasting > 0 && reached < highest && (escaping || reached < horizon)) {
        const double wanted =
            escaping ? 4.0 * reached : std::min(16.0 * reached, std::ceil(horizon));
        const Job job =
            job_with_limit(static_cast<std::uint32_t>(std::min<double>(wanted, highest)));
        highest = std::max(highest, highest_chosen_limit(job.lead_in));
        is_capped = job.method() == Method::typed_perturbed;
        if (is_capped) highest = std::max(job.max_iter, highest_for_typed_deep);
        if (job.program && job.program->c_varies &&
            (job.program->settles || job.program->has_several_starts()))
            allowed = share_allowed_along_wide_edges;
        const double steps_while_solid =
            lasting < all_solid_share ? steps_while_partly_solid : steps_while_all_solid;
        Census census = census_within(escaping ? steps_while_escaping : steps_while_solid, job,
                                      lasting, cancel);
        if (!escaping && census.share_hidden_by(reached) > allowed)
            census = census_within(steps_while_escaping, job, lasting, cancel);

        for (const std::uint32_t count : census.counts()) {
            earliest = std::min(earliest, count);
            if (count >= reached && count < job.max_iter)
                late.push_back({count, census.share_each()});
        }
        escaping = census.share_hidden_by(reached) > allowed;
        lasting = census.share_lasting();
        reached = job.max_iter;
        if (escaping) horizon = 0;
        // A higher limit can bring a longer lead-in to light, which moves the horizon.
        const bool horizon_is_due = horizon == 0 || horizon < 16 * job.lead_in;
        if (!escaping && lasting > 0 && horizon_is_due) horizon = horizon_of(job, census);
    }
    const bool is_cut_short = is_capped && horizon > highest && lasting > all_solid_share;
    const double needed = steps_needed(late, earliest, lasting > 0, allowed);
    return {needed > 0 ? std::min(round_limit_up(needed), highest) : least,
            lasting == 0 || (!is_cut_short && (!escaping || late.empty())), reached};
}

}  // namespace juliascope
