// The map as a full view.
#include "render/camera/two_planes.h"
#include "tests/support/truth.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

Spot spot_in(Rect area, Offset offset) {
    const double pixels = area.size.shorter();
    return {area.x + static_cast<int>(area.size.width / 2.0 + offset.x * pixels),
            area.y + static_cast<int>(area.size.height / 2.0 - offset.y * pixels)};
}

TEST_F(WindowTest, FromTheWholeMandelbrotSetToADeepEmbeddedJuliaSetByMouseAndKeys) {
    open({"--size", "760x420", "--samples", "1"});
    key("m");
    const auto click_at = [&](const char* c) {
        click(spot_in(stage(), place_in(scene().view, scene_of({{"c", c}}).c)));
    };
    click_at("i");
    key("t");
    ASSERT_TRUE(shows("Misiurewicz point: preperiod 2, period 2"));

    // Each box is 1/40 of the picture, around the tip.
    for (int box = 0; scene().view.span.magnitude() > -33; ++box) {
        ASSERT_LT(box, 30);
        const Spot tip = spot_in(stage(), place_in(scene().view, scene().c));
        input({"keydown", "shift"});
        drag({tip.x - 5, tip.y - 5}, {tip.x + 5, tip.y + 5});
        input({"keyup", "shift"});
        rest();
    }
    click(spot_in(stage(), {0.2, -0.2}));
    EXPECT_GT(scene().c.re.digit_count() + scene().c.im.digit_count(), 40);
    key("n");
    ASSERT_TRUE(shows("multiplier 0"));
    key("f");
    ASSERT_TRUE(shows("Framed the small copy"));
    EXPECT_LT(scene().view.span.magnitude(), -60);

    // The copy stands as the whole set does, so this is its rabbit.
    const View framed = view_of(scene(), Plane::dynamic);
    click(spot_in(stage(), {0.185, 0.238}));
    key("m");
    EXPECT_EQ(scene().view, framed);
    EXPECT_LT(framed.span.magnitude(), -30);
    expect_exact_picture();
    const std::vector<std::uint32_t> truth = true_counts(scene(), {5, 5});
    EXPECT_EQ(truth[12], scene().max_iter);
    EXPECT_LT(truth[0], scene().max_iter);
}

TEST_F(WindowTest, SideBySideTheHalfUnderTheMouseIsThePicture) {
    open();
    const Rect whole = stage();
    key("s");
    const Rect julia = stage();
    const Rect map{whole.x, 0, julia.size};
    EXPECT_EQ(julia.x + julia.size.width, whole.x + whole.size.width);
    EXPECT_NEAR(2 * julia.size.width, whole.size.width, 3);

    const Rect inner{julia.x + 8, 8, {julia.size.width - 16, 500}};
    rest();
    const Picture before = display.screenshot().part(inner);
    click(spot_in(map, {-0.12, 0}));
    EXPECT_EQ(stage().x, map.x);
    EXPECT_TRUE(shows("attracting cycle of period 2"));
    rest();
    EXPECT_GT(largest_difference(display.screenshot().part(inner), before), 100);

    // The ring drags c, and leaves the map where it is.
    const View view = scene().view;
    drag(spot_in(map, {-0.12, 0}), spot_in(map, {0.232, 0.298}));
    EXPECT_TRUE(shows("attracting cycle of period 3"));
    EXPECT_EQ(scene().view, view);

    move(middle(julia));
    input({"click", "4"});
    rest();
    EXPECT_EQ(scene().formula.plane, Plane::dynamic);
    EXPECT_EQ(view_of(scene(), Plane::parameter), view);
    EXPECT_EQ(scene().view.span, Decimal("2.56"));
}

TEST_F(WindowTest, TheRingIsLetGoWhenTheMapIsSwappedAway) {
    open({"--plane", "parameter", "--c", "-1"});
    const Scene before = scene();
    move(spot_in(stage(), place_in(before.view, before.c)));
    input({"mousedown", "1"});
    key("m");
    move(spot_in(stage(), {0.3, 0.3}));
    input({"mouseup", "1"});
    EXPECT_EQ(scene(), swapped(before));
}

TEST_F(WindowTest, TheSmallMapIsTheSameViewportAndGoesAsDeep) {
    open({"--c", "i", "--other-view", "0,1 1e-300 0", "--samples", "1"});
    move(parking.value_or(Spot{900, 3}));
    rest();
    const Rect map = place("Map");
    const Outcome outcome = run_juliascope(
        {"render", "--plane", "parameter", "--center", "i", "--span", "1e-300", "--auto-iter", "on",
         "--palette", "frost", "--size",
         std::to_string(map.size.width) + "x" + std::to_string(map.size.height), "-o", "a.png"},
        folder);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    // Below the buttons and the ring.
    const Rect low{0, map.size.height * 2 / 3, {map.size.width, map.size.height / 4}};
    EXPECT_LE(largest_difference(display.screenshot().part(map).part(low),
                                 read_png(folder / "a.png").part(low)),
              2);

    click(spot_in(map, {0.3, -0.3}));
    EXPECT_EQ(scene().c.re.magnitude(), -301);
    key("ctrl+z");
    EXPECT_EQ(scene().c.text(), scene_of({{"c", "i"}}).c.text());
}

}  // namespace
}  // namespace juliascope::test
