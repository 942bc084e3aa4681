// External rays and parabolic cusps, from the command line.
#include <fmt/format.h>

#include <complex>

#include "render/base/text.h"
#include "render/numbers/typed_values.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

TEST_F(Command, FindGoesFromAnAngleToItsPointAndBack) {
    const auto printed = [&](const std::string& flags) {
        return succeed(words_of("find " + flags)).out;
    };
    EXPECT_EQ(printed("--external 1/6"), "0,1\n");
    EXPECT_EQ(printed("--external 2/7 --digits 500"), printed("--angle 1/3 --digits 500"));
    EXPECT_EQ(printed("--external 11/56 --rays --digits 2"), "9/56,11/56,15/56\n");
    EXPECT_EQ(printed("--external 3/7 --rays"), "3/7,4/7\n");
    EXPECT_EQ(printed("--near -0.12,0.75 --rays"), "1/7,2/7\n");
    EXPECT_EQ(printed("--angle 2/5 --rays"), "9/31,10/31\n");
    EXPECT_EQ(printed("--near 0,1 --period 2 --formula z^3+c --rays"), "1/8,3/8\n");
    EXPECT_THAT(succeed(words_of("find --external 1/3")).err,
                HasSubstr("root of a bulb of period 2"));

    expect_failure(run(words_of("find --external 60")), 2, "--external '60' is no angle");
    expect_failure(run(words_of("find --external 0.33333")), 2, "2,000 digits");
    expect_failure(run(words_of("find --external 1/3 --near 0,1")), 2, "Leave out --near");
    expect_failure(run(words_of("find --external 1/3 --formula tricorn")), 2, "not z^n + c");
    expect_failure(run(words_of("find --angle golden --rays")), 1, "q up to 32");
}

// Every ring around the fixed point, from 2 pixels to 200, must cross each of the three cusps.
TEST_F(Command, TheCuspsOfAParabolicSetMeetAtItsFixedPoint) {
    const std::string scene =
        "render --center exp(2*pi*i/3)/2 --span 0.5 --size 500x400 --palette #ffffff,#ffffff --c " +
        succeed(words_of("find --angle 1/3")).out;
    const auto arcs_on_ring = [](const Picture& picture, double radius) {
        const auto is_outside = [&](int step) {
            const auto at =
                std::complex(250.0, 200.0) + std::polar(radius, step * std::numbers::pi / 2000);
            const auto* pixel =
                picture.at(static_cast<int>(at.real()), static_cast<int>(at.imag()));
            return pixel[0] + pixel[1] + pixel[2] > 60;
        };
        int arcs = 0;
        for (int step = 0; step < 4000; ++step)
            arcs += is_outside(step) && !is_outside((step + 1) % 4000) ? 1 : 0;
        return arcs;
    };
    succeed(words_of(scene + " -o a.png"));
    succeed(words_of(scene + " --cusps off -o b.png"));
    const Picture picture = read_png(folder / "a.png");
    for (int radius = 2; radius < 200; ++radius)
        EXPECT_GE(arcs_on_ring(picture, radius), 3) << radius;
    EXPECT_EQ(arcs_on_ring(read_png(folder / "b.png"), 30), 0);
}

TEST_F(Command, RaysAreDrawnThroughTheirOwnPointsInATurnedView) {
    // For c = 0 a ray is a straight line from the unit circle, and the view turns it by 1/8.
    succeed(
        words_of("render --c 0,0 --look journal --rays 1/8 --rotate 45 --span 4 --size 201x201 "
                 "--mark-colour ff0000 --mark-width 0.015 --text-size 0.002 -o a.png"));
    const Picture picture = read_png(folder / "a.png");
    const auto is_red = [&](int x, int y) {
        return picture.at(x, y)[0] - picture.at(x, y)[1] == 255;
    };
    for (int x = 151; x < 190; ++x) EXPECT_TRUE(is_red(x, 100)) << x;
    EXPECT_FALSE(is_red(146, 100));
    EXPECT_FALSE(is_red(170, 104));
}

TEST_F(Command, MarksOfRaysSayWhyTheyAreMissing) {
    const auto render = [&](const std::string& flags) {
        return run(words_of("render --size 64x64 -o a.png " + flags));
    };
    EXPECT_THAT(render("--formula tricorn --rays 1/3").err, HasSubstr("only for z^n + c"));
    EXPECT_THAT(render("--c 0.5,0 --rays 0").err, HasSubstr("not connected"));
    EXPECT_THAT(render("--plane parameter --periodic 2").err, HasSubstr("not drawn on the map"));
    EXPECT_THAT(render("--periodic 8").err, HasSubstr("this view has 240"));
    EXPECT_EQ(render("--formula z^5+c --periodic 5").status, 2);
    expect_failure(render("--equipotentials -1"), 2, "potentials above 0");
}

TEST_F(Command, TheManualsFiguresAreMadeWithNoWarning) {
    const std::string page =
        read_text(std::filesystem::path(JULIASCOPE_SOURCE) / "docs/figures.md");
    int figures = 0;
    for (std::size_t at = 0; (at = page.find("```sh\n", at)) != std::string::npos; ++figures) {
        at += 6;
        std::string command = page.substr(at, page.find("```", at) - at);
        command = replaced(replaced(command, "1500x1200", "250x200"), "juliascope",
                           shell_word(juliascope_path()));
        const Outcome outcome = Process({"sh", "-c", command}, folder.path()).wait();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, testing::Not(HasSubstr("warning")));
    }
    EXPECT_EQ(figures, 5);
}

}  // namespace
}  // namespace juliascope::test
