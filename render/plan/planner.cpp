#include "render/plan/planner.h"
#include "render/plan/census.h"

#include <fmt/format.h>

#include <numbers>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/dynamics/analysis.h"
#include "render/dynamics/far_bounds.h"
#include "render/dynamics/growth.h"
#include "render/plan/jitter.h"
#include "render/plan/limit.h"
#include "render/plan/trace_rules.h"
#include "render/plan/two_floats.h"

namespace juliascope {
namespace {

Scene with_limit(Scene scene, std::uint32_t limit) {
    scene.fix_limit_at_any_depth(limit);
    return scene;
}

// One scene at one size, in any precision. The jobs have their shortcuts on, so that the verdicts
// do not depend on that setting.
class Candidates {
public:
    Candidates(const Scene& scene, Size image, DeepPlanner& deep, const std::atomic<bool>* cancel)
        : scene_(scene),
          image_(image),
          traits_(traits_of(scene)),
          power_(perturbed_power(scene.formula)),
          deep_(deep),
          cancel_(cancel) {}

    [[nodiscard]] bool is_power() const { return power_ > 0; }

    [[nodiscard]] Warnings warnings_of_analysis() const {
        return traits_.analysis ? traits_.analysis->warnings : Warnings();
    }

    // In float, Newton's method overflows beside every point that it throws far out. Those places
    // are too small for a test to find, and large enough to see.
    [[nodiscard]] bool may_choose(Precision precision) const {
        return traits_.escapes || precision != Precision::float32;
    }

    const Job& job(Precision precision) {
        std::optional<Job>& job = jobs_.at(static_cast<std::size_t>(precision));
        if (job) return *job;
        const std::shared_ptr<const DeepPlan> deep =
            is_deep(precision) ? deep_.plan(scene_, image_, cancel_) : nullptr;
        const double lead_in = deep ? deep->growth.lead_in : is_power() ? growth().lead_in() : 0;
        Scene scene = scene_;
        scene.max_iter = is_power() ? iteration_limit(scene, lead_in) : iteration_limit(scene);
        job = make_job(scene, image_, precision, true);
        job->deep = deep;
        job->lead_in = lead_in;
        if (deep || is_power())
            job->steady_origin = deep ? deep->growth.steady_origin : growth().steady_origin();
        return *job;
    }

    // For float or double.
    Verdict verdict(Precision precision) {
        const Verdict on_counts = verdict_on_counts(precision);
        if (on_counts != Verdict::holds || precision != Precision::float32 ||
            !scene_.colouring.channels().has(Channel::pattern))
            return on_counts;
        Job rough = every_sample(precision);
        Job fine = every_sample(Precision::float64);
        add_trace_rules(rough, scene_);
        fine.rules = rough.rules;
        fine.symmetric = rough.symmetric;
        return patterns_agree(rough, fine, cancel_) ? Verdict::holds : Verdict::fails;
    }

    Verdict verdict_on_deep_float() {
        return compare_precisions(every_sample(Precision::deep_float),
                                  every_sample(Precision::deep), cancel_);
    }

private:
    Verdict verdict_on_counts(Precision precision) {
        const Job rough = every_sample(precision);
        if (!pixels_are_distinct(rough)) return Verdict::fails;
        if (!is_power()) return verdict_for_any_formula(rough);
        if (scene_.formula.plane == Plane::parameter) return verdict_where_c_varies(rough);
        const Verdict in_view = verdict_in_view(rough);
        return in_view == Verdict::holds ? verdict_around_zero(rough) : in_view;
    }

    // For any formula but zⁿ + c. Float is compared with double only if double holds.
    Verdict verdict_for_any_formula(const Job& rough) {
        const Job in_double = every_sample(Precision::float64);
        if (!of_double_) {
            of_double_ = double_is_clearly_enough(in_double, traits_.jittered(), cancel_)
                             ? Verdict::holds
                             : verdict_against_typed_deep(in_double);
        }
        return rough.precision == Precision::float32 && of_double_ == Verdict::holds
                   ? compare_precisions(rough, in_double, cancel_)
                   : *of_double_;
    }

    // No test follows a pixel for long, so the references need not serve a high limit. If deep
    // precision is refused, double may still do.
    Verdict verdict_against_typed_deep(const Job& in_double) {
        if (in_double.shortest_step() < 0x1p-44 * std::sqrt(norm(in_double.center)))
            return Verdict::fails;
        try {
            if (in_double.max_iter <= deep_slow_steps) return strictly_against_deep(in_double);
            const Scene shorter = with_limit(scene_, deep_slow_steps);
            Candidates candidates(shorter, image_, deep_, cancel_);
            return candidates.strictly_against_deep(candidates.every_sample(Precision::float64));
        } catch (const TooDeep&) {
            return compare_with_jitter(in_double, traits_.jittered(), cancel_);
        }
    }

    // Rounding acts like a slightly different c. In the parameter plane that only shifts a pixel,
    // by too little to matter while pixels are over 2^-32 apart.
    Verdict verdict_where_c_varies(const Job& rough) {
        if (rough.precision == Precision::float32)
            return compare_precisions(rough, every_sample(Precision::float64), cancel_);
        if (rough.shortest_step() > 0x1p-32) return Verdict::holds;
        return strictly_against_deep(rough);
    }

    Verdict strictly_against_deep(const Job& rough) {
        const Job fine = every_sample(Precision::deep);
        return whole_counts_agree(rough, fine, cancel_) ? compare_precisions(rough, fine, cancel_)
                                                        : Verdict::fails;
    }

    // Tests 4×4 points around 0, as far apart as the view's pixels are when their orbits near 0.
    Verdict verdict_around_zero(const Job& rough) {
        constexpr Size points{4, 4};
        const double spacing = std::exp2(growth().log_radius_at_zero()) / rough.image.shorter();
        constexpr double degrees = 12;  // So that none lies on an axis.
        constexpr double angle = degrees * std::numbers::pi / 180;
        const auto moved = [&](Job job) {
            job.center = {};
            job.pixel = {spacing * std::cos(angle), spacing * std::sin(angle)};
            job.pixel_up = {-job.pixel.im, job.pixel.re};
            job.image = job.rect.size = points;
            job.lead_in = 0;
            return job;
        };
        const Job in_double = moved(job(Precision::float64));
        if (rough.precision == Precision::float32)
            return compare_fates(moved(rough), in_double, cancel_);
        // A small copy's cusp is too thin for a nudge to find.
        if (growth().log_radius_at_zero() > -6)
            return compare_fates_with_nudged_c(in_double, cancel_);
        Scene scene = scene_;
        scene.view = {{}, Decimal::shortest(points.width * spacing), degrees};
        scene.max_iter = std::min(rough.max_iter, deep_slow_steps);
        scene.auto_iter = false;
        Job in_deep = in_double;
        in_deep.precision = Precision::deep;
        in_deep.deep = DeepPlanner().plan(scene, points, cancel_);
        return compare_fates(in_double, in_deep, cancel_);
    }

    Verdict verdict_in_view(const Job& rough) {
        // Whether neighbours stay so far apart that only slow orbits could trouble double.
        const bool roomy = growth().least_log_radius() -
                               std::log2(rough.image.shorter() * scene_.view.shear.ratio) >
                           -36 + std::log2(1 + norm(rough.c)) / 2;
        if (rough.precision == Precision::float32) {
            return roomy ? compare_precisions(rough, every_sample(Precision::float64), cancel_)
                         : Verdict::fails;
        }
        // Beside a small copy double loses digits at every return to 0, and deep loses none.
        if (growth().log_radius_at_zero() < -10) return strictly_against_deep(rough);
        // Deep checks only a failed nudge. Its tests are shorter, so cannot settle an `unknown`.
        const Verdict nudged = roomy ? compare_with_nudged_c(rough, cancel_) : Verdict::fails;
        return nudged != Verdict::fails
                   ? nudged
                   : compare_precisions(rough, every_sample(Precision::deep), cancel_);
    }

    Job every_sample(Precision precision) {
        return job(precision).every_sample(scene_.view, scene_.samples);
    }

    const Growth& growth() {
        if (!growth_)
            growth_ = growth_in_double(
                scene_, power_, plain_job(scene_, image_, Precision::float64).radius_squared);
        return *growth_;
    }

    const Scene& scene_;
    Size image_;
    Traits traits_;
    int power_;
    DeepPlanner& deep_;
    const std::atomic<bool>* cancel_;
    std::optional<Growth> growth_;
    std::optional<Verdict> of_double_;
    std::array<std::optional<Job>, precision_names.size()> jobs_;
};

// Nothing escapes during a deep view's lead-in. If the lead-in outlasts the scene's limit, this
// gives a higher limit to start from, so the reference orbit is not remade for each limit tried.
std::optional<std::uint32_t> limit_past_lead_in(Scene scene, Size image, DeepPlanner& deep,
                                                const std::atomic<bool>* cancel) {
    const bool may_be_deep = scene.precision == Precision::automatic || is_deep(scene.precision);
    if (scene.auto_iter || !may_be_deep || scene.view.span.magnitude() > -16 ||
        perturbed_power(scene.formula) == 0)
        return std::nullopt;
    scene.auto_iter = true;
    const double lead_in = deep.plan(scene, image, cancel)->growth.lead_in;
    return lead_in > scene.max_iter ? std::optional(round_limit_up(2 * lead_in)) : std::nullopt;
}

Warnings warnings_about(const Job& job, Verdict verdict) {
    Warnings warnings;
    if (job.program && job.program->ignores_c) {
        warnings.add(
            "From this first z, every c has the same orbit, so the picture is flat. Set the start "
            "to a critical point of the formula.");
    }
    if (verdict == Verdict::fails) {
        warnings.add(fmt::format(
            "This view is too fine for {}, so expect blocks, noise or wrong shapes. Choose auto.",
            name_of(job.precision)));
    }
    if (verdict == Verdict::unknown) {
        warnings.add(fmt::format(
            "Orbits here last too long to check that {} holds for {} steps, so what looks solid "
            "may not be. Choose auto, or lower the limit.",
            name_of(job.precision), with_commas(job.max_iter)));
    }
    return warnings;
}

// In the parameter plane, c is any point of the view, or of a preview's cells that overhang it.
ParameterSizes parameter_sizes(const Job& job) {
    const double k = std::sqrt(norm(job.k));
    if (!job.program || !job.program->c_varies)
        return {std::sqrt(norm(job.c)), std::sqrt(norm(job.c)), k};
    if (job.program->projects) return {0, HUGE_VAL, k};
    const double reach = job.longest_step() * (job.image.width + job.image.height + 16);
    return {0, std::sqrt(norm(job.center)) + reach, k};
}

}  // namespace

Scene Plan::with_its_limit(Scene scene) const {
    if (raised_limit) return with_limit(scene, job.max_iter);
    scene.chooses_limit = false;
    return scene;
}

Plan Planner::plan(const Scene& scene, Size image, bool shortcuts,
                   const std::atomic<bool>* cancel) {
    limit_on_trial_ = 0;
    Plan plan = scene.chooses_limit ? plan_with_chosen_limit(scene, image, cancel)
                                    : plan_with_given_limit(scene, image, cancel);
    limit_on_trial_ = 0;
    if (!shortcuts) plan.job = plan.job.without_shortcuts();
    return plan;
}

std::string Planner::activity() const {
    if (std::string of_orbit = deep_.activity(); !of_orbit.empty()) return of_orbit;
    const std::uint32_t limit = limit_on_trial_;
    return limit > 0 ? fmt::format("trying {} iterations", with_commas(limit)) : "";
}

// Whether a precision holds depends on the limit. So limits are tried in double or deep precision,
// and again if the chosen one turns out to need deep.
Plan Planner::plan_with_chosen_limit(const Scene& scene, Size image,
                                     const std::atomic<bool>* cancel) {
    const bool lasts_in_double =
        scene.view.span.magnitude() < -9 && perturbed_power(scene.formula) > 0 &&
        double_follows_whole_view(make_job(scene, image, Precision::float64, false));
    const auto precision_for_trials = [&](const Plan& plan) {
        const bool may_be_finer = scene.precision == Precision::automatic && !plan.job.deep;
        if (plan.job.precision == Precision::deep_2float) return Precision::deep;
        return may_be_finer || lasts_in_double ? Precision::float64 : plan.job.precision;
    };
    const auto plan_raised_to = [&](std::uint32_t limit) {
        Plan raised = plan_with_given_limit(with_limit(scene, limit), image, cancel);
        raised.raised_limit = true;
        return raised;
    };
    const std::optional<std::uint32_t> for_depth =
        lasts_in_double ? std::nullopt : limit_past_lead_in(scene, image, deep_, cancel);
    Plan plan =
        for_depth ? plan_raised_to(*for_depth) : plan_with_given_limit(scene, image, cancel);
    LimitChoice choice;
    for (Precision tried = Precision::automatic;
         tried != Precision::deep && tried != precision_for_trials(plan);) {
        tried = precision_for_trials(plan);
        choice = choose_limit(
            plan.job.max_iter, plan.job.lead_in,
            [&](std::uint32_t limit) {
                limit_on_trial_ = limit;
                const Scene trial = with_limit(scene, limit);
                return Candidates(trial, image, deep_, cancel).job(tried);
            },
            cancel);
        if (choice.limit == plan.job.max_iter) break;
        plan = plan_raised_to(choice.limit);
    }
    if (!choice.enough) {
        plan.warnings.add(fmt::format(
            "Points here still escape at the highest limit tried, {} steps, so some of what looks "
            "solid is not.{}",
            with_commas(choice.highest_tried),
            choice.highest_tried < max_iteration_limit ? " Set a higher limit." : ""));
    }
    return plan;
}

Plan Planner::plan_with_given_limit(const Scene& scene, Size image,
                                    const std::atomic<bool>* cancel) {
    Candidates candidates(scene, image, deep_, cancel);
    const auto plan_in = [&](Precision precision, Verdict verdict) {
        Job job = candidates.job(precision);
        Warnings warnings = warnings_about(job, verdict);
        warnings.add(candidates.warnings_of_analysis());
        // Most looks colour the inside, and a view that has none needs no warning about that.
        const Warnings of_inside = add_trace_rules(job, scene);
        if (!of_inside.empty() && Census(job, 1024, cancel).share_lasting() > 0)
            warnings.add(of_inside);
        return Plan{job, warnings, verdict};
    };

    for (const Precision precision : {Precision::float32, Precision::float64}) {
        if (scene.precision == precision) return plan_in(precision, candidates.verdict(precision));
        if (scene.precision == Precision::automatic && candidates.may_choose(precision) &&
            candidates.verdict(precision) == Verdict::holds)
            return plan_in(precision, Verdict::holds);
    }
    if (candidates.is_power() && scene.precision == Precision::deep_float)
        return plan_in(scene.precision, candidates.verdict_on_deep_float());
    if (candidates.is_power() && scene.precision == Precision::deep_2float) {
        const bool holds = two_floats_are_exact(candidates.job(Precision::deep), scene, cancel);
        return plan_in(scene.precision, holds ? Verdict::holds : Verdict::fails);
    }
    Plan plan = plan_in(Precision::deep, Verdict::holds);
    if (scene.precision > Precision::deep) {
        plan.warnings.add(fmt::format("Only z^n + c has {}, so this is in deep precision.",
                                      name_of(scene.precision)));
    }
    return plan;
}

Job make_job(const Scene& scene, Size image, Precision precision, bool shortcuts) {
    const Traits traits = traits_of(scene);
    if (!traits.refusal().empty()) throw InputError(traits.refusal());
    Job job = plain_job(scene, image, precision);
    job.program = traits.program;
    job.is_power = perturbed_power(scene.formula) > 0;
    if (!job.is_power) job.critical_points.clear();
    for (const std::complex<double> seed :
         job.is_power ? decltype(traits.seeds())() : traits.seeds())
        job.critical_points.push_back(plain(seed));
    if (traits.analysis) job.attractors = traits.analysis->attractors;
    job.radius_squared = traits.radius_squared(scene, job.radius_squared);

    // The degree must not change with the view, or colours would jump.
    const ParameterSizes sizes = parameter_sizes(job);
    const bool c_varies = job.program && job.program->c_varies;
    job.degree = traits.degree(c_varies ? ParameterSizes{0, 1e9, sizes.k} : sizes);
    job.can_batch = traits.escape_is_final && traits.escape_is_final(sizes, job.radius_squared);
    job.symmetric = shortcuts && traits.symmetric;
    job.finds_repeats = shortcuts && job.program;
    if (shortcuts && traits.find_traps) {
        const Precision of_z =
            job.method() == Method::typed_perturbed ? Precision::float64 : precision;
        for (const TrappingDisc<double>& trap :
             traits.find_traps(job.c, job.radius_squared, job.max_iter, of_z))
            (job.trap.exists() ? job.more_traps.emplace_back() : job.trap) = trap;
    }
    return job;
}

Job plan_job(const Scene& scene, Size image, Precision precision, bool shortcuts,
             const std::atomic<bool>* cancel) {
    DeepPlanner deep;
    Candidates candidates(scene, image, deep, cancel);
    if (precision > Precision::deep && !candidates.is_power())
        throw InputError(fmt::format("Only z^n + c has {}. Choose deep.", name_of(precision)));
    Job job = candidates.job(precision);
    add_trace_rules(job, scene);
    return shortcuts ? job : job.without_shortcuts();
}

}  // namespace juliascope
