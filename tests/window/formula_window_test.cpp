// Formulas in the window.
#include "render/scene/named_formulas.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, AFormulaIsDrawnAsItIsTypedAndUndoneAsOneStep) {
    open({"--max-iter", "100"});
    click("Formula");
    input({"type", "z^3+c"});
    expect_exact_picture();
    EXPECT_EQ(scene().formula.step, "z^3+c");
    EXPECT_TRUE(shows("attracting cycle"));

    input({"type", "+x"});
    EXPECT_TRUE(shows("character 7: 'x' is not a known name"));
    key("Return");
    EXPECT_TRUE(shows("character 7"));
    EXPECT_EQ(scene().formula.step, "z^3+c");
    key("ctrl+z");
    EXPECT_EQ(scene().formula, Formula());
}

TEST_F(WindowTest, AFormulaZoomsOnInDeepPrecision) {
    open({"--formula", "z^3 - 0.4z + c", "--c", "0.4,0", "--center", "1,0", "--span", "1e-8",
          "--size", "640x400"});
    for (int i = 0; i < 60 && scene().view.span.magnitude() > -16; ++i) key("plus");
    rest();
    EXPECT_EQ(word("precision"), "deep");
    expect_exact_picture();
}

// Each side of the cut in sqrt(c) would need a reference c of its own.
TEST_F(WindowTest, AZoomStopsWhereNoPrecisionHoldsAndSaysWhy) {
    open({"--formula", "z^2 + sqrt(c)", "--plane", "parameter", "--center", "-1,0", "--span",
          "1e-11", "--size", "640x400", "--max-iter", "200"});
    rest();
    for (int i = 0; i < 40; ++i) key("plus");
    EXPECT_TRUE(shows("The zoom stops here"));
    rest();
    EXPECT_GT(scene().view.span.magnitude(), -16);
    key("Escape");  // The notice lies over the picture.
    expect_exact_picture();
}

TEST_F(WindowTest, EscapeInTheFormulaBoxBringsBackACloseView) {
    open({"--max-iter", "100", "--formula", "tricorn", "--span", "1e-4", "--center", "0.1,0.2"});
    const Scene before = scene();
    click("Formula");
    input({"type", "z^3+c"});
    expect_exact_picture();
    EXPECT_NE(scene().view, before.view);
    key("Escape");
    EXPECT_EQ(scene(), before);
}

TEST_F(WindowTest, TheTextsOnTheWayToAFormulaLeaveNoTrace) {
    open({"--max-iter", "40", "--formula", "z^3+0.1z+c", "--c", "0.3,0.5", "--start", "0.2",
          "--escape-radius", "50", "--span", "0.5"});
    const Scene before = scene();
    click("Formula");
    input({"type", "mandelbrot"});
    EXPECT_EQ(scene(), before);
    key("Escape");

    type_into("Formula", "z^3 + c + a z");  // It passes through a named formula.
    EXPECT_EQ(scene().formula.start, "0.2");
    EXPECT_EQ(scene().escape_radius, 50);
    EXPECT_EQ(scene().view, before.view);
    EXPECT_EQ(scene().formula.parameters.at('a').text(), "0.5,0");

    type_into("Formula", "z^2+k");
    type_into("Formula", "z^2+k+c");
    EXPECT_EQ(scene().c, before.c);
}

TEST_F(WindowTest, TypingAFormulaKeepsWhatWasDoneJustBefore) {
    open({"--max-iter", "40"});
    click("c");
    input({"type", "0.3,0.5"});  // With no Return, the next click applies it.
    type_into("Formula", "z^3+c");
    EXPECT_EQ(scene().c.text(), "0.3,0.5");
    key("ctrl+z");
    EXPECT_EQ(scene().formula, Formula());
    EXPECT_EQ(scene().c.text(), "0.3,0.5");

    click("Play");
    EXPECT_TRUE(eventually([&] { return scene().c.text() != "0.3,0.5"; }));
    type_into("Formula", "z^4+c");
    const DecimalPoint played = scene().c;
    EXPECT_NE(played.text(), "0.3,0.5");
    key("ctrl+z");
    EXPECT_EQ(scene().formula, Formula());
    EXPECT_EQ(scene().c, played);
}

TEST_F(WindowTest, AParameterIsTypedDraggedUndoneAndMadeTheVariable) {
    open({"--max-iter", "40", "--formula", "z^2/a + c", "--param", "a=2"});
    const auto a = [&] { return scene().formula.parameters.at('a').re.to_double(); };
    type_into("Parameter a", "0");
    EXPECT_TRUE(shows("divides by 0, with a = 0"));
    EXPECT_EQ(a(), 2);
    type_into("Parameter a", "3/2");
    EXPECT_EQ(a(), 1.5);

    const Spot grip = middle(place("Real part of a"));
    drag(grip, {grip.x + 60, grip.y});
    EXPECT_GT(a(), 1.5);
    expect_exact_picture();
    key("ctrl+z");
    EXPECT_EQ(a(), 1.5);

    type_into("Formula", "z^3/a+c");  // On the way, it has neither letter.
    EXPECT_EQ(a(), 1.5);
    click("Formula and plane");
    click("Variable");
    click("Variable: a");
    EXPECT_EQ(scene().c.text(), "1.5,0");
    EXPECT_EQ(scene().formula.parameters, (LetterValues{{'c', Scene().c}}));
}

TEST_F(WindowTest, TheMenuAndThePlaneBringTheirViewsAndTheRestFollows) {
    open({"--max-iter", "60"});
    click("Formulas");
    click("Formula: magnet");
    expect_exact_picture();
    EXPECT_EQ(scene().view, find_named_formula("magnet")->julia_view);
    EXPECT_TRUE(shows("Interpreted loop"));

    click("Orbit");
    move(middle(stage()));
    EXPECT_TRUE(shows("Count "));
    key("o");

    click("Formula and plane");
    click("Mandelbrot");
    key("Left");
    key("r");
    EXPECT_EQ(scene().view, find_named_formula("magnet")->parameter_view);
    key("space");
    EXPECT_TRUE(shows("does not change with c"));
}

}  // namespace
}  // namespace juliascope::test
