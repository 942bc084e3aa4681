#include "render/offsets/reference_builder.h"

#include <numeric>
#include <utility>

namespace juliascope {
namespace {

constexpr double most_table_bytes = 0x1p31;

// Far out, a pixel leaves its reference as soon as a double can hold its own z. It then takes the
// skips of OffsetTable::far_maps.
constexpr double far_norm = 0x1p128;
constexpr double share_far_out = 0x1p-24;

std::vector<Exact> all_of(const OffsetProgram::Reference& reference) {
    std::vector<Exact> outputs = reference.columns;
    outputs.insert(outputs.end(), {reference.next.re, reference.next.im, reference.size});
    return outputs;
}

}  // namespace

ReferenceBuilder::ReferenceBuilder(const Scene& scene, const Job& job, ReferenceNeeds needs,
                                   std::atomic<std::uint32_t>& steps_so_far,
                                   const std::atomic<bool>* cancel)
    : scene_(scene),
      job_(job),
      assumed_(needs),
      needs_(needs),
      steps_so_far_(steps_so_far),
      cancel_(cancel),
      map_(scene, needs.bits),
      result_(std::make_shared<OffsetReferences>()),
      log_skew_(std::log2(scene.view.shear.ratio)) {
    find_critical_points();
    prepare_steps();
}

void ReferenceBuilder::find_critical_points() {
    const ExactFormula& formula = map_.formula();
    const auto add = [&](const BigPoint& point) {
        const auto known = std::ranges::find_if(critical_points_, [&](const BigPoint& other) {
            return (other - point).log2() <
                   std::max(point.log2() - 32, -0.25 * static_cast<double>(assumed_.bits));
        });
        return known == critical_points_.end() ? critical_points_.emplace_back(point) : *known;
    };
    for (std::size_t i = 0; i < formula.start_count(); ++i) {
        map_.start(BigPoint::of(scene_.view.center, assumed_.bits), i);
        if (!is_finite(map_.c())) {
            throw TooDeep(
                "the projection takes the middle of this view to infinity, so deep precision has "
                "no reference for c. Move the centre a little.");
        }
        starts_.push_back(formula.is_critical(i) && is_finite(map_.z()) ? add(map_.z()) : map_.z());
    }
    for (const std::complex<double> guess : formula.guesses_at_all(map_.c())) {
        throw_if_cancelled(cancel_);
        if (const std::optional<BigPoint> point = map_.critical_point_near(big_point(guess)))
            add(*point);
    }

    // A pixel needs somewhere to go when its reference ends. And a function such as z exp(z) can
    // take it far nearer to a fixed point at 0 than the reference is.
    map_.put({});
    map_.step();
    const bool may_fall_to_zero = map_.z().is_zero() && has_exponential(formula.parsed().step);
    if (critical_points_.empty() ||
        (may_fall_to_zero && std::ranges::none_of(critical_points_, &BigPoint::is_zero))) {
        plain_zero_ = critical_points_.size();
        critical_points_.emplace_back();
    }
}

void ReferenceBuilder::prepare_steps() {
    const ExactFormula& formula = map_.formula();
    const BigPoint c = map_.c();
    OffsetProgram::Shape shape{.radius_squared = job_.radius_squared, .grazes = assumed_.grazes};
    for (const BigPoint& point : critical_points_)
        shape.critical_points.push_back(plain(nearest_double(point)));
    const bool is_wide = job_.program->projects || job_.rules.span_exponent > c.log2() - 48;
    for (std::size_t i = 0; is_wide && i < formula.start_count(); ++i) {
        shape.moves_starts |=
            formula.is_critical(i) &&
            formula.guess_at(i, c) != formula.guess_at(i, c + big_point(std::complex(0.1, 0.07)));
    }
    result_->program = program_ = std::make_shared<OffsetProgram>(formula, *job_.program, shape);
    result_->needs_spot_check = program_->start_may_jump;
    result_->c = plain(nearest_double(c));
    result_->columns = static_cast<std::uint32_t>(
        offset_column::first_exact +
        std::max(program_->start.columns.size(), program_->step.columns.size()));
    const std::size_t row_bytes = result_->columns * (sizeof(double) + sizeof(int)) +
                                  maps_a_skip(program_->traits) * sizeof(LinearMap) + 48;
    most_rows_ = static_cast<std::size_t>(most_table_bytes / 2) / row_bytes;

    std::vector<Exact> outputs = all_of(program_->step);
    outputs.insert(outputs.end(), program_->exact_headings.begin(), program_->exact_headings.end());
    ExactEvaluator& stepper = stepper_.emplace(program_->exact, outputs, assumed_.bits);
    set(stepper, program_->c, c);
    stepper.prepare();

    // A step in double reads only the digits. So most_exponent is 1023 there and 1023 × 2¹⁴ in wide
    // numbers, and least_step is near the bottom of either range.
    TableValues& headings = result_->headings;
    headings.digits = {BitLayout<double>::bias, 0x1p-904};
    headings.exponents = {14, -(1 << 26)};
    headings.resize(offset_heading::first_critical_row + critical_points_.size() +
                    program_->asymptotic_starts.size());
    for (const Exact heading : program_->exact_headings) headings.add(wide_of(stepper[heading]));
    for (const double heading : program_->plain_headings) headings.add(heading);
    result_->log_error = std::max(-36 - log_skew_, -48.0);
    gauge_.emplace(*program_, headings, result_->log_error);
}

std::shared_ptr<OffsetReferences> ReferenceBuilder::build() {
    for (const BigPoint& point : critical_points_) add_critical_orbit(point);
    for (std::size_t i = 0; i < starts_.size(); ++i) add_start(i);

    // An orbit that comes near a critical point may need that one's orbit to be longer.
    constexpr int most_rounds = 4;
    const std::size_t known = critical_points_.size();
    for (int round = 0; round < most_rounds; ++round) {
        for (std::size_t i = round == 0 ? known : 0; i < orbits_.size(); ++i) {
            Orbit& orbit = orbits_[i];
            const bool is_new = orbit.first_spacing == HUGE_VAL;
            if (is_new || (orbit.is_critical && round < most_rounds - 1)) follow(i);
            if (needs_ != assumed_) return nullptr;
        }
    }
    return table();
}

void ReferenceBuilder::add_start(std::size_t number) {
    const OffsetProgram& program = *program_;
    ExactEvaluator evaluator(program.exact, all_of(program.start), assumed_.bits);
    set(evaluator, program.z, BigPoint::of(scene_.view.center, assumed_.bits));
    set(evaluator, program.c, map_.c());
    set(evaluator, program.critical_start, starts_[number]);
    mpfr_set_ui(evaluator[program.start_number].get(), number, MPFR_RNDN);
    evaluator.prepare();
    evaluator.run();
    Orbit& orbit =
        orbits_.emplace_back(Place{get(evaluator, program.start.next), {}, {}}, program.traits);
    add_row(orbit, evaluator, program.start);
    orbit.steps.add({});
    orbit.points.push_back({HUGE_VAL, 0});

    const TableValues& headings = result_->headings;
    TableEvaluator<WideReal> probe(program.start_probe, headings.digits.data(),
                                   headings.exponents.data());
    probe.go_to(orbit.rows.digits.data(), orbit.rows.exponents.data());
    const TraceRules& rules = job_.rules;
    for (std::size_t i = 0; const Complex<double> way : {rules.span, rules.span_up}) {
        const auto [re, im] = parts_of(widened(way, rules.span_exponent - log_pixels_across));
        std::array<WideReal, 4> first;
        probe.run(std::array{re, im}, first.data());
        c_tangents_.at(i) = joined(first[2], first[3]);
        orbit.first.tangents.at(i) = {joined(first[0], first[1]), {}, c_tangents_.at(i)};
        ++i;
    }
}

std::shared_ptr<OffsetReferences> ReferenceBuilder::table() {
    OffsetReferences& table = *result_;
    const std::size_t columns = table.columns;
    const std::size_t starts = starts_.size();
    const std::size_t known = critical_points_.size();

    // The starts' orbits come first, so that the rows of the centre are in the order of its counts.
    std::vector<std::size_t> order(orbits_.size());
    std::iota(order.begin(), order.end(), 0);
    // NOLINTNEXTLINE(modernize-use-ranges): Clang 14 cannot compile std::ranges::rotate.
    std::rotate(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(known), order.end());
    std::vector<std::size_t> first_rows(orbits_.size());
    std::size_t rows = starts;
    for (const std::size_t i : order)
        first_rows[i] = std::exchange(rows, rows + orbits_[i].links.size());
    for (std::size_t i = 0; i < known; ++i)
        table.headings.set(offset_heading::first_critical_row + i,
                           static_cast<double>(first_rows[i]));

    for (std::size_t place = offset_heading::first_critical_row + known;
         const std::size_t start : program_->asymptotic_starts) {
        const bool has_steps = orbits_[known + start].links.size() > 1;
        table.headings.set(place++,
                           has_steps ? static_cast<double>(first_rows[known + start] + 1) : 0);
    }

    const TableValues& first = orbits_[0].rows;
    table.far_maps = gauge_->far_maps(first.digits.data(), first.exponents.data());
    table.far_row = table.far_maps.empty() ? 0 : static_cast<std::uint32_t>(first_rows[0]);

    table.rows.resize(rows * columns);
    table.points.resize(starts, {HUGE_VAL, 0});
    table.skips_end.resize(starts);
    for (const std::size_t i : order) {
        Orbit& orbit = orbits_[i];
        orbit.steps.add_skips_to(table, cancel_);
        const std::size_t length = orbit.links.size();
        for (std::size_t row = 0; row < length; ++row) {
            double* own = &orbit.rows.digits[row * columns];
            own[offset_column::link_row] = static_cast<double>(first_rows[orbit.links[row]]);
            if (row + 1 == length) break;
            const bool is_far = table.far_row > 0 && !(norm(orbit.points[row + 1]) < far_norm);
            own[offset_column::share] = is_far ? share_far_out : orbits_[orbit.links[row]].share;
            const std::uint32_t* ends = &table.skips_end[first_rows[i] + row];
            if (ends[0] < ends[1])
                own[offset_column::skip_below] = shifted(2, table.skips[ends[0]].z_limit);
        }
        const auto copy = [&](std::size_t count, std::size_t to) {
            std::copy_n(orbit.rows.digits.begin(), count * columns,
                        &table.rows.digits[to * columns]);
            std::copy_n(orbit.rows.exponents.begin(), count * columns,
                        &table.rows.exponents[to * columns]);
        };
        copy(length, first_rows[i]);
        if (i >= known && i < known + starts) {
            orbit.rows.digits[offset_column::first_row] = static_cast<double>(first_rows[i] + 1);
            copy(1, i - known);
        }
        table.points.insert(table.points.end(), orbit.points.begin(), orbit.points.end());
        if (orbit.has_settled)
            table.settled_rows.push_back(static_cast<std::uint32_t>(first_rows[i] + length - 1));
        orbit.rows = {};
        orbit.steps = RowSteps(program_->traits);
    }
    return result_;
}

}  // namespace juliascope
