// A view's shear: its text, moving about under it, films and marks.
#include <gtest/gtest.h>

#include "render/base/error.h"
#include "render/camera/two_planes.h"
#include "render/marks/rulers.h"
#include "render/scene/view.h"
#include "tests/support/films.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

double apart(Offset a, Offset b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

TEST(Shear, HasOneSpellingForEachStretch) {
    EXPECT_EQ(shear_text(parse_shear("4, 210")), "4,30");
    EXPECT_EQ(shear_text(parse_shear("4,-90")), "4,90");
    EXPECT_EQ(shear_text(parse_shear("2.5")), "2.5,0");
    EXPECT_EQ(shear_text(parse_shear("1,30")), "none");
    EXPECT_EQ(Shear::of(0.25, 10), (Shear{4, -80}));
    for (const char* bad : {"", "0.5", "2e9", "4,30,1", "4,steep", "nan"})
        EXPECT_THROW(parse_shear(bad), InputError) << bad;
}

TEST(Shear, LiesInThePlaneWhateverTheRotation) {
    EXPECT_EQ(point_at({{}, Decimal("2"), 0, {4, 0}}, {0.25, -0.5}).text(), "1,-0.5");
    EXPECT_EQ(point_at({{}, Decimal("2"), 90, {4, 0}}, {0.25, -0.5}).text(), "2,0.25");
}

TEST(Shear, MapsBetweenViewsAgreeWithTheirPointsAtAnyDepth) {
    Random random(4);
    const auto any_shear = [&] { return Shear::of(random.log_real(1, 1e9), random.real(-90, 90)); };
    for (int round = 0; round < 100; ++round) {
        const View view{{Decimal("0.3"), Decimal("-1")},
                        Decimal(random.pick<std::string>({"1e-3", "1e-400"})),
                        random.real(-180, 180),
                        any_shear()};
        const Offset cursor{random.real(-0.9, 0.9), random.real(-0.5, 0.5)};
        const DecimalPoint point = point_at(view, cursor);
        ASSERT_LT(apart(place_in(view, point), cursor), 1e-6);
        ASSERT_LT(apart(place_in(zoomed(view, 0.3, cursor), point), cursor), 1e-5);

        View other = rotated(panned(view, {0.2, 0.1}), 40);
        EXPECT_NEAR(map_between(view, other).zoom(), 1, 1e-12);
        other.shear = any_shear();
        const ViewMap map = map_between(view, other);
        ASSERT_LT(apart(map(cursor), place_in(other, point)), 1e-6 * map.zoom());
    }
}

TEST(Shear, GrowsSteadilyInAFilmAndKeepsTheTargetInSight) {
    const Scene wide = scene_of({{"span", "3"}});
    const Scene close = scene_of({{"center", "1,0.5"}, {"span", "1e-2"}, {"shear", "1e8,-60"}});
    const View half_way = scene_between(wide, close, 0.5).view;
    EXPECT_NEAR(half_way.shear.ratio, 1e4, 1e-6);
    EXPECT_NEAR(half_way.shear.angle_deg, -60, 1e-9);
    EXPECT_LT(apart(place_in(half_way, close.view.center), {}), 0.4);

    EXPECT_NEAR(std::abs(shear_between({4, 80}, {4, -80}, 0.5).angle_deg), 90, 1e-9);
    const Animation zoom(zoom_of(close, "3", 300));
    EXPECT_EQ(zoom.frame(0).view.shear, Shear());
    EXPECT_EQ(zoom.frame(299).view, close.view);
}

TEST(Shear, TheAxesRunThroughTheirOwnPoints) {
    const View view{{}, Decimal("3"), 20, {9, 50}};
    Pen pen(Scene(), {160, 100});
    add_axes(pen, view);
    const Drawing drawing = pen.finish();
    const std::vector<Offset>& real_axis = std::get<Drawing::Line>(drawing.shapes.at(0)).points;
    EXPECT_NEAR(point_at(view, real_axis.back()).im.to_double(), 0, 1e-8);
    // The next line is a tick, which stands at a round number.
    const std::vector<Offset>& ends = std::get<Drawing::Line>(drawing.shapes.at(1)).points;
    const Offset tick{(ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2};
    const double tenths = 10 * point_at(view, tick).re.to_double();
    EXPECT_LT(tenths, -1);
    EXPECT_NEAR(tenths, std::round(tenths), 1e-6);
}

}  // namespace
}  // namespace juliascope::test
