#include "app/lab/check.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/lab/loaded_case.h"
#include "app/lab/rules.h"
#include "app/lab/short_launches.h"
#include "cuda/gpu_probes.h"
#include "render/base/stopwatch.h"
#include "render/engine/engine.h"
#include "render/formats/scene_file.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

// For all that is not a student's kernel.
constexpr double patience_s = 120;

// Up to 15 runs, for as long as a tenth of a second allows.
Spread time_often(const std::function<double()>& time_once) {
    const Stopwatch stopwatch;
    std::vector<double> times_ms{time_once()};
    while (times_ms.size() < 15 && stopwatch.elapsed_ms() < 100) times_ms.push_back(time_once());
    return spread_of(times_ms);
}

class Checker {
public:
    Checker(ModuleRunner& gpu, const CheckOrder& order, const SetDeadline& set_deadline)
        : gpu_(gpu), order_(order), set_deadline_(set_deadline) {}

    CheckResult run() {
        be_patient();
        result_.gpu = gpu_.info().name;
        result_.grade = Grade::right;
        // Every answer is worked out before the student's code has had a chance to do harm.
        const FitSize fit = std::bind_front(&Checker::fitted_size, this);
        const std::vector<Case> cases = cases_for(exercise_, order_.view.empty(), fit);
        const std::vector<Case> views = cases_of_view(fit);
        for (const Case& one : cases) result_.cases.push_back(with_rivals(one));
        for (const Case& one : views) result_.views.push_back(with_rivals(one));

        std::size_t done = 0;
        try {
            for (; done < cases.size(); ++done) try_case(cases[done], result_.cases[done]);
            improve_hint();
            on_view_ = true;
            for (std::size_t i = 0; i < views.size(); ++i) try_case(views[i], result_.views[i]);
            fail_if(broken_rule(exercise_.rule, order_.compilation));
            return result_;
        } catch (const BadLaunch& error) {
            fail_if(error.what(), "");
        } catch (const WatchdogError&) {
            return timed_out("the display's watchdog stopped the kernel.");
        } catch (const GpuError& error) {
            result_.grade = Grade::crashed;
            result_.problem = error.what();
            result_.hint =
                result_.problem.find("assert") != std::string::npos
                    ? ""
                    : "An index may be out of range. `compute-sanitizer juliascope lab check FILE` "
                      "names the line.";
        }
        result_.cases.resize(done);
        result_.views.clear();
        return result_;
    }

private:
    Size fitted_size(const Scene& scene, Size wanted, Precision precision) {
        if (!gpu_.info().has_watchdog) return wanted;
        return size_for_watchdog(
            wanted, make_job(scene, wanted, precision, false).max_iter, [&](Size size) {
                const Job job = make_job(scene, size, precision, false);
                // The first launch of a kernel also loads it.
                return std::min(time_built_in("naive", job), time_built_in("naive", job));
            });
    }

    double time_built_in(const char* kernel, const Job& job) {
        if (!probes_) probes_ = open_probes(gpu_.info().index);
        return probes_->time_kernel(job, {kernel, {}, 0}, counts_only, nullptr);
    }

    std::vector<Case> cases_of_view(const FitSize& fit) {
        std::vector<Case> views;
        if (order_.view.empty()) return views;
        const Scene scene = read_scene_text(order_.view).scene;
        const std::unique_ptr<Gpu> device = Engine::open_gpu(gpu_.info().index);
        for (const Precision precision : order_.view_precisions) {
            views.push_back(
                timed_picture_case("this view", scene, order_.view_size, precision, *device, fit));
        }
        return views;
    }

    CaseResult with_rivals(const Case& one) {
        CaseResult result;
        result.name = one.name;
        result.size = one.size;
        result.precision = one.precision;
        result.share = one.share;
        if (!one.timed || !exercise_.draws()) return result;
        for (const char* kernel : {"naive", "tuned"}) {
            const auto time_once = [&] { return time_built_in(kernel, one.job); };
            time_once();  // This also loads it.
            result.rivals_ms[kernel] = time_often(time_once).median_ms;
        }
        return result;
    }

    void be_patient() const {
        CheckResult late;
        late.problem = fmt::format("the check itself was stopped after {:g} s.", patience_s);
        set_deadline_(patience_s, late);
    }

    [[nodiscard]] CheckResult timed_out(const std::string& how) const {
        CheckResult late;
        late.gpu = result_.gpu;
        late.grade = Grade::timed_out;
        late.only_on_view = on_view_;
        late.problem = (on_view_ ? "on this view, " : "") + how;
        late.hint = on_view_
                        ? "It ended on smaller pictures. Try fewer iterations, or another view."
                        : "Does every loop end? Some points never escape, so their loop must stop "
                          "at max_iter. Every thread of a block must reach each __syncthreads(), "
                          "and only a few should print.";
        return late;
    }

    void stop_after_limit() const {
        set_deadline_(order_.limit_s, timed_out(fmt::format("the kernel was stopped after {:g} s.",
                                                            order_.limit_s)));
    }

    void on_launch(bool running) const {
        if (!running) return be_patient();
        if (!gpu_.info().has_watchdog || order_.limit_is_chosen) return stop_after_limit();
        set_deadline_(watchdog_limit_s,
                      timed_out(fmt::format(
                          "the kernel was stopped after {:g} s, since this GPU drives a display.",
                          watchdog_limit_s)));
    }

    // Loading runs the file's launch(), which may never end either.
    LoadedCase load(const Case& one) {
        stop_after_limit();
        LoadedCase loaded(gpu_, exercise_, order_.compilation.in(one.precision), one,
                          std::bind_front(&Checker::on_launch, this));
        be_patient();
        return loaded;
    }

    void try_case(const Case& one, CaseResult& result) {
        LoadedCase loaded = load(one);
        const LoadedCase::Output output = loaded.run();
        result.dims = loaded.dims();
        result.mistakes = find_mistakes(exercise_.problem, one, output.values, output.stray);
        if (result.mistakes.any() && result_.grade == Grade::right) {
            evidence_.emplace(Evidence{exercise_.problem, one, loaded.dims(), output.values,
                                       result.mistakes, loaded.run().values != output.values});
            const std::string& first = result.mistakes.first;
            fail_if(fmt::format("on {}, {}.", one.name,
                                first.empty() ? "it writes outside its output" : first),
                    hint_for(*evidence_));
        }
        if (!one.timed) return;

        result.time = time_often([&] { return loaded.time(); });
        result.registers = loaded.registers();
        result.occupancy = loaded.occupancy();
        if (!output.warps.empty()) {
            fail_if(broken_tile_rule(output.warps, one.size.width));
            result.lane_use = lane_use_of(output.warps, one.expected);
        }
        if (order_.wants_picture && &result == result_.views.data())
            keep_picture(one, output.values);
    }

    // Only now is it known how the other precision has fared.
    void improve_hint() {
        if (!evidence_ || !exercise_.draws()) return;
        evidence_->right_in_other_precision =
            std::ranges::none_of(result_.cases, [&](const CaseResult& one) {
                return one.precision != evidence_->one.precision && one.mistakes.any();
            });
        result_.hint = hint_for(*evidence_);
    }

    void keep_picture(const Case& one, Words32 counts) {
        for (std::size_t i = 0; i < counts.size(); ++i) {
            result_.marks += static_cast<char>(counts[i] == one.expected[i] ? Mark::right
                                               : counts[i] == never_written ? Mark::unwritten
                                                                            : Mark::wrong);
            counts[i] = std::min(counts[i], one.job.max_iter);
        }
        result_.counts = enlarged({reinterpret_cast<const char*>(counts.data()), 4 * counts.size()},
                                  one.size, order_.view_size);
        result_.marks = enlarged(result_.marks, one.size, order_.view_size);
    }

    // The first failure is the one that is explained.
    void fail_if(const std::string& problem, const std::string& hint) {
        if (problem.empty() || result_.grade != Grade::right) return;
        result_.grade = Grade::wrong;
        result_.problem = problem;
        result_.hint = hint;
    }
    void fail_if(const std::string& broken) {
        if (!broken.empty()) fail_if("the results are right, but " + broken, "");
    }

    ModuleRunner& gpu_;
    const CheckOrder& order_;
    const SetDeadline& set_deadline_;
    const Exercise& exercise_ = exercise_named(order_.compilation.exercise);
    std::unique_ptr<GpuProbes> probes_;
    std::optional<Evidence> evidence_;  // Of the first case that had mistakes.
    bool on_view_ = false;
    CheckResult result_;
};

}  // namespace

CheckResult check_here(ModuleRunner& gpu, const CheckOrder& order,
                       const SetDeadline& set_deadline) {
    return Checker(gpu, order, set_deadline).run();
}

}  // namespace juliascope
