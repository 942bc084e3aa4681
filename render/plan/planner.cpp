#include "render/plan/planner.h"

#include <fmt/format.h>

#include <numbers>

#include "render/base/text.h"

namespace juliascope {
namespace {

// One scene at one size, in any precision. The jobs have their shortcuts on, so that the verdicts
// do not depend on that setting.
class Candidates {
public:
    Candidates(const Scene& scene, Size image, const Traits& traits, DeepPlanner& deep,
               const std::atomic<bool>* cancel)
        : scene_(scene), image_(image), traits_(traits), deep_(deep), cancel_(cancel) {}

    const Job& job(Precision precision) {
        std::optional<Job>& job = jobs_.at(static_cast<std::size_t>(precision));
        if (job) return *job;
        const std::shared_ptr<const DeepPlan> deep =
            precision == Precision::deep ? deep_.plan(scene_, image_, cancel_) : nullptr;
        const double lead_in = deep                       ? deep->center->lead_in
                               : traits_.can_be_perturbed ? growth().lead_in()
                                                          : 0;
        Scene scene = scene_;
        scene.max_iter = iteration_limit(scene, lead_in);
        job = make_job(scene, image_, precision, true, traits_);
        job->deep = deep;
        job->lead_in = lead_in;
        return *job;
    }

    // For float or double.
    Verdict verdict(Precision precision) {
        const Job rough = every_sample(precision);
        if (!pixels_are_distinct(rough)) return Verdict::fails;
        if (!traits_.can_be_perturbed) {
            return precision == Precision::float32
                       ? compare_precisions(rough, every_sample(Precision::float64), cancel_)
                       : compare_with_nudged_c(rough, cancel_);
        }
        const Verdict in_view = verdict_in_view(rough);
        return in_view == Verdict::holds ? verdict_around_zero(rough) : in_view;
    }

private:
    // On 4×4 points that are as far apart as the view's are when they come by 0.
    Verdict verdict_around_zero(const Job& rough) {
        constexpr Size points{4, 4};
        const double spacing = std::exp2(growth().log_radius_at_zero()) / rough.image.shorter();
        constexpr double degrees = 12;  // So that none lies on an axis.
        constexpr double angle = degrees * std::numbers::pi / 180;
        const auto moved = [&](Job job) {
            job.center = {};
            job.pixel = {spacing * std::cos(angle), spacing * std::sin(angle)};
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
        const bool roomy = growth().least_log_radius() - std::log2(rough.image.shorter()) >
                           -36 + std::log2(1 + norm(rough.c)) / 2;
        if (rough.precision == Precision::float32) {
            return roomy ? compare_precisions(rough, every_sample(Precision::float64), cancel_)
                         : Verdict::fails;
        }
        // Beside a small copy double loses digits at every return to 0, and deep loses none.
        if (growth().log_radius_at_zero() < -10) {
            const Job fine = every_sample(Precision::deep);
            return whole_counts_agree(rough, fine, cancel_)
                       ? compare_precisions(rough, fine, cancel_)
                       : Verdict::fails;
        }
        // What the nudge cannot settle, deep precision has still less time for.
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
                scene_, plain_job(scene_, image_, Precision::float64).radius_squared);
        return *growth_;
    }

    const Scene& scene_;
    Size image_;
    const Traits& traits_;
    DeepPlanner& deep_;
    const std::atomic<bool>* cancel_;
    std::optional<Growth> growth_;
    std::array<std::optional<Job>, precision_names.size()> jobs_;
};

std::string warning_about(const Job& job, Verdict verdict) {
    if (verdict == Verdict::fails) {
        return fmt::format(
            "This view is too fine for {}, so expect blocks, noise or wrong shapes. Choose auto.",
            name_of(job.precision));
    }
    if (verdict == Verdict::unknown) {
        return fmt::format(
            "Orbits here last too long to check that {} holds for {} steps, so what looks solid "
            "may not be. Choose auto, or lower the limit.",
            name_of(job.precision), with_commas(job.max_iter));
    }
    if (job.deep && (job.deep->center->cut_short || job.deep->zero->cut_short)) {
        return fmt::format(
            "This view needs a reference orbit of over {} steps, so higher counts are rough. Zoom "
            "out.",
            with_commas(max_orbit_steps));
    }
    return "";
}

}  // namespace

Plan Planner::plan(const Scene& scene, Size image, bool shortcuts,
                   const std::atomic<bool>* cancel) {
    Candidates candidates(scene, image, traits_, deep_, cancel);
    const auto plan_in = [&](Precision precision, Verdict verdict) {
        const Job& job = candidates.job(precision);
        return Plan{shortcuts ? job : job.without_shortcuts(), warning_about(job, verdict),
                    verdict};
    };
    for (const Precision precision : {Precision::float32, Precision::float64}) {
        if (scene.precision == precision) return plan_in(precision, candidates.verdict(precision));
        if (scene.precision == Precision::automatic &&
            candidates.verdict(precision) == Verdict::holds)
            return plan_in(precision, Verdict::holds);
    }
    return traits_.can_be_perturbed
               ? plan_in(Precision::deep, Verdict::holds)
               : plan_in(Precision::float64, candidates.verdict(Precision::float64));
}

Job make_job(const Scene& scene, Size image, Precision precision, bool shortcuts,
             const Traits& traits) {
    Job job = plain_job(scene, image, precision);
    job.degree = traits.degree;
    job.endless_c = traits.endless_c;
    job.can_batch =
        traits.escape_is_final != nullptr && traits.escape_is_final(job.c, job.radius_squared);
    job.symmetric = shortcuts && traits.even;
    if (shortcuts && traits.find_trap != nullptr)
        job.trap = traits.find_trap(job.c, job.radius_squared, job.max_iter, precision);
    return job;
}

Job plan_job(const Scene& scene, Size image, Precision precision, bool shortcuts,
             const std::atomic<bool>* cancel) {
    DeepPlanner deep;
    const Job job = Candidates(scene, image, quadratic_traits(), deep, cancel).job(precision);
    return shortcuts ? job : job.without_shortcuts();
}

}  // namespace juliascope
