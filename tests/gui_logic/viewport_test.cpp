// The viewport and its refiner, with a clock that only the test and its device move.
#include <gmock/gmock.h>

#include <set>

#include "app/gui/viewport/refiner.h"
#include "render/scene/view.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using testing::ElementsAre;

struct Script {
    double now_ms = 0;
    double picture_ms = 1;  // For all the pixels of a picture.
    bool quick = true;
    bool broken = false;
    bool compiled = true;
    bool paints_counts = false;
    std::vector<int> cells;  // The stride of each job that was started.
    int histograms = 0;
};

constexpr Size picture_size{48, 32};

// A job takes its share of the picture's time, and shows its rows only at the end.
class ScriptedDevice final : public FakeGpu<> {
public:
    explicit ScriptedDevice(Script& script) : script_(script) {}

    bool ready_for(const Job& /*job*/, Channels /*channels*/,
                   const ComputeSettings& /*settings*/) override {
        return script_.compiled;
    }
    void start(const Job& job, const ComputeSettings& settings) override {
        Device::start(job, settings);
        script_.cells.push_back(job.stride.width);
        left_ms_ = cost_ms();
    }
    Timing advance(const Surface& out, Progress& progress, double ms) override {
        if (std::exchange(script_.broken, false)) throw DeviceError("it broke.");
        const double spent_ms = std::min(ms, left_ms_);
        script_.now_ms += spent_ms;
        left_ms_ -= spent_ms;
        if (left_ms_ == 0) FakeGpu::advance(out, progress, ms);
        return {cost_ms()};
    }
    Histogram histogram(const Job& job, const Surface& results) override {
        if (script_.broken) throw DeviceError("it broke.");
        ++script_.histograms;
        return Device::histogram(job, results);
    }
    [[nodiscard]] bool paints_from_screen_memory() const override { return script_.paints_counts; }
    bool surely_quick(const Job& /*job*/, const ComputeSettings& /*settings*/) override {
        return script_.quick;
    }

private:
    [[nodiscard]] double cost_ms() const {
        return script_.picture_ms * static_cast<double>(task.job.size().area()) /
               static_cast<double>(picture_size.area());
    }

    Script& script_;
    double left_ms_ = 0;
};

class ViewportTest : public testing::Test {
protected:
    // Planning is done by a real thread, in no time by this clock.
    void frame() {
        const FrameRequest request(scene, {}, picture_size);
        ASSERT_TRUE(eventually([&] {
            viewport.show(request, 0, true);
            return !viewport.planning() || viewport.request() != request;
        }));
        viewport.show(request, 12);
        refiner.update(scene.colouring, scene.samples, 12);
    }
    void frames_until_exact() {
        for (int i = 0; i < 1000 && (i == 0 || !viewport.exact()); ++i) frame();
    }
    void pan() { scene.view = panned(scene.view, {0.1, 0}); }
    testing::AssertionResult shows_the_scene() {
        if (!viewport.exact()) return testing::AssertionFailure() << "it is not exact";
        return same_results(viewport.result().surface,
                            reference(Planner().plan(scene, picture_size, false).job));
    }

    Script script;
    Scene scene = scene_of({{"max-iter", "100"}});
    DeviceChain::Link link{"it", [this] { return std::make_unique<ScriptedDevice>(script); }};
    DeviceChain chain{{link, link}};
    Viewport viewport{{chain, allocate_on_host, [] {}, [this] { return script.now_ms; }}};
    Refiner refiner{viewport};
};

TEST_F(ViewportTest, AQuickDeviceMakesTheExactPictureInOnePassAndThenRests) {
    frame();
    EXPECT_TRUE(shows_the_scene());
    frame();
    EXPECT_THAT(script.cells, ElementsAre(1));
    EXPECT_FALSE(viewport.working());
}

TEST_F(ViewportTest, TheCpuSketchesAFormulaUntilItsKernelIsCompiled) {
    script.compiled = false;
    scene.formula.step = "z^3+c";
    FrameRequest request(scene, {}, picture_size);
    request.settings.threads = 1;
    ASSERT_TRUE(eventually([&] {
        viewport.show(request, 1);
        return !viewport.newest().empty();
    }));
    EXPECT_TRUE(viewport.compiling() && viewport.wants_frames() && !viewport.exact());
    EXPECT_TRUE(same_results(viewport.newest().surface, reference(viewport.newest().job)));
    EXPECT_THAT(script.cells, ElementsAre());

    script.compiled = true;
    frames_until_exact();
    EXPECT_TRUE(shows_the_scene());
}

TEST_F(ViewportTest, ASlowDeviceShowsCoarseThenMediumThenExactAndKeepsToItsSlices) {
    script.quick = false;
    script.picture_ms = 640;
    std::vector<int> shown;
    while (!viewport.exact()) {
        const double before_ms = script.now_ms;
        frame();
        ASSERT_LE(script.now_ms - before_ms, 12.001);
        const int cell = viewport.layers().back()->job.stride.width;
        if (shown.empty() || shown.back() != cell) shown.push_back(cell);
    }
    EXPECT_THAT(shown, ElementsAre(8, 3, 1));
    EXPECT_TRUE(shows_the_scene());
}

TEST_F(ViewportTest, AnOldPictureCoversAPreviewOnlyIfEveryDigitOfCIsTheSame) {
    script.quick = false;
    for (const bool same : {true, false}) {
        script.picture_ms = 1;
        frames_until_exact();
        script.picture_ms = 6400;
        pan();
        if (!same) scene.c.im = Decimal("0.6000000000000000000000000000001");
        for (int i = 0; i < 12; ++i) frame();
        EXPECT_EQ(viewport.layers().back() == &viewport.result(), same);
    }
}

TEST_F(ViewportTest, AShortPassIsFinishedWhileTheViewMovesButALongOneIsDropped) {
    script.quick = false;
    for (const double picture_ms : {60.0, 6400.0}) {
        script.picture_ms = picture_ms;
        pan();
        do {
            frame();
        } while (script.cells.back() != 1);
        const View begun = scene.view;
        pan();
        frame();
        EXPECT_EQ(viewport.request().scene.view == begun, picture_ms == 60);
        frames_until_exact();
        EXPECT_TRUE(shows_the_scene());
    }
}

TEST_F(ViewportTest, OnlyAColouringThatNeedsAnotherChannelComputesAgain) {
    scene.colouring.mode = ColourMode::banded;
    frame();
    EXPECT_EQ(viewport.result().surface.channels(), counts_only);
    for (const ColourMode mode : {ColourMode::smooth, ColourMode::distance, ColourMode::banded}) {
        scene.colouring.mode = mode;
        frame();
        EXPECT_TRUE(shows_the_scene());
    }
    EXPECT_EQ(script.cells.size(), 2);
}

TEST_F(ViewportTest, AHistogramIsMadeOnlyWhenItIsAskedForAndOnceAPicture) {
    frame();
    EXPECT_EQ(script.histograms, 0);
    for (int picture = 1; picture <= 2; ++picture, pan(), frame()) {
        viewport.tally();
        viewport.tally();
        EXPECT_EQ(script.histograms, picture);
        const Job& job = viewport.result().job;
        EXPECT_EQ(viewport.histogram(), histogram_of(job, reference(job)));
    }
}

TEST_F(ViewportTest, AFailingDeviceIsReplacedAndTheLastPictureOutlastsThemAll) {
    script.broken = true;
    frames_until_exact();
    EXPECT_TRUE(shows_the_scene());
    EXPECT_EQ(chain.state().link, 1);

    script.broken = true;
    pan();
    frame();
    EXPECT_TRUE(chain.exhausted());
    EXPECT_FALSE(viewport.exact() || viewport.working() || viewport.wants_frames());
    EXPECT_THAT(viewport.layers(), ElementsAre(&viewport.result()));
}

TEST_F(ViewportTest, TheLastDeviceMayFailInAHistogramWhilePassesRemain) {
    script.quick = false;
    script.picture_ms = 640;
    frame();
    script.broken = true;
    viewport.tally();
    EXPECT_TRUE(chain.exhausted());
    EXPECT_FALSE(viewport.wants_frames() || viewport.working());
}

TEST_F(ViewportTest, SamplesComeSoonAfterAQuickPictureAndLaterAfterASlowOne) {
    scene.samples = 3;
    for (const auto& [picture_ms, wait_ms] : {std::pair{1.0, 30.0}, {10.0, rest_ms}}) {
        script.picture_ms = picture_ms;
        pan();
        frame();
        EXPECT_TRUE(refiner.layer().empty());
        EXPECT_NEAR(refiner.due_in_ms().value_or(-1), wait_ms, 1e-6);
        script.now_ms += wait_ms - 1;
        const std::size_t jobs = script.cells.size();
        frame();
        EXPECT_EQ(script.cells.size(), jobs);
        script.now_ms += 1.001;
        for (int i = 0; i < 20 && refiner.working(); ++i) frame();
        EXPECT_TRUE(refiner.layer().complete());
        EXPECT_EQ(refiner.due_in_ms(), std::nullopt);
    }
    scene.colouring.offset = 0.5;
    frame();
    EXPECT_TRUE(refiner.layer().empty());
}

TEST_F(ViewportTest, ADeviceThatReadsTheScreensMemoryPaintsEachColouringWithNoNewJob) {
    script.paints_counts = true;
    std::set<int> reds;
    for (const double offset : {0.0, 0.2, 0.4}) {
        scene.colouring.offset = offset;
        frame();
        ASSERT_TRUE(refiner.layer().complete());
        reds.insert(*static_cast<std::uint8_t*>(refiner.layer().surface.address(Channel::rgba)));
    }
    EXPECT_EQ(reds.size(), 3);
    EXPECT_EQ(script.cells.size(), 1);
}

TEST_F(ViewportTest, ADeviceThatFailsDuringTheSamplesLosesNothing) {
    scene.samples = 2;
    frame();
    script.now_ms += rest_ms;
    script.broken = true;
    for (int i = 0; i < 20 && !refiner.layer().complete(); ++i, script.now_ms += 20) frame();
    EXPECT_EQ(chain.state().link, 1);
    EXPECT_TRUE(refiner.layer().complete());
    EXPECT_TRUE(shows_the_scene());
}

}  // namespace
}  // namespace juliascope::test
