#include "render/scene/view.h"

#include <fmt/format.h>

#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(View, ZoomingKeepsThePointUnderTheCursorAtAnyDepth) {
    Random random(9);
    for (int round = 0; round < 200; ++round) {
        View view = random.scene().view;
        view.span = Decimal(fmt::format("3e-{}", random.pick<int>({0, 10, 400, 9000})));
        const Offset cursor{random.real(-0.9, 0.9), random.real(-0.5, 0.5)};
        const Offset after =
            map_between(view, zoomed(view, random.log_real(0.1, 10), cursor))(cursor);
        ASSERT_NEAR(after.x, cursor.x, 1e-7);
        ASSERT_NEAR(after.y, cursor.y, 1e-7);
    }
}

TEST(View, PanningFollowsTheRotation) {
    EXPECT_EQ(panned({{}, Decimal("2"), 0}, {0.25, -0.5}).center.text(), "0.5,-1");
    EXPECT_EQ(panned({{}, Decimal("2"), 90}, {0.25, 0}).center.text(), "0,0.5");
}

TEST(View, ZoomStopsAtItsLimitsAndComesBack) {
    const View deepest = zoomed({{}, Decimal("2e-100000")}, 0.001);
    EXPECT_EQ(deepest.span, Decimal(min_span));
    EXPECT_EQ(zoomed(deepest, 2).span.text(), "2e-100000");
    EXPECT_EQ(zoomed({}, 1e30).span, Decimal(max_span));
}

TEST(View, ACropShowsTheLargestCentredFrame) {
    const View view{{}, Decimal("4")};
    EXPECT_EQ(cropped(view, {800, 400}, {1600, 800}), view);
    EXPECT_EQ(cropped(view, {800, 400}, {100, 100}), view);
    EXPECT_EQ(cropped(view, {800, 400}, {400, 100}).span.text(), "2");
    EXPECT_EQ(cropped(view, {800, 400}, {100, 400}).span.text(), "1");
}

}  // namespace
}  // namespace juliascope::test
