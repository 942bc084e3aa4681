#include <gtest/gtest.h>

#include "render/camera/animation.h"
#include "render/camera/scene_between.h"
#include "render/formats/presets.h"
#include "render/numbers/big_float.h"
#include "render/plan/planner.h"
#include "render/scene/view.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(Animation, AZoomHasASteadyTargetAndASteadySpeed) {
    const Scene target = preset_named("deep-1000").document.scene;
    const Animation zoom{{target}, 101, false, Decimal("3.2")};
    const double octaves = (BigFloat(3.2) / BigFloat(target.view.span)).log2();
    for (int i = 0; i <= 100; ++i) {
        const View view = zoom.frame(i).view;
        EXPECT_EQ(view.center, target.view.center);
        EXPECT_NEAR(BigFloat(view.span).log2(), std::log2(3.2) - octaves * i / 100, 1e-6);
    }
    EXPECT_EQ(zoom.frame(100), target);
}

// The span shrinks by 1% a frame, across the change from double to deep.
TEST(Animation, ColoursStartAtASteadilyRisingCount) {
    Scene target = preset_named("deep-100").document.scene;
    target.view.span = Decimal("1e-13");
    const Animation zoom{{target}, 700, false, Decimal("1e-10")};
    const auto lead_in_of = [&](int frame) {
        return Planner().plan(zoom.frame(frame), {8, 8}, false).job.lead_in;
    };
    double last = lead_in_of(0);
    for (int i = 1; i < 700; ++i) {
        const double lead_in = lead_in_of(i);
        ASSERT_GE(lead_in, last) << i;
        ASSERT_LT(lead_in, last + 2) << i;
        last = lead_in;
    }
    EXPECT_GT(last, lead_in_of(0) + 50);
}

TEST(Animation, AClosedPathLeadsBackToItsStartWithNoRepeatedFrame) {
    Animation film{{scene_of({{"c", "0.5"}})}, 4};
    film.path = {CPath::Shape::circle, {}};
    film.cycle = true;
    EXPECT_EQ(film.frame(1).c.text(), "0,0.5");
    EXPECT_EQ(film.frame(3).colouring.base().offset, 0.75);
    EXPECT_EQ(film.frame(4), film.frame(0));
    film.path->shape = CPath::Shape::cardioid;
    film.keyframes[0].c.re = Decimal("0.25");
    EXPECT_EQ(film.frame(0).c.text(), "0.25,0");
    EXPECT_EQ(film.frame(2).c.text(), "-0.75,0");
    film.path->shape = CPath::Shape::line;
    EXPECT_EQ(film.frame(3).c.text(), "0,0");
}

TEST(Animation, ATourVisitsEachKeyframeAndNeverLeaps) {
    const Scene deep = preset_named("deep-100").document.scene;
    Scene other = deep;
    other.view = {{Decimal("0.3"), Decimal("-0.2")}, Decimal("1e-30"), 90};
    other.colouring.base().palette = palettes().back();
    Scene wide = deep;
    wide.view = {};
    const Animation tour{{deep, other, wide}, 3000, true};
    EXPECT_EQ(tour.frame(0), deep);
    EXPECT_EQ(tour.frame(1000).view, other.view);
    EXPECT_EQ(tour.frame(2000).view, wide.view);
    for (int i = 0; i < 3000; ++i) {
        const ViewMap map = map_between(tour.frame(i).view, tour.frame(i + 1).view);
        ASSERT_LT(std::abs(std::log(std::hypot(map.scale_re, map.scale_im))), 0.5) << i;
        ASSERT_LT(std::hypot(map.shift.x, map.shift.y), 0.3) << i;
    }
}

TEST(Animation, ATourMovesCOnlyWhileTheWholeSetIsInView) {
    const Scene from = preset_named("seahorses").document.scene;
    const Scene to = preset_named("deep-100").document.scene;
    int moving = 0;
    for (int i = 0; i <= 500; ++i) {
        const Scene scene = scene_between(from, to, i / 500.0);
        if (scene.c == from.c || scene.c == to.c) continue;
        ++moving;
        EXPECT_EQ(scene.view, View());
    }
    EXPECT_GT(moving, 3);
}

}  // namespace
}  // namespace juliascope::test
