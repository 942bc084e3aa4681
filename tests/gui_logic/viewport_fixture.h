// A viewport and its refiner, with a clock that only the test and its device move.
#pragma once

#include <gmock/gmock.h>

#include "app/gui/viewport/refiner.h"
#include "render/scene/view.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace juliascope::test {

struct Script {
    double now_ms = 0;
    double picture_ms = 1;    // For all the pixels of a picture.
    double double_ratio = 1;  // Work in double takes so many times as long.
    bool quick = true;
    bool paused = false;
    bool broken = false;
    bool compiled = true;
    bool paints_counts = false;
    bool declines_formulas = false;  // Only the first device does.
    std::vector<Job> jobs;           // All that were started.
    int histograms = 0;
};

constexpr Size picture_size{48, 32};
constexpr double frame_ms = 16;

// The screen's pixels from one of the job's to the next.
inline double cell_of(const Job& job) {
    return 1.0 * picture_size.shorter() / job.image.shorter();
}

struct ScriptedPacing final : Pacing {
    explicit ScriptedPacing(Script& to_follow) : script(to_follow) {}

    bool ready_for(const Job& /*job*/, Channels /*channels*/,
                   const ComputeSettings& /*settings*/) override {
        return script.compiled;
    }
    bool surely_quick(const Job& /*job*/, const ComputeSettings& /*settings*/) override {
        return script.quick;
    }

    Script& script;
};

struct ScriptedPainter final : ForwardingPainter {
    ScriptedPainter(Painter& inner, Script& to_follow)
        : ForwardingPainter(inner, inner.samples_at_a_time({})), script(to_follow) {}

    Histogram histogram(const Job& job, const Surface& results) override {
        if (script.broken) throw DeviceError("it broke.");
        ++script.histograms;
        return histogram_of(job, results);
    }
    [[nodiscard]] bool paints_from_screen_memory() const override { return script.paints_counts; }

    Script& script;
};

// A job takes its share of the picture's time, and shows its rows only at the end.
class ScriptedDevice final : public FakeGpu<> {
public:
    ScriptedDevice(Script& script, bool first) : script_(script), first_(first) {}

    [[nodiscard]] std::string why_declines(const Job& job) const override {
        return first_ && script_.declines_formulas && job.program ? "it has no formulas." : "";
    }
    void start(const Job& job, const ComputeSettings& settings) override {
        Device::start(job, settings);
        script_.jobs.push_back(job);
        left_ms_ = cost_ms();
    }
    Timing advance(const Surface& out, Progress& progress, double ms) override {
        if (script_.paused) return {};
        if (std::exchange(script_.broken, false)) throw DeviceError("it broke.");
        const double spent_ms = std::min(ms, left_ms_);
        script_.now_ms += spent_ms;
        left_ms_ -= spent_ms;
        if (left_ms_ == 0) FakeGpu::advance(out, progress, ms);
        return {cost_ms()};
    }
    Painter& painter() override { return painter_; }
    Pacing& pacing() override { return pacing_; }

private:
    [[nodiscard]] double cost_ms() const {
        const bool in_double = arithmetic_of(task.job.precision) == Precision::float64;
        return script_.picture_ms * (in_double ? script_.double_ratio : 1) * task.job.size().width *
               task.job.rows_to_compute() / static_cast<double>(picture_size.area());
    }

    Script& script_;
    bool first_;
    ScriptedPainter painter_{FakeGpu::painter(), script_};
    ScriptedPacing pacing_{script_};
    double left_ms_ = 0;
};

class ViewportTest : public testing::Test {
protected:
    // Planning is done by a real thread, in no time by this clock. Returns the time that the
    // viewport's work took.
    double frame() {
        const FrameRequest request(scene, {}, picture_size);
        const double before_ms = script.now_ms;
        script.paused = true;
        EXPECT_TRUE(eventually([&] {
            viewport.show(request, wait_for_plan_ms);
            return !viewport.planning() || viewport.request() != request;
        }));
        script.paused = false;
        viewport.show(request, 12);
        refiner.update(scene.colouring, scene.samples, 12);
        return script.now_ms - before_ms;
    }
    // With the wait for the screen.
    void whole_frame() {
        const double spent_ms = frame();
        script.now_ms += frame_ms - spent_ms;
    }
    void frames_until_exact() {
        for (int i = 0; i < 3000 && (i == 0 || !viewport.exact()); ++i) whole_frame();
    }
    [[nodiscard]] std::vector<const Layer*> layers() const {
        return viewport.layers(scene.view, picture_size);
    }
    void pan() { scene.view = panned(scene.view, {0.1, 0}); }
    testing::AssertionResult shows_the_scene() {
        if (!viewport.exact()) return testing::AssertionFailure() << "it is not exact";
        return same_results(viewport.result().surface,
                            reference(Planner().plan(scene, picture_size, false).job));
    }

    // In real time. After that a pass starts from a stand-in, if there is one, though frame()
    // still returns only when the plan has come.
    double wait_for_plan_ms = 60'000;
    Script script;
    Scene scene = scene_of({{"max-iter", "100"}});
    DeviceChain chain{{{"it", [this] { return std::make_unique<ScriptedDevice>(script, true); }},
                       {"it", [this] { return std::make_unique<ScriptedDevice>(script, false); }}}};
    Viewport viewport{{chain, allocate_on_host, [] {}, [this] { return script.now_ms; }}};
    Refiner refiner{viewport};
};

}  // namespace juliascope::test
