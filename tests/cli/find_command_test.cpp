// juliascope find, and the map on the command line.
#include "render/formats/open.h"
#include "render/numbers/big_float.h"
#include "render/numbers/typed_values.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

TEST_F(Command, FindPrintsThePointAndNothingElse) {
    const auto found = [&](const std::string& flags) {
        const Outcome outcome = succeed(Words{"find"} + words_of(flags));
        EXPECT_THAT(outcome.out, testing::MatchesRegex("[-0-9.e]+,[-0-9.e]+\n"));
        return parse_point(outcome.out);
    };
    EXPECT_EQ(found("--near 0.1,0.9 --preperiod 2 --period 2"), parse_point("i"));
    EXPECT_THAT(found("--near -1,0 --preperiod 2 --period 2"),
                testing::AnyOf(parse_point("i"), parse_point("-i")));
    EXPECT_NE(found("--near 0.1,0.1 --preperiod 3"), parse_point("0"));
    EXPECT_EQ(found("--near -0.11,0.14 --period 7 --digits 9"),
              parse_point("0.376008682,0.144749371"));
    EXPECT_EQ(found("--near -1.99,0 --preperiod 2"), parse_point("-2"));
    EXPECT_EQ(found("--near -0.9,0.1"), parse_point("-1"));
    EXPECT_EQ(found("--near 0.1,0.9 --period 2 --formula cubic"), parse_point("i"));
    EXPECT_EQ(found("--near -1.75,0 --period 3 --digits 12"), parse_point("-1.754877666247"));
    EXPECT_EQ(found("--near -1.2,0 --preperiod 2 --period 1 --formula z^4+c --digits 3000"),
              parse_point("-2^(1/3)", 3000));
    EXPECT_EQ(found("--near 3.2 --period 2 --formula lambda --digits 5000"),
              parse_point("1 + sqrt(5)", 5000));
    EXPECT_EQ(found("--angle 1/4"), parse_point("0.25,0.5"));
    EXPECT_THAT(succeed({"find", "--near", "-0.12,0.75"}).err, HasSubstr("period 3"));
}

TEST_F(Command, FindGivesTheFlagsThatFrameASmallShip) {
    std::string flags = succeed(words_of("find --formula burning-ship --near -1.76 --frame")).out;
    flags.pop_back();
    succeed(words_of("render --formula burning-ship --size 32x24 -o ship.png " + flags));
    const View view = open_scene(folder / "ship.png").scene.view;
    EXPECT_NEAR(view.center.re.to_double(), -1.765, 0.005);
    EXPECT_NEAR(view.span.to_double(), 0.07, 0.02);
    EXPECT_NEAR(view.center.im.to_double(), -0.011, 0.004);
}

TEST_F(Command, FindGivesDigitsEnoughForTheDeepestView) {
    const Outcome found = succeed(words_of("find --near -1.75 --period 3 --digits 200100"));
    const BigFloat c(parse_point(found.out).re, BigFloat::bits_for(200'100));
    const BigFloat second = c * c + c;
    EXPECT_LT((second * second + c).log2(), -200'099 * std::log2(10));
    EXPECT_NEAR(c.to_double(), -1.7549, 1e-4);
}

TEST_F(Command, FindSaysWhyThereIsNoneOrWhatIsWrong) {
    const auto fails = [&](const std::string& flags, int status, const char* cause) {
        expect_failure(run(Words{"find"} + words_of(flags)), status, cause);
    };
    fails("--near 0.1,1 --preperiod 1 --period 2", 1, "no point has preperiod 1");
    fails("--near 5.5,5 --period 3", 1, "no such centre");
    fails("--near -1.1,0 --preperiod any", 1, "inside a component of period 2");
    fails("--period 3", 2, "--near");
    fails("--near i --period 0", 2, "--period");
    fails("--near i --period 1e7", 2, "--period");
    fails("--near i --digits 0", 2, "--digits");
    fails("--near i --digits 200101", 2, "1 to 200100");
    fails("--angle 1/3 --formula sine", 2, "not z^n + c");
    fails("--near i --formula phoenix", 2, "prev");
    fails("--near i --formula barnsley", 2, "no free critical point");
    fails("--near i --formula newton", 2, "no c");
    fails("--near i --formula exponential", 2, "It may have tips");
    fails("--near i --formula z^2+kz+c", 2, "has a parameter");
    fails("--near -1.1,0 --frame", 1, "no small copy");
    fails("--near i --angle 1/3", 2, "--angle");
    fails("--angle i", 2, "--angle");
}

TEST_F(Command, APictureKeepsBothViewsAndThePlaneChoosesBetweenThem) {
    succeed({"render", "--c", "i", "--span", "1e-20", "--other-view", "0,1 1e-40 30", "--size",
             "32x24", "-o", "julia.png"});
    succeed({"render", "--scene", "julia.png", "--plane", "parameter", "-o", "map.png"});
    const Document map = open_scene(folder / "map.png");
    EXPECT_EQ(map.scene.view, (View{parse_point("i"), Decimal("1e-40"), 30}));
    EXPECT_EQ(map.scene.other_view, (View{{}, Decimal("1e-20")}));
    EXPECT_EQ(map.exported.value_or(ExportRecord()).precision, Precision::deep);
    succeed({"render", "--scene", "julia.png", "--plane", "parameter", "--formula", "cubic", "-o",
             "map.png"});
    EXPECT_EQ(open_scene(folder / "map.png").scene.view, (View{{}, Decimal("3")}));
    succeed({"render", "--scene", "julia.png", "--plane", "parameter", "--formula", "quadratic",
             "--start", "0", "--ending", "escape", "-o", "map.png"});
    EXPECT_EQ(open_scene(folder / "map.png").scene.view, map.scene.view);

    // A projected picture keeps its view, and the old map is no view of the Julia set.
    succeed({"render", "--projection", "1/z", "--span", "2", "--other-view", "0,1 1e-5 0", "--size",
             "32x32", "-o", "turned.png"});
    succeed({"render", "--scene", "turned.png", "--plane", "parameter", "-o", "map.png"});
    EXPECT_EQ(open_scene(folder / "map.png").scene.view.span, Decimal("2"));
    EXPECT_FALSE(open_scene(folder / "map.png").scene.other_view);
    expect_failure(run({"render", "--other-view", "0,1", "-o", "a.png"}), 2, "--other-view");
}

}  // namespace
}  // namespace juliascope::test
