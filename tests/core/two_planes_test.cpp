// A scene's two views.
#include "render/camera/two_planes.h"

#include "render/formats/open.h"
#include "render/scene/named_formulas.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(TwoPlanes, ASwapAndBackLosesNothing) {
    Random random(71);
    for (int round = 0; round < 50; ++round) {
        Scene scene = random.scene();
        if (round % 2 == 0) set_view(scene, Plane::parameter, random.scene().view);
        const Scene map = swapped(scene);
        EXPECT_EQ(map.formula.plane, Plane::parameter);
        EXPECT_EQ(map.view, scene.other_view.value_or(whole_view(map)));
        EXPECT_EQ(swapped(map), scene);
    }
}

TEST(TwoPlanes, TheSampleOfFormat2HasBothViews) {
    const Scene scene = open_scene(sample("format-2/map.toml")).scene;
    EXPECT_EQ(view_of(scene, Plane::parameter), (View{{{}, Decimal("1")}, Decimal("1e-40")}));
    EXPECT_EQ(view_of(scene, Plane::dynamic),
              (View{{Decimal("0.5"), Decimal("-0.25")}, Decimal("3e-20"), -45}));
}

TEST(TwoPlanes, AProjectedViewIsNotTakenForAPlainOne) {
    const Scene scene = scene_of({{"projection", "1/z"}, {"center", "5"}});
    EXPECT_EQ(swapped(swapped(scene)), Scene());
}

TEST(TwoPlanes, TheJuliaViewStaysForASmallChangeOfCAndWidensForALargerOne) {
    const auto span_after = [](const char* center, const char* c, bool on_the_map) {
        Scene scene = scene_of({{"c", c}, {"center", center}, {"span", "1e-40"}});
        if (on_the_map) scene = swapped(scene);
        follow_c(scene, {{}, Decimal("1")}, 2);
        return view_of(scene, Plane::dynamic).span.magnitude();
    };
    for (const bool on_the_map : {false, true}) {
        EXPECT_EQ(span_after("0.5", "1e-41,1", on_the_map), -40);
        EXPECT_EQ(span_after("0.5", "1e-30,1", on_the_map), -30);
        EXPECT_EQ(span_after("0", "1e-80,1", on_the_map), -40);
        EXPECT_EQ(span_after("0", "1e-60,1", on_the_map), -30);
        EXPECT_EQ(span_after("0", "0.1,1", on_the_map), 0);
    }
}

}  // namespace
}  // namespace juliascope::test
