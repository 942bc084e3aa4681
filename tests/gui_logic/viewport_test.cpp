// The passes of a picture that stands still, and what follows them.
#include <set>

#include "tests/gui_logic/viewport_fixture.h"

namespace juliascope::test {
namespace {

using testing::ElementsAre;

TEST_F(ViewportTest, AQuickDeviceMakesTheExactPictureInOnePassAndThenRests) {
    frame();
    EXPECT_TRUE(shows_the_scene());
    frame();
    EXPECT_EQ(script.jobs.size(), 1);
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
    EXPECT_EQ(script.jobs.size(), 0);

    script.compiled = true;
    frames_until_exact();
    EXPECT_TRUE(shows_the_scene());
}

TEST_F(ViewportTest, TheCpuSketchesATypedColouringUntilItsKernelIsCompiled) {
    for (const char* span : {"3", "1e-30"}) {
        script.compiled = false;
        scene = scene_of({{"c", "i"}, {"center", "i"}, {"span", span}, {"shade", "min(|z|)"}});
        const FrameRequest request(scene, {}, picture_size);
        ASSERT_TRUE(eventually([&] {
            viewport.show(request, 1);
            return !viewport.newest().empty() && viewport.newest().view == scene.view;
        }));
        EXPECT_TRUE(viewport.compiling());
        EXPECT_TRUE(viewport.newest().surface.channels().has(Channel::reductions));
        script.compiled = true;
        frames_until_exact();
        EXPECT_TRUE(viewport.exact());
    }
}

TEST_F(ViewportTest, ASlowDeviceShowsEverFinerPicturesAndKeepsToItsSlices) {
    script.quick = false;
    script.picture_ms = 3200;
    std::vector<double> shown;
    while (!viewport.exact()) {
        ASSERT_LE(frame(), 12.001);
        if (layers().empty()) continue;
        const double cell = std::round(cell_of(layers().back()->job));
        if (shown.empty() || shown.back() != cell) shown.push_back(cell);
    }
    EXPECT_THAT(shown, ElementsAre(8, 5, 3, 1));
    EXPECT_TRUE(shows_the_scene());
}

TEST_F(ViewportTest, AnOldPictureCoversAPreviewOnlyIfEveryDigitOfCIsTheSame) {
    script.quick = false;
    script.picture_ms = 1600;
    for (const bool same : {true, false}) {
        frames_until_exact();
        pan();
        if (!same) scene.c.im = Decimal("0.6000000000000000000000000000001");
        for (int i = 0; i < 12; ++i) frame();
        EXPECT_NE(&viewport.newest(), &viewport.result());
        EXPECT_EQ(layers().back() == &viewport.result(), same);
    }
}

TEST_F(ViewportTest, AShortPassIsFinishedWhileTheViewMovesButALongOneIsDropped) {
    script.quick = false;
    for (const double picture_ms : {60.0, 6400.0}) {
        script.picture_ms = picture_ms;
        scene.view = panned(scene.view, {3, 0});
        do {
            whole_frame();
        } while (cell_of(script.jobs.back()) != 1 || viewport.exact());
        const View begun = scene.view;
        pan();
        frame();
        EXPECT_EQ(viewport.request().scene.view == begun, picture_ms == 60);
        frames_until_exact();
        EXPECT_TRUE(shows_the_scene());
    }
}

TEST_F(ViewportTest, APassThatTurnsOutSlowGivesWayToAPreview) {
    script.quick = false;
    frames_until_exact();
    script.picture_ms = 20'000;
    pan();
    for (int i = 0; i < 60; ++i) whole_frame();
    EXPECT_EQ(viewport.newest().view, scene.view);
    frames_until_exact();
    EXPECT_TRUE(shows_the_scene());
}

TEST_F(ViewportTest, OnlyAColouringThatNeedsAnotherChannelComputesAgain) {
    scene.colouring.base().source = Source::banded;
    frame();
    EXPECT_EQ(viewport.result().surface.channels(), counts_only);
    for (const Source mode : {Source::smooth, Source::distance, Source::banded}) {
        scene.colouring.base().source = mode;
        frame();
        EXPECT_TRUE(shows_the_scene());
    }
    EXPECT_EQ(script.jobs.size(), 2);
}

TEST_F(ViewportTest, LayersShareTheirOrbitsUntilOneNeedsSomethingNew) {
    const auto jobs_after = [&](const std::string& layers) {
        scene = scene_of({{"layers", layers}}, scene);
        frame();
        return script.jobs.size();
    };
    EXPECT_EQ(jobs_after("smooth; stripe; cross; shade=min(|z|)+arg(z); light"), 1);
    for (const char* layers :
         {"shade=sqrt(min(|z|))/smooth; light; cross mode=add; stripe", "log; cross",
          "smooth; stripe visible=off; shade=re(z)*distance; solid mask=near",
          "smooth; stripe; cross; shade=min(|z|)+arg(z); light"})
        EXPECT_EQ(jobs_after(layers), 1) << layers;
    EXPECT_EQ(jobs_after("shade=min(|z|) steps=5"), 2);
    EXPECT_EQ(jobs_after("shade=min(|z|) steps=5 mask=all"), 3);
    EXPECT_EQ(jobs_after("shade=min(|z|) steps=5; stripe"), 4);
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
    EXPECT_EQ(chain.failures().size(), 1);

    script.broken = true;
    pan();
    frame();
    EXPECT_TRUE(chain.exhausted());
    EXPECT_FALSE(viewport.exact() || viewport.working() || viewport.wants_frames());
    EXPECT_THAT(layers(), ElementsAre(&viewport.result()));
}

TEST_F(ViewportTest, ADeclinedViewGoesToTheNextDeviceAndTheNextViewToTheFirstAgain) {
    script.declines_formulas = true;
    scene.samples = 2;
    for (const std::string step : {"z^3+c", "z^2+c"}) {
        scene.formula.step = step;
        frames_until_exact();
        for (int i = 0; i < 20 && refiner.working(); ++i) whole_frame();
        EXPECT_TRUE(shows_the_scene());
        EXPECT_TRUE(refiner.layer().complete());
        EXPECT_EQ(viewport.declined(), step == "z^3+c" ? "it has no formulas." : "");
        EXPECT_EQ(viewport.device().link(), chain.working().at(step == "z^3+c" ? 1 : 0).get());
    }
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
        const std::size_t jobs = script.jobs.size();
        frame();
        EXPECT_EQ(script.jobs.size(), jobs);
        script.now_ms += 1.001;
        for (int i = 0; i < 20 && refiner.working(); ++i) frame();
        EXPECT_TRUE(refiner.layer().complete());
        EXPECT_EQ(refiner.due_in_ms(), std::nullopt);
    }
    scene.colouring.base().offset = 0.5;
    frame();
    EXPECT_TRUE(refiner.layer().empty());
}

TEST_F(ViewportTest, ADeviceThatReadsTheScreensMemoryPaintsEachColouringWithNoNewJob) {
    script.paints_counts = true;
    std::set<int> reds;
    for (const double offset : {0.0, 0.2, 0.4}) {
        scene.colouring.base().offset = offset;
        frame();
        ASSERT_TRUE(refiner.layer().complete());
        reds.insert(*static_cast<std::uint8_t*>(refiner.layer().surface.address(Channel::rgba)));
    }
    EXPECT_EQ(reds.size(), 3);
    EXPECT_EQ(script.jobs.size(), 1);
}

TEST_F(ViewportTest, ADeviceThatFailsDuringTheSamplesLosesNothing) {
    scene.samples = 2;
    frame();
    script.now_ms += rest_ms;
    script.broken = true;
    for (int i = 0; i < 20 && !refiner.layer().complete(); ++i, script.now_ms += 20) frame();
    EXPECT_EQ(chain.failures().size(), 1);
    EXPECT_TRUE(refiner.layer().complete());
    EXPECT_TRUE(shows_the_scene());
}

TEST_F(ViewportTest, AMovingViewKeepsItsLimitAndChoosesAgainAtRest) {
    scene = scene_of({{"c", "0.25001"}, {"span", "1"}});
    frames_until_exact();
    const std::uint32_t chosen = viewport.result().job.max_iter;
    EXPECT_GT(chosen, 1000);
    for (int i = 0; i < 3; ++i) {
        scene.view = panned(scene.view, {0.9, 0});
        whole_frame();
        EXPECT_GE(viewport.newest_job().max_iter, chosen - 100);
    }
    for (int i = 0; i < 100 && (viewport.wants_frames() || viewport.working()); ++i) whole_frame();
    EXPECT_TRUE(shows_the_scene());
    EXPECT_EQ(viewport.result().job.max_iter, 1000);
}

}  // namespace
}  // namespace juliascope::test
