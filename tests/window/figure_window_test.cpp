// Marks and the Riemann sphere in the window.
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, MarksAreAddedAndRemovedAndLookAsTheyDoInAnExport) {
    open({"--look", "journal", "--c", "-1,0", "--axes", "on", "--label", "0.5,0.5 α"});
    const Spot centre = middle(stage());
    key("o");
    click(Spot{centre.x - 33, centre.y + 20});
    click(Spot{centre.x + 50, centre.y - 40});
    key("o");
    EXPECT_EQ(scene().marks.orbits.size(), 2U);

    click("Export");
    click("Marks");
    type_into("Label", "-1,1 #ff0000 a; b");
    ASSERT_EQ(scene().marks.labels.size(), 2U);
    EXPECT_EQ(scene().marks.labels[1].text, "a; b");
    const MarkedOrbit second = scene().marks.orbits.at(1);
    click("Remove Orbit of 1");
    EXPECT_EQ(scene().marks.orbits, std::vector{second});
    click("Explore");
    expect_exact_picture(2);
}

TEST_F(WindowTest, ADragTurnsTheGlobeWhichLooksAsItDoesInAnExport) {
    open({"--max-iter", "100"});
    key("i");
    EXPECT_EQ(scene().view.span.text(), "2.2");
    // The globe's radius is 300 pixels, so 30 of them are a tenth of a radian.
    const Spot centre = middle(stage());
    drag(centre, {centre.x, centre.y + 30});
    EXPECT_NEAR(scene().formula.sphere.tilt_deg, 60 + 5.7296, 1e-3);
    drag(centre, {centre.x + 30, centre.y});
    EXPECT_NEAR(scene().formula.sphere.spin_deg, 5.7296 / 0.91162, 1e-3);
    EXPECT_EQ(scene().view.center.text(), "0,0");
    click(Spot{centre.x + 100, centre.y}, 4);
    rest();
    EXPECT_LT(scene().view.span.to_double(), 2);
    expect_exact_picture(2);

    key("i");
    EXPECT_EQ(scene().view, View());
}

}  // namespace
}  // namespace juliascope::test
