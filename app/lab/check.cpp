#include "app/lab/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "app/lab/loaded_case.h"
#include "app/lab/rules.h"
#include "app/lab/short_launches.h"
#include "app/simulator/simulated_gpu.h"
#include "cuda/gpu_probes.h"
#include "render/base/stopwatch.h"
#include "render/engine/engine.h"
#include "render/formats/scene_file.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

// The time limit for every stage but a student's own code.
constexpr double patience_s = 120;

// Up to 15 runs, for as long as a tenth of a second allows.
Spread time_often(const std::function<double()>& time_once) {
    const Stopwatch stopwatch;
    std::vector<double> times_ms{time_once()};
    while (times_ms.size() < 15 && stopwatch.elapsed_ms() < 100) times_ms.push_back(time_once());
    return spread_of(times_ms);
}

// A case's picture is shown about 500 pixels across.
Size shown_size(Size size) {
    const int longer = std::max(size.width, size.height);
    return longer > 512 ? Size{512, 512 * size.height / size.width}
                        : Size{3 * size.width, 3 * size.height};
}

// An estimate for one thread a pixel, in which about a third of the lanes are at work.
double simulated_naive_ms(const Words32& counts) {
    const double steps =
        std::accumulate(counts.begin(), counts.end(), 0.0,
                        [](double sum, double count) { return sum + 3 + count / 2; });
    return 1000 * steps / simulator::steps_per_second;
}

class Checker {
public:
    Checker(ModuleRunner& gpu, const CheckOrder& order, const SetDeadline& set_deadline)
        : gpu_(gpu), order_(order), set_deadline_(set_deadline) {}

    CheckResult run() {
        be_patient();
        result_.gpu = gpu_.info().name;
        result_.is_simulated = gpu_.is_simulated();
        result_.grade = Grade::right;
        // Every answer is worked out before the student's code has had a chance to do harm.
        const std::vector<Case> cases = own_cases();
        const std::vector<Case> views = cases_of_view();
        for (const Case& one : cases) result_.cases.push_back(with_rivals(one));
        for (const Case& one : views) result_.views.push_back(with_rivals(one));

        std::size_t done = 0;
        const bool ended = survives([&] {
            for (; done < cases.size(); ++done) try_case(cases[done], result_.cases[done]);
            improve_hint();
            on_view_ = true;
            for (std::size_t i = 0; i < views.size(); ++i) try_case(views[i], result_.views[i]);
            fail_if(broken_rule(exercise_.rule, order_.compilation));
            if (exercise_.rule == Rule::good_traffic && result_.grade == Grade::right)
                check_traffic();
        });
        if (!ended) {
            result_.cases.resize(done);
            result_.views.clear();
        }
        if (simulator_ != nullptr) {
            result_.findings = simulator_->findings();
            if (result_.grade == Grade::right)
                std::erase_if(result_.findings, std::mem_fn(&simulator::Finding::may_be_harmless));
            result_.printed = simulator_->printed();
        }
        return result_;
    }

private:
    // Returns whether the work came to its end. If not, the result says why.
    bool survives(const std::function<void()>& work) {
        try {
            work();
            return true;
        } catch (const BadLaunch& error) {
            fail_if(error.what(), "");
        } catch (const simulator::Unsupported& error) {
            end_as(Grade::not_run,
                   fmt::format("the simulator does not have {}. A real GPU can check this kernel.",
                               error.what()));
        } catch (const simulator::TooSlow& error) {
            end_as(Grade::not_run, error.what());
            result_.hint =
                "A block needs at least 32 threads to fill a warp. `--time-limit` allows longer.";
            result_.only_on_view = on_view_;
        } catch (const simulator::Hang& hang) {
            stop_at(hang, Grade::timed_out);
            result_.hint = timed_out("").hint;
            result_.only_on_view = on_view_;
        } catch (const simulator::Crash& crash) {
            stop_at(crash, Grade::crashed);
        } catch (const WatchdogError&) {
            result_ = timed_out("the display's watchdog stopped the kernel.");
        } catch (const GpuError& error) {
            end_as(Grade::crashed, error.what());
            if (result_.problem.find("assert") == std::string::npos) {
                result_.hint =
                    "An index may be out of range. `juliascope lab check --simulate FILE` "
                    "names the thread and the line.";
            }
        }
        return false;
    }

    void end_as(Grade grade, const std::string& problem) {
        result_.grade = grade;
        result_.problem = problem;
        result_.hint.clear();
    }

    void stop_at(const simulator::Crash& crash, Grade grade) {
        end_as(grade,
               (crash.line > 0 ? fmt::format("on line {}, ", crash.line) : "") + crash.what());
        result_.line = crash.line;
    }

    std::vector<Case> own_cases() {
        const bool timed = order_.view.empty();
        if (simulator_ == nullptr)
            return cases_for(exercise_, timed, std::bind_front(&Checker::fitted_size, this));
        std::vector<Case> cases =
            cases_for(exercise_, timed, [](const Scene&, Size wanted, Precision) {
                return Size{wanted.width / 4, wanted.height / 4};
            });
        // Some grids are too small only for a picture of the full size.
        if (timed && exercise_.draws())
            cases.insert(std::ranges::find(cases, true, &Case::timed), shallow_large_case());
        return cases;
    }

    Size fitted_size(const Scene& scene, Size wanted, Precision precision) {
        if (simulator_ == nullptr && !gpu_.info().has_watchdog) return wanted;
        return size_for_watchdog(
            wanted, make_job(scene, wanted, precision, false).max_iter, [&](Size size) {
                if (simulator_ != nullptr)
                    return simulated_naive_ms(
                        picture_case("", scene, size, precision, *Engine::open_cpu()).expected);
                const Job job = make_job(scene, size, precision, false);
                // The first launch of a kernel also loads it.
                return std::min(time_built_in("naive", job), time_built_in("naive", job));
            });
    }

    double time_built_in(const char* kernel, const Job& job) {
        if (!probes_) probes_ = open_probes(gpu_.info().index);
        return probes_->time_kernel(job, {kernel, {}, 0}, counts_only, nullptr);
    }

    std::vector<Case> cases_of_view() {
        std::vector<Case> views;
        if (order_.view.empty()) return views;
        const Scene scene = read_scene_text(order_.view).scene;
        const FitSize fit = std::bind_front(&Checker::fitted_size, this);
        const std::unique_ptr<Device> device =
            simulator_ != nullptr ? Engine::open_cpu() : Engine::open_gpu(gpu_.info().index);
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
        result.is_half = one.is_half;
        result.differs_from_double = one.differs_from_double.value_or(-1);
        if (!one.timed || !exercise_.draws() || one.is_half || simulator_ != nullptr) return result;
        for (const char* kernel : {"naive", "tuned"}) {
            const auto time_once = [&] { return time_built_in(kernel, one.job); };
            time_once();  // The first launch also loads the kernel.
            result.rivals_ms[kernel] = time_often(time_once).median_ms;
        }
        return result;
    }

    void be_patient() const {
        // The simulator limits a kernel by steps and not by time, so a slow machine needs longer.
        const double seconds = patience_s + (simulator_ != nullptr ? 50 * order_.limit_s : 0);
        CheckResult late;
        late.is_simulated = gpu_.is_simulated();
        late.problem = fmt::format("the check itself was stopped after {:g} s.", seconds);
        set_deadline_(seconds, late);
    }

    [[nodiscard]] CheckResult timed_out(const std::string& how) const {
        CheckResult late;
        late.gpu = result_.gpu;
        late.grade = Grade::timed_out;
        late.only_on_view = on_view_;
        late.problem = (on_view_ ? "on this view, " : "") + how;
        if (on_view_) {
            late.hint = "It ended on smaller pictures. Try fewer iterations, or another view.";
            return late;
        }
        late.hint = fmt::format(
            "Does every loop end? {}Every thread of a block must reach each __syncthreads(), and "
            "only a few should print.",
            exercise_.draws() ? "Some points never escape, so their loop must stop at max_iter. "
                              : "");
        return late;
    }

    void stop_after_limit() const {
        if (simulator_ != nullptr) return be_patient();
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
        LoadedCase loaded(gpu_, exercise_, order_.compilation.in(one.precision, one.is_half), one,
                          std::bind_front(&Checker::on_launch, this));
        be_patient();
        return loaded;
    }

    void try_case(const Case& one, CaseResult& result) {
        LoadedCase loaded = load(one);
        // The small cases are enough to show a race.
        if (simulator_ != nullptr) simulator_->inspects = one.size.area() <= 1 << 16;
        const LoadedCase::Output output = loaded.run();
        result.dims = loaded.dims();
        result.mistakes = find_mistakes(exercise_.problem, one, output.values, output.stray);
        if (result.mistakes.any() && result_.grade == Grade::right) {
            evidence_.emplace(
                Evidence{exercise_.problem, one, loaded.dims(), output.values, result.mistakes,
                         simulator_ != nullptr ? simulator_->has_seen_race()
                                               : loaded.run().values != output.values});
            if (order_.wants_picture && order_.view.empty() && exercise_.draws())
                keep_picture(one, output.values, shown_size(one.size));
            const std::string& first = result.mistakes.first;
            fail_if(fmt::format("on {}, {}.", one.name,
                                first.empty() ? "it writes outside its output" : first),
                    hint_for(*evidence_));
        }
        if (!one.timed) return;

        result.is_measured = true;
        if (simulator_ != nullptr) {
            result.registers = order_.compilation.in(one.precision, one.is_half).registers;
            result.lane_use = simulator_->last_launch().lane_use;
        } else {
            result.time = time_often([&] { return loaded.time(); });
            result.registers = loaded.registers();
            result.occupancy = loaded.occupancy();
        }
        if (!output.warps.empty()) {
            fail_if(broken_tile_rule(output.warps, one.size.width));
            result.lane_use = lane_use_of(output.warps, one.expected);
        }
        if (order_.wants_picture && exercise_.draws() && result_.counts.empty())
            keep_picture(one, output.values, on_view_ ? order_.view_size : shown_size(one.size));
    }

    void check_traffic() {
        const simulator::Traffic traffic =
            traffic_of_transposing(order_.compilation, order_.limit_s);
        result_.cases.back().coalescing = traffic.coalescing;
        result_.cases.back().bank_ways = traffic.bank_ways;
        fail_if(broken_traffic_rule(traffic));
    }

    // Once every case has run, the hint can use whether the kernel is right in the other precision.
    void improve_hint() {
        if (!evidence_ || !exercise_.draws()) return;
        evidence_->right_in_other_precision =
            std::ranges::none_of(result_.cases, [&](const CaseResult& one) {
                return (one.precision != evidence_->one.precision ||
                        one.is_half != evidence_->one.is_half) &&
                       one.mistakes.any();
            });
        result_.hint = hint_for(*evidence_);
    }

    void keep_picture(const Case& one, Words32 counts, Size size) {
        result_.picture_size = size;
        result_.marks.clear();
        for (std::size_t i = 0; i < counts.size(); ++i) {
            result_.marks += static_cast<char>(counts[i] == one.expected[i] ? Mark::right
                                               : counts[i] == never_written ? Mark::unwritten
                                                                            : Mark::wrong);
            counts[i] = std::min(counts[i], one.job.max_iter);
        }
        result_.counts = enlarged({reinterpret_cast<const char*>(counts.data()), 4 * counts.size()},
                                  one.size, size);
        result_.marks = enlarged(result_.marks, one.size, size);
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
    simulator::SimulatedGpu* const simulator_ = dynamic_cast<simulator::SimulatedGpu*>(&gpu_);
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
