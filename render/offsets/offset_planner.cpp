#include "render/offsets/offset_planner.h"

#include <fmt/format.h>

#include "render/dynamics/traits.h"
#include "render/offsets/opening_skip.h"
#include "render/offsets/reference_builder.h"
#include "render/offsets/spot_check.h"
#include "render/orbit/offset_orbit.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

// A view that is wider than this has no lead-in, in any precision.
constexpr double log_widest_with_lead_in = -44;

std::size_t start_count(const Job& job) {
    return std::max<std::size_t>(1, job.program->families.size());
}

// Follows one pixel at the edge of the view, whose offset stands for the view's size; see growth.h.
ViewGrowth growth_at(Offsets point, std::uint32_t start, const OffsetReferences& references,
                     const Job& job, const std::atomic<bool>* cancel) {
    const OffsetTable table = references.table();
    InterpretedOffsets steps(*references.program, Observer::counter, table);
    OffsetOrbit<false> orbit{};
    orbit.offsets[0] = point;
    orbit.row = start;
    orbit.start(steps);
    const auto log_radius = [&] {
        return std::max(log2_size(orbit.offsets[0].z), log2_size(orbit.offsets[0].c));
    };

    // So that colours do not jump where the lead-in sets in, the size to grow to rises gradually.
    const double to_grow = 2 * std::max(0.0, log_widest_with_lead_in - log2_size(point.z));
    const double log_grown = std::min(log_radius() + to_grow, -2.0);
    SteadyOrigin steady(log_grown - log_radius());
    ViewGrowth growth;
    for (double lead_in = 0, highest = log_radius(); highest < log_grown;) {
        throw_if_cancelled(cancel);
        const bool has_ended = !(orbit.size < job.radius_squared) || orbit.gap < settled_gap;
        if (has_ended) growth.lead_in = lead_in;
        growth.settles = std::ranges::count(references.settled_rows, orbit.row) > 0;
        if (has_ended || growth.settles || orbit.count >= job.max_iter) break;
        lead_in += 1 - std::exp2(log_radius() - log_grown);
        orbit.run(steps, 1);
        steady.step(log_grown - log_radius());
        if (log_radius() <= highest) continue;
        highest = std::isnan(log_radius()) ? HUGE_VAL : log_radius();
        growth.lead_in = lead_in;
    }
    growth.steady_origin = steady.origin();
    return growth;
}

// With several starts, the last orbit to end gives a pixel its count.
ViewGrowth growth_of(const OffsetReferences& references, const Job& job,
                     const std::atomic<bool>* cancel) {
    const TraceRules& view = job.rules;
    const Wide corner =
        widened(sum(times(view.span, 0.8), times(view.span_up, 0.6)), view.span_exponent);
    std::optional<ViewGrowth> latest;
    for (std::uint32_t start = 0; start < start_count(job); ++start) {
        const ViewGrowth own = growth_at({corner, {}, {}}, start, references, job, cancel);
        if (!latest ||
            std::pair(!own.settles, own.lead_in) > std::pair(!latest->settles, latest->lead_in))
            latest = own;
    }
    return latest.value_or(ViewGrowth());
}

}  // namespace

std::shared_ptr<const OffsetReferences> OffsetPlanner::references_for(
    const Scene& scene, const std::atomic<bool>* cancel) {
    Scene own;
    own.formula = scene.formula;
    if (scene.formula.plane == Plane::dynamic) own.c = scene.c;
    own.k = scene.k;
    own.view = scene.view;
    own.escape_radius = scene.escape_radius;
    own.tolerance = scene.tolerance;
    own.max_iter = last_scene_.max_iter;
    const std::uint32_t limit = iteration_limit(scene);
    // Orbits that ended by themselves are the same for any higher limit.
    if (last_ && own == last_scene_ &&
        (limit == own.max_iter || (limit > own.max_iter && !last_->reaches_limit)))
        return last_;
    last_.reset();
    own.max_iter = limit;

    const Traits traits = traits_of(own);
    Job job = plain_job(own, {1, 1}, Precision::deep);
    job.program = traits.program;
    job.radius_squared = traits.radius_squared(own, job.radius_squared);
    ReferenceNeeds needs{128 + static_cast<long>(std::max(0.0, -log_shortest_span(scene.view)))};
    const long most_bits = 256 * needs.bits;
    std::shared_ptr<OffsetReferences> references;
    try {
        while (!references) {
            steps_so_far_ = 0;
            ReferenceBuilder builder(own, job, needs, steps_so_far_, cancel);
            references = builder.build();
            needs = builder.needs();
            if (needs.bits > most_bits) {
                throw TooDeep(
                    fmt::format("the formula squeezes this view so much that it needs over {} "
                                "bits. Zoom out, or move it.",
                                most_bits));
            }
        }
        // It reaches the corners of a picture that is several times as wide as it is high.
        const int log_reach = static_cast<int>(std::ceil(log_longest_span(scene.view) + 1));
        for (std::uint32_t start = 0; start < start_count(job); ++start) {
            references->openings.push_back(opening_skip(
                *references, start, log_reach, references->log_error + 2, job.radius_squared));
        }
        references->growth = growth_of(*references, job, cancel);
        if (references->needs_spot_check &&
            !passes_spot_check(*references, own, job, needs.bits, cancel)) {
            throw TooDeep(
                "this view lies on a pole, a cut or a flat spot of the formula, where deep "
                "precision "
                "loses its digits. Move off it, or zoom out.");
        }
    } catch (const std::exception&) {
        steps_so_far_ = 0;
        throw;
    }
    steps_so_far_ = 0;
    last_scene_ = own;
    return last_ = references;
}

}  // namespace juliascope
