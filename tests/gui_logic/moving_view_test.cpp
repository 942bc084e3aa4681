// What a slow device shows while the view moves, and just after.
#include <map>

#include "app/bench/trial.h"
#include "render/formats/presets.h"
#include "tests/gui_logic/viewport_fixture.h"
#include "tests/support/hard_views.h"

namespace juliascope::test {
namespace {

class MovingView : public ViewportTest {
protected:
    void SetUp() override { script.quick = false; }

    void zoom_for(int frames, double factor, Offset fixed = {}) {
        for (int i = 0; i < frames; ++i) {
            scene.view = zoomed(scene.view, factor, fixed);
            whole_frame();
        }
    }
    [[nodiscard]] long jobs_in(Precision precision) const {
        return std::ranges::count(script.jobs, precision, &Job::precision);
    }
    static Scene fork_at(const std::string& span) {
        return scene_of({{"c", "i"}, {"center", "i"}, {"span", span}, {"auto-iter", "on"}});
    }
};

// Previews of the whole view in 50 ms each would have a grain of 4.9 when new.
TEST_F(MovingView, AZoomIsMetByPassesOfWhatItWillStillShow) {
    script.picture_ms = 1200;
    pan();
    frames_until_exact();
    zoom_for(60, 0.985, {0.3, -0.2});
    for (int i = 0; i < 120; ++i) {
        zoom_for(1, 0.985, {0.3, -0.2});
        ASSERT_LT(grain_of(*layers().front(), scene.view, picture_size), 4);
    }
    const Job& last = script.jobs.back();
    EXPECT_LT(last.size().area(), last.image.area() * 3 / 4);
    EXPECT_GT(last.rect.x, last.image.width - last.rect.x - last.size().width);
    EXPECT_GT(last.rect.y, last.image.height - last.rect.y - last.size().height);
}

TEST_F(MovingView, AZoomOutKeepsEarlierDetailOnTopOfTheWiderPictures) {
    script.picture_ms = 800;
    pan();
    frames_until_exact();
    zoom_for(50, 1.02);
    const std::vector<const Layer*> shown = layers();
    ASSERT_GE(shown.size(), 3);
    EXPECT_EQ(shown.back(), &viewport.result());
    EXPECT_TRUE(std::ranges::is_sorted(shown, std::greater(), [&](const Layer* layer) {
        return std::round(grain_of(*layer, scene.view, picture_size));
    }));
}

TEST_F(MovingView, AtRestOnlyOnePreviewKeepsItsMemory) {
    script.picture_ms = 800;
    pan();
    frames_until_exact();
    zoom_for(50, 1.02);
    std::vector<std::weak_ptr<Memory>> previews;
    for (const Layer* layer : layers()) {
        if (layer != &viewport.result()) previews.emplace_back(layer->surface.memory());
    }
    ASSERT_GE(previews.size(), 2);
    frames_until_exact();
    EXPECT_TRUE(shows_the_scene());
    EXPECT_LE(std::ranges::count(previews, false, &std::weak_ptr<Memory>::expired), 1);
}

// Sharing a new buffer with CUDA for each gesture would be slow, and would free nothing at rest.
TEST_F(MovingView, AtRestAPreviewKeepsMemoryThatADeviceHoldsToo) {
    script.picture_ms = 800;
    pan();
    frames_until_exact();
    zoom_for(50, 1.02);
    std::map<const Layer*, std::shared_ptr<Memory>> held;
    for (int i = 0; i < 3000 && !viewport.exact(); ++i) {
        for (const Layer* layer : layers()) held[layer] = layer->surface.memory();
        whole_frame();
    }
    ASSERT_TRUE(shows_the_scene());
    held.erase(&viewport.result());
    ASSERT_GE(held.size(), 2);
    for (const auto& [layer, memory] : held) EXPECT_EQ(layer->surface.memory(), memory);
}

TEST_F(MovingView, EarlierDetailNeverHidesAChangeOfTheScene) {
    script.picture_ms = 2400;
    const std::array<std::function<void()>, 4> changes{
        [&] { scene.max_iter = 30; }, [&] { scene.escape_radius = 50; },
        [&] { scene.precision = Precision::float64; },
        [&] {
            scene = scene_of({{"light", "1"}}, scene);
        }};
    for (const auto& change : changes) {
        frames_until_exact();
        change();
        for (int i = 0; i < 40; ++i) whole_frame();
        ASSERT_FALSE(viewport.exact());
        EXPECT_THAT(layers(), testing::Not(testing::Contains(&viewport.result())));
    }
}

TEST_F(MovingView, APassThatWasThoughtQuickIsFinishedHoweverSlow) {
    script.quick = true;
    script.picture_ms = 2400;
    frames_until_exact();
    EXPECT_TRUE(shows_the_scene());
    EXPECT_EQ(script.jobs.size(), 1);
}

TEST_F(MovingView, AfterAZoomTheExactPictureGrowsFromItsPointWithNoPixelDoneTwice) {
    script.picture_ms = 2400;
    scene = scene_of({{"light", "1"}}, scene);
    pan();
    for (const Offset fixed : {Offset{0.4, 0.25}, {-0.74, -0.49}, {0, 0}}) {
        frames_until_exact();
        zoom_for(1, 0.5, fixed);
        script.jobs.clear();
        frames_until_exact();
        std::erase_if(script.jobs, [](const Job& job) { return cell_of(job) != 1; });
        ASSERT_GT(script.jobs.size(), 8);
        const Rect first = script.jobs.front().rect;
        EXPECT_NEAR(first.x + first.size.width / 2.0, 24 + 32 * fixed.x, first.size.width / 2.0);
        EXPECT_NEAR(first.y + first.size.height / 2.0, 16 - 32 * fixed.y, first.size.height / 2.0);
        std::size_t pixels = 0;
        for (const Job& job : script.jobs) pixels += job.size().area();
        EXPECT_EQ(pixels, picture_size.area());
        const Layer& result = viewport.result();
        EXPECT_TRUE(same_results(
            result.surface,
            reference(Planner().plan(scene, picture_size, false).job, scene.colouring.channels())));
    }
}

TEST_F(MovingView, ACardThatIsSlowInDoubleMovesInDeepFloatAndRestsInTheTruePrecision) {
    script.picture_ms = 3;
    script.double_ratio = 64;
    for (const auto& [span, precision] :
         {std::pair{"1e-7", Precision::float64}, {"1e-60", Precision::deep}}) {
        scene = fork_at(span);
        frames_until_exact();
        zoom_for(12, 0.98);
        script.jobs.clear();
        const int results = viewport.result_number();
        for (int i = 0; i < 30; ++i) {
            zoom_for(1, 0.98);
            ASSERT_EQ(viewport.newest().view, scene.view);
            ASSERT_EQ(cell_of(viewport.newest().job), 1);
        }
        EXPECT_EQ(jobs_in(Precision::deep_float), 30);
        EXPECT_EQ(viewport.result_number(), results);
        EXPECT_TRUE(viewport.wants_frames());

        const Job preview = viewport.newest().job;
        const std::vector<std::uint32_t> counts = viewport.newest().surface.read_counts();
        frames_until_exact();
        EXPECT_TRUE(shows_the_scene());
        const Layer& result = viewport.result();
        EXPECT_EQ(result.job.precision, precision);
        EXPECT_EQ(result.job.max_iter, preview.max_iter);
        EXPECT_EQ(result.job.steady_origin, preview.steady_origin);
        EXPECT_LT(differing_share(counts, result.surface.counts()), 0.01);
    }
}

// With a late plan, the first pass lacks the orbits that deep-float needs. In double it takes
// 192 ms, which is 16 frames of 12 ms.
TEST_F(MovingView, PlansThatComeLateOnlyPutOffDeepFloat) {
    script.picture_ms = 3;
    script.double_ratio = 64;
    wait_for_plan_ms = 0;
    for (const char* span : {"1e-7", "1e-60"}) {
        scene = fork_at(span);
        frames_until_exact();
        zoom_for(16, 0.98);
        script.jobs.clear();
        zoom_for(30, 0.98);
        EXPECT_EQ(jobs_in(Precision::deep_float), 30);
        EXPECT_EQ(viewport.newest().view, scene.view);
        frames_until_exact();
        EXPECT_TRUE(shows_the_scene());
    }
}

TEST_F(MovingView, DeepFloatIsOnlyTriedWhereItGainsNothing) {
    script.picture_ms = 200;
    scene = fork_at("1e-60");
    frames_until_exact();
    script.jobs.clear();
    zoom_for(300, 1.001);
    EXPECT_GT(jobs_in(Precision::deep_float), 1);
    EXPECT_GT(jobs_in(Precision::deep), 8 * jobs_in(Precision::deep_float));
}

TEST_F(MovingView, APrecisionThatIsNamedForItsLooksIsKeptInMotion) {
    script.picture_ms = 3;
    script.double_ratio = 64;
    scene = fork_at("1e-14");
    scene.precision = Precision::float64;
    frames_until_exact();
    zoom_for(30, 0.98);
    EXPECT_EQ(jobs_in(Precision::deep_float), 0);
}

TEST(FloatPreviews, AreOfferedOnlyWhereTheyLookTheSame) {
    const auto offered = [](const Scene& scene) {
        const Job job = Planner().plan(scene, {320, 180}, true).job;
        return FloatPreviews().orbits_for(job, scene, nullptr) != nullptr;
    };
    for (const char* name : {"deep-100", "deep-1000", "embedded", "brooch", "serpent"})
        EXPECT_TRUE(offered(preset_named(name).document.scene)) << name;
    EXPECT_FALSE(offered(Scene()));
    Random random(1);
    EXPECT_FALSE(offered(nearly_parabolic(random)));
}

}  // namespace
}  // namespace juliascope::test
