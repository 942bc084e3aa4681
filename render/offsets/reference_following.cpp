// The half of reference_builder.h that follows one orbit, and links its rows to other orbits.
#include <fmt/format.h>

#include <utility>

#include "render/base/text.h"
#include "render/numbers/big_wide.h"
#include "render/offsets/orbit_watch.h"
#include "render/offsets/reference_builder.h"

namespace juliascope {
namespace {

constexpr std::size_t most_jumps = 4096;
constexpr std::size_t most_searches = 64;  // For further critical points.

// Pixels that are further apart than this lose nothing when a double holds their whole z.
constexpr double log_roomy_spacing = -26;

}  // namespace

void ReferenceBuilder::add_row(Orbit& orbit, ExactEvaluator& evaluator,
                               const OffsetProgram::Reference& reference) {
    TableValues& rows = orbit.rows;
    const std::size_t first = rows.digits.size();
    rows.resize(first + result_->columns);
    largest_exponent_ = 0;
    for (std::size_t i = first + offset_column::first_exact;
         const Exact column : reference.columns) {
        const WideReal value = wide_of(evaluator[column]);
        if (std::isfinite(value.digits))
            largest_exponent_ = std::max(largest_exponent_, value.exponent);
        rows.set(i++, value);
    }
    rows.digits[first + offset_column::least] =
        largest_exponent_ < 900 ? program_->least_offset : HUGE_VAL;
    orbit.links.push_back(0);

    throw_if_cancelled(cancel_);
    if (++steps_so_far_ <= most_rows_) return;
    throw TooDeep(fmt::format(
        "this view needs reference orbits of over {} steps, which would take too much memory. "
        "Zoom out, or give a lower iteration limit.",
        with_commas(most_rows_)));
}

// Leaves the stepper with the step's results, and the gauge with its measures.
void ReferenceBuilder::add_step(Orbit& orbit, const Place& place) {
    ExactEvaluator& stepper = *stepper_;
    set(stepper, program_->z, place.z);
    set(stepper, program_->prev, place.prev);
    stepper.run();
    const std::size_t first = orbit.rows.digits.size();
    add_row(orbit, stepper, program_->step);
    const std::complex<double> point = nearest_double(place.z);
    orbit.points.push_back(plain(point));

    // The row before has the distance to the nearest critical point.
    double log_reach = std::max(-20.0, place.z.log2() - (place.z.log2() > 64 ? 9 : 20));
    if (first > 0) {
        const std::size_t link = first - result_->columns + offset_column::link_z;
        const TableValues& rows = orbit.rows;
        const double gap = log2_size(joined({rows.digits[link], rows.exponents[link]},
                                            {rows.digits[link + 1], rows.exponents[link + 1]}));
        if (gap > -HUGE_VAL && !program_->traits.needs_prev)
            log_reach = std::min(log_reach, gap - 8);
    }
    gauge_->measure(&orbit.rows.digits[first], &orbit.rows.exponents[first], log_reach);
    orbit.steps.add(gauge_->linear());
}

// Takes a critical orbit's first step, which is not linear. Returns false if the orbit, as it was
// last followed, is long enough.
bool ReferenceBuilder::leave_critical_point(Orbit& orbit, Place& place) {
    Orbit fresh(orbit.first, program_->traits);
    add_step(fresh, place);
    const auto image = [&](double log_size, Complex<double> way, Wide c) {
        return gauge_->image({wide_of_size(log_size, way), {}, c});
    };
    const std::array<Complex<double>, 2> ways{{{0.8, 0.6}, {-0.6, 0.8}}};
    for (std::size_t i = 0; i < ways.size(); ++i) {
        const Wide c = c_tangents_.at(i);
        const Wide prev =
            program_->traits.needs_prev ? wide_of_size(orbit.log_reach, ways.at(i)) : Wide{};
        place.tangents.at(i) = {image(orbit.log_reach, ways.at(i), c), prev, c};
    }
    if (orbit.first_spacing < HUGE_VAL && !(place.spacing() < orbit.first_spacing - 8))
        return false;

    // Around a point of order n, digits are lost from about 2/n of the way to it.
    const double order = log2_size(image(-20, ways[0], {})) - log2_size(image(-21, ways[0], {}));
    fresh.share = order > 2.5 && order < 1e4 ? 4 / (order * order) : 1;
    // The rules keep their digits up to the third order of a function, and on one side of a jump.
    const bool is_hard = (!program_->is_tame && order > 3.5) ||
                         gauge_->has_jump_within(orbit.log_reach + log_pixels_across, -HUGE_VAL);
    result_->needs_spot_check |= is_hard && orbit.log_reach < default_log_reach;
    fresh.is_critical = true;
    fresh.log_reach = orbit.log_reach;
    fresh.first_spacing = std::isnan(place.spacing()) ? 0 : std::min(place.spacing(), 0.0);
    orbit = std::move(fresh);
    return true;
}

// Each round links the last row, which leads to `place`, and adds the row that leads on from there.
void ReferenceBuilder::follow(std::size_t number) {
    Orbit& orbit = orbits_[number];
    Place place = orbit.first;
    const FormulaTraits traits = program_->traits;
    OrbitWatch watch(assumed_.bits);
    double size = 0;
    const auto move_on = [&](bool is_linear) {
        const BigPoint next = get(*stepper_, program_->step.next);
        size = (*stepper_)[program_->step.size].to_double();
        if (!(size < job_.radius_squared / 2) && std::isfinite(job_.radius_squared))
            orbit.steps.forbid_up_to(orbit.steps.size() - 1);
        if (traits.converges && may_converge(place, next))
            orbit.steps.forbid_up_to(orbit.steps.size() - 1);
        place.prev = std::exchange(place.z, next);
        for (Offsets& tangent : place.tangents) {
            if (is_linear) skip_offsets(tangent, gauge_->linear().maps.data(), traits);
        }
        watch.take_step(gauge_->linear(), traits);
    };
    if (orbit.is_critical) {
        if (!leave_critical_point(orbit, place)) return;
        move_on(false);
    } else if (orbit.first_spacing = 0; orbit.links.empty()) {
        add_step(orbit, place);
        move_on(true);
    }
    // No pixel skips from the row that it has just changed to.
    orbit.steps.forbid_up_to(0);

    std::vector<std::pair<std::uint32_t, double>> reaches;
    std::vector<float> gaps;
    while (true) {
        const std::size_t row = orbit.links.size() - 1;
        const double spacing = place.spacing() - log_skew_;
        double gap = link_to_critical_point(orbit, row, place);
        gaps.push_back(static_cast<float>(gap));
        const bool is_tiny = !(spacing > log_roomy_spacing);
        result_->needs_spot_check |=
            is_tiny && !(place.z.log2() < 8) && !(size > job_.radius_squared) && !program_->is_tame;
        if (!is_finite(place.z)) break;
        // Where c varies, the next step adds its spacing again.
        const double renewed = std::max(spacing, log2_size(c_tangents_[0]) - log_skew_);
        needs_.bits = watch.bits_needed(renewed - std::max(0.0, place.z.log2()));
        needs_.grazes |=
            std::abs(size / job_.radius_squared - 1) < 0x1p-18 && spacing < log_roomy_spacing;
        if (needs_ != assumed_) return;
        const bool has_escaped = size > 2 * job_.radius_squared;
        const double log_reach = std::max(gap - log_pixels_across, spacing);
        if (log_reach < orbits_[orbit.links[row]].log_reach && !has_escaped &&
            (gap > -HUGE_VAL || orbit.links[row] != number))
            reaches.emplace_back(orbit.links[row], log_reach);
        // The orbit can end once it is within the view's radius of a critical point, since pixels
        // then lose no digits by being rebased to that point's orbit.
        const bool may_jump_first =
            is_tiny && orbit.links[row] == plain_zero_ && number != plain_zero_;
        if (has_escaped || (!(gap > spacing + log_pixels_across - 2) && !may_jump_first)) break;
        if (row > job_.max_iter) {
            result_->reaches_limit = true;
            break;
        }
        if (watch.has_settled(row, place.z, spacing)) {
            const auto lap = gaps.begin() + static_cast<std::ptrdiff_t>(watch.lap_start());
            cut(orbit,
                static_cast<std::size_t>(std::min_element(lap, gaps.end()) - gaps.begin()) + 1);
            orbit.has_settled = true;
            break;
        }

        add_step(orbit, place);
        if (is_tiny) {
            const double log_radius = log_pixels_across + 2;
            const LinearSteps& linear = gauge_->linear();
            const bool stays = (*stepper_)[program_->step.size].to_double() < job_.radius_squared;
            const bool is_singular = (stays && largest_exponent_ > 40) ||
                                     linear.z_gain(traits) < -8 ||
                                     linear.z_limit - result_->log_error < spacing + log_radius;
            result_->needs_spot_check |=
                gauge_->has_jump_within(spacing + log_radius,
                                        log2_size(c_tangents_[0]) + log_radius) ||
                (is_singular && !program_->is_tame);
            if (finds_critical_point(place, gap))
                gaps.back() = static_cast<float>(gap = link_to_critical_point(orbit, row, place));
            if (gap > spacing + log_pixels_across + 4 || may_jump_first)
                link_across_jump(orbit, row, place);
        }
        move_on(true);
    }
    orbit.steps.forbid_up_to(orbit.steps.size() - 1);
    for (const auto& [link, log_reach] : reaches) {
        if (!orbit.has_settled || link != number)
            orbits_[link].log_reach = std::min(orbits_[link].log_reach, log_reach);
    }
}

// A function such as sin has more critical points than any list of them. If the step that the gauge
// has measured is beside one that is not known yet, this adds an orbit for it.
bool ReferenceBuilder::finds_critical_point(const Place& place, double gap_to_known) {
    const bool is_flat = program_->has_links && gauge_->linear().z_gain(program_->traits) < -4 &&
                         gauge_->log_smooth_reach() < std::min(gap_to_known - 6, -10.0);
    if (!is_flat || searches_++ >= most_searches) return false;
    const std::optional<BigPoint> point = map_.critical_point_near(place.z);
    if (!point || !((*point - place.z).log2() < gap_to_known - 1)) return false;
    add_critical_orbit(*point);
    return true;
}

void ReferenceBuilder::add_critical_orbit(const BigPoint& point) {
    critical_orbits_.emplace_back(orbits_.size(), nearest_double(point));
    orbits_.emplace_back(Place{point, {}, {}}, program_->traits).is_critical = true;
}

// Links the row to the critical point that is nearest to `place`. Returns log₂ of its distance.
double ReferenceBuilder::link_to_critical_point(Orbit& orbit, std::size_t row, const Place& place) {
    std::size_t nearest = 0;
    double least = HUGE_VAL;
    const std::complex<double> z = nearest_double(place.z);
    const auto gap_to = [&](std::size_t number) {
        return (place.z - orbits_[number].first.z).log2();
    };
    for (const auto& [number, point] : critical_orbits_) {
        if (number == plain_zero_ && number > 0 && &orbit != &orbits_[number]) continue;
        const double distance = std::norm(z - point);
        const bool is_tie = std::max(distance, least) <= 0x1p-80 * std::norm(z);
        if (is_tie ? gap_to(number) < gap_to(nearest) : distance < least)
            std::tie(nearest, least) = std::pair{number, distance};
    }
    write_link(orbit, row, nearest, place);
    const double gap = gap_to(nearest);
    return program_->traits.needs_prev ? std::max(gap, place.prev.log2()) : gap;
}

// Where the formula jumps at an edge, the far side gets a reference orbit of its own, from the
// mirror image of `place` in that edge. A pixel is nearer to the image exactly when it is on the
// far side.
void ReferenceBuilder::link_across_jump(Orbit& orbit, std::size_t row, const Place& place) {
    const double spacing = place.spacing();
    const std::optional<Offsets> mirror = gauge_->across_jump(
        std::min(spacing + log_pixels_across + 16, -14.0), spacing - log_skew_ - 16);
    if (!mirror) return;
    if (++jumps_ > most_jumps) {
        throw TooDeep(fmt::format(
            "the formula jumps along over {} edges through this view, and each needs a reference "
            "orbit of its own. Move off the edge, or zoom out.",
            most_jumps));
    }
    orbits_.emplace_back(
        Place{place.z + big_point(mirror->z), place.prev + big_point(mirror->prev), place.tangents},
        program_->traits);
    write_link(orbit, row, orbits_.size() - 1, place);
}

void ReferenceBuilder::write_link(Orbit& orbit, std::size_t row, std::size_t to,
                                  const Place& place) const {
    orbit.links[row] = static_cast<std::uint32_t>(to);
    const Place& other = orbits_[to].first;
    const std::size_t first = row * result_->columns;
    const BigPoint gap = place.z - other.z;
    orbit.rows.set(first + offset_column::link_z, wide_of(gap.re));
    orbit.rows.set(first + offset_column::link_z + 1, wide_of(gap.im));
    double distance = gap.log2();
    if (program_->traits.needs_prev) {
        const BigPoint gap_prev = place.prev - other.prev;
        distance = std::max(distance, gap_prev.log2());
        orbit.rows.set(first + offset_column::link_prev, wide_of(gap_prev.re));
        orbit.rows.set(first + offset_column::link_prev + 1, wide_of(gap_prev.im));
    }
    // Only a step can follow a link.
    orbit.steps.limit_result(row, distance);
    // A pixel compares squares here, and they must not both underflow.
    double& least = orbit.rows.digits[first + offset_column::least];
    if (distance < -400) least = std::max(least, 0x1p-400);
}

// Whether a pixel near the reference may converge in the step that the gauge has measured.
bool ReferenceBuilder::may_converge(const Place& place, const BigPoint& next) const {
    const ParsedFormula& formula = map_.formula().parsed();
    const auto is_near = [&](const TrappingDisc<double>& disc) {
        return TrappingDisc<double>{disc.center, 4 * disc.radius_squared}.holds(
            plain(nearest_double(next)));
    };
    if (std::ranges::any_of(formula.cycle_discs, is_near)) return true;
    const bool repels = !program_->traits.needs_prev && gauge_->least_stretch() > 0x1p-10;
    const double length = std::min((next - place.z).log2(), (place.z - place.prev).log2());
    return length < std::log2(2 * formula.tolerance) && !(formula.must_contract && repels);
}

void ReferenceBuilder::cut(Orbit& orbit, std::size_t rows) const {
    orbit.rows.resize(rows * result_->columns);
    orbit.steps.cut_to(rows);
    orbit.points.resize(rows);
    orbit.links.resize(rows);
}

}  // namespace juliascope
