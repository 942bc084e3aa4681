// Fractint's types, against a plain calculation of what Fractint does.
#include <set>

#include "render/cpu/cpu_device.h"
#include "tests/formats/imported_counts.h"
#include "tests/formats/refusal.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

constexpr int par_limit = 30;

// The first z is never tested. `step` gets z and the z before.
int par_count(
    Point z, const std::function<Point(Point, Point)>& step,
    const std::function<bool(Point)>& ended = [](Point z) { return std::norm(z) >= 4; }) {
    Point prev;
    for (int count = 1; count < par_limit; ++count) {
        prev = std::exchange(z, step(z, prev));
        if (ended(z)) return count;
    }
    return par_limit;
}

// `count_at` takes the pixel's point. The second view is a mirror image.
void expect_entry(const std::string& settings, const std::function<int(Point)>& count_at) {
    expect_counts("a { maxiter=30 center-mag=0.13/0.21/0.5 " + settings + " }", par_limit,
                  [&](Point place) { return count_at(Point(0.13, 0.21) + 4.0 * place); });
    expect_counts("a { maxiter=30 corners=-1.9/2.1/1.7/-1.3 " + settings + " }", par_limit,
                  [&](Point place) { return count_at(Point(0.1, 0.2) + 3.0 * std::conj(place)); });
}

TEST(FractintTypes, AFirstZOutsideTheBailoutMayComeBack) {
    const Point c(0.6, 1.1);
    expect_entry("type=barnsleyj1", [&](Point pixel) {
        return par_count(pixel,
                         [&](Point z, Point) { return c * (z + (z.real() < 0 ? 1.0 : -1.0)); });
    });
    expect_entry("type=julzpower params=0.3/0.6/-2.5/0.2", [](Point pixel) {
        return par_count(
            pixel, [](Point z, Point) { return std::pow(z, Point(-2.5, 0.2)) + Point(0.3, 0.6); });
    });
}

TEST(FractintTypes, AMandelbrotTypeIsPerturbedByItsParams) {
    expect_entry("type=mandellambda params=0.1/0.2", [](Point c) {
        return par_count({0.6, 0.2}, [&](Point z, Point) { return c * z * (1.0 - z); });
    });
    expect_entry("type=mandel4 params=0.1/0.2 initorbit=0.3/0.1", [](Point c) {
        return par_count({0.4, 0.3}, [&](Point z, Point) { return z * z * z * z + c; });
    });
    expect_entry("type=magnet1m params=0.1/0.2", [](Point c) {
        return par_count(
            {0.1, 0.2},
            [&](Point z, Point) { return std::pow((z * z + c - 1.0) / (2.0 * z + c - 2.0), 2); },
            [](Point z) { return std::norm(z) >= 100 || std::norm(z - 1.0) < 1.0 / 32768; });
    });
}

TEST(FractintTypes, APhoenixHasItsDegree) {
    expect_entry("type=mandphoenix params=0/0/3", [](Point c) {
        return par_count(
            c, [&](Point z, Point prev) { return z * z * (z + c.real()) + c.imag() * prev; });
    });
    expect_entry("type=phoenixcplx params=0.2/0.1/0.3/-0.4/-4", [](Point pixel) {
        return par_count(pixel, [](Point z, Point prev) {
            return z * z * (z * z + Point(0.2, 0.1)) + Point(0.3, -0.4) * prev;
        });
    });
}

TEST(FractintTypes, FunctionsTakeTheirPlaces) {
    const auto past_eight = [](Point z) { return std::norm(z) >= 64; };
    expect_entry("type=fn+fn function=COSXX/recip params=1/0.2/0.5/0.3", [&](Point pixel) {
        const auto step = [](Point z, Point) {
            return Point(1, 0.2) * std::conj(std::cos(z)) + Point(0.5, 0.3) / z;
        };
        return par_count(pixel, step, past_eight);
    });
    expect_entry("type=lambda(fn||fn) function=flip/sqr params=1/0.3/0.8", [&](Point pixel) {
        const auto step = [](Point z, Point) {
            return Point(1, 0.3) * (std::norm(z) < 0.8 ? Point(z.imag(), z.real()) : z * z);
        };
        return par_count(pixel, step, past_eight);
    });
}

TEST(FractintTypes, LambdafnTestsOnePartOfZBeforeTheStep) {
    for (const auto& [release, radius] : {std::pair{"reset=2004", 8}, {"reset float=y", 50}}) {
        expect_entry(std::string("type=lambdafn ") + release, [limit = radius](Point z) {
            int count = 1;
            for (; count < par_limit && std::abs(z.imag()) < limit; ++count) {
                z = Point(1, 0.4) * std::sin(z);
                if (std::abs(z) >= 1e9) break;  // Our widest circle ends it one step sooner.
            }
            return count;
        });
    }
}

TEST(FractintTypes, EachBailoutTestHasItsShape) {
    const std::map<std::string, std::function<double(double, double)>> sizes{
        {"real", [](double x, double) { return std::abs(x); }},
        {"imag", [](double, double y) { return std::abs(y); }},
        {"or", [](double x, double y) { return std::max(std::abs(x), std::abs(y)); }},
        {"and", [](double x, double y) { return std::min(std::abs(x), std::abs(y)); }},
        {"manh", [](double x, double y) { return std::abs(x) + std::abs(y); }},
        {"manr", [](double x, double y) { return std::abs(x + y); }}};
    for (const auto& test : sizes) {
        expect_entry("bailout=9 bailoutest=" + test.first, [&](Point c) {
            return par_count(
                c, [&](Point z, Point) { return z * z + c; },
                [&](Point z) { return test.second(z.real(), z.imag()) >= 3; });
        });
    }
}

TEST(FractintTypes, InversionIsInACircle) {
    const Point center(0.2, -0.1);
    expect_entry("type=lambda invert=0.5/0.2/-0.1", [&](Point pixel) {
        return par_count(center + (pixel - center) * 0.5 / std::norm(pixel - center),
                         [](Point z, Point) { return Point(0.85, 0.6) * z * (1.0 - z); });
    });
}

TEST(FractintTypes, TheyOpenUnderOurNames) {
    const auto formula_of = [](const std::string& settings) {
        return imported("a { center-mag=0/0/4 " + settings + " }").scene.formula;
    };
    EXPECT_EQ(formula_of("type=mandel"), (Formula{.plane = Plane::parameter, .start = "c"}));
    EXPECT_EQ(formula_of("inside=bof60"), Formula{.plane = Plane::parameter});
    EXPECT_EQ(formula_of("type=julzpower params=0/1/3"), Formula{.step = "cubic"});
    EXPECT_EQ(formula_of("type=phoenix"), (Formula{.step = "phoenix", .ending = Ending::escape}));
    EXPECT_EQ(formula_of("type=newtbasin params=1"),
              (Formula{.step = "newton", .ending = Ending::converge}));
    EXPECT_EQ(formula_of("type=complexnewton params=5/-1/2").step, "newton(z^(5-1i) - 2)");
}

TEST(FractintTypes, AnEntryNeedsItsNameUnlessNoOtherCanBeShown) {
    expect_refusal("a.par", "m { type=mandel } j { type=julia }", "--entry: 'm', 'j'");
    const Folder folder;
    write_text(folder / "a.par", "f { type=ifs } m { type=mandel }");
    EXPECT_EQ(open_scene(folder / "a.par").name, "m");
}

TEST(FractintTypes, ASmallBailoutIsKeptAtAnyDepth) {
    const auto past_root_two = [](Point z) { return std::norm(z) >= 2; };
    const auto count_at = [&](Point c) {
        return par_count(
            c, [&](Point z, Point) { return z * z + c; }, past_root_two);
    };
    expect_entry("bailout=2", count_at);
    expect_counts("a { maxiter=30 bailout=2 center-mag=-0.7/0.4/4 }", par_limit,
                  [&](Point place) { return count_at(Point(-0.7, 0.4) + 0.5 * place); });

    const Document deep = open_scene(sample("others/deep-small-bailout.par"));
    EXPECT_THAT(deep.warnings.all(), testing::IsEmpty());
    EXPECT_EQ(Tally().add(deep.scene, {2, 2}), Precision::deep);
    CpuDevice cpu;
    const std::vector<std::uint32_t> counts =
        render(cpu, plan_job(deep.scene, {16, 12}, Precision::deep, true)).read_counts();
    const std::set different(counts.begin(), counts.end());
    EXPECT_EQ(counts.front(), 240);
    EXPECT_EQ(different.size(), 30);
    EXPECT_EQ(*different.begin(), 238);
    EXPECT_EQ(*different.rbegin(), 274);
}

// For c = i, the orbit of i reaches |z| = √2. So it leaves the first circle, and not the others.
TEST(Imports, TheirSmallEscapeCirclesAreTrueInDeepPrecision) {
    Tally tally;
    for (const char* radius : {"1.4", "1.42", "1.7"}) {
        for (const char* plane : {"dynamic", "parameter"}) {
            for (const char* span : {"1e-3", "1e-30"}) {
                tally.add(scene_of({{"c", "0,1"},
                                    {"center", "0,1"},
                                    {"plane", plane},
                                    {"span", span},
                                    {"escape-radius", radius},
                                    {"max-iter", "200"},
                                    {"precision", "deep"}}),
                          {6, 4});
            }
        }
    }
    EXPECT_EQ(tally.wrong, 0);
}

TEST(Imports, ATestThatWouldLoseDeepPrecisionGivesWayToACircle) {
    for (const char* text :
         {"a { center-mag=0/1/1e30 bailoutest=real }", "a { center-mag=0/1/1e30 bailout=1 }",
          "a { center-mag=-1.75/0/1e30 bailout=2 }", "(view 0 1 1e-17 1e-17)(bailout 1)"}) {
        const Document document = imported(text);
        EXPECT_EQ(document.scene.formula.step, Formula().step) << text;
        EXPECT_THAT(document.warnings.all(), testing::ElementsAre(testing::HasSubstr("|z| = 2.")));
    }
    EXPECT_EQ(imported("(view 0 1 1e-17 1e-17)(bailout 2.25)").scene.escape_radius, 1.5);
}

TEST(FractintTypes, ASymmetryIsNeverForcedAndGetsAWarningUnlessItIsTrue) {
    const Document needle = open_scene(sample("others/true-symmetry.par"));
    EXPECT_EQ(needle.scene, imported("a { maxiter=500 center-mag=-1.7549/0/40 }").scene);
    EXPECT_THAT(needle.warnings.all(), testing::IsEmpty());
    for (const auto& [settings, is_true] : {std::pair{"type=julia symmetry=ORIGIN", true},
                                            {"type=julia params=-1/0 symmetry=xyaxis", true},
                                            {"type=julia symmetry=xaxis", false},
                                            {"type=lambda symmetry=xaxis", false},
                                            {"params=0/0.1 symmetry=xaxis", false},
                                            {"symmetry=yaxis", false},
                                            {"symmetry=origin", false}}) {
        const Warnings warnings = imported(std::string("a { ") + settings + " }").warnings;
        EXPECT_THAT(warnings.text(),
                    testing::MatchesRegex(is_true ? "" : "'symmetry=.*not forced.*"))
            << settings;
    }
}

TEST(FractintTypes, SomeColouringModesChangeTheBailout) {
    EXPECT_EQ(imported("a { biomorph=1 }").scene.escape_radius, 10);
    EXPECT_EQ(imported("a { bailout=9 potential=255/200/400 }").scene.escape_radius, 20);
    EXPECT_EQ(imported("a { bailout=9 potential=255/200/0 }").scene.escape_radius, 3);
}

TEST(FractintTypes, WhatWouldChangeTheShapeIsNamed) {
    expect_refusal("a.par", "a { type=lambdafn function=acos }", "function is 'acos'");
    expect_refusal("a.par", "a { passes=o }", "'passes=o'");
    expect_refusal("a.par", "a { invert=1 }", "invert '1'");
    expect_refusal("a.par", "a { bailoutest=square }", "'square'");
    expect_refusal("a.par", "a { type=newton params=1e99 }", "degree '1e99'");
    EXPECT_THAT(imported("a { type=newton }").warnings.all(),
                testing::ElementsAre(testing::HasSubstr("reaching a root")));

    const Document julia = imported("a { type=julia bailoutest=real passes=o }");
    EXPECT_EQ(julia.scene, imported("a { type=julia }").scene);
    EXPECT_THAT(julia.warnings.all(), testing::ElementsAre(testing::HasSubstr("bailoutest=real"),
                                                           testing::HasSubstr("passes=o")));
}

}  // namespace
}  // namespace juliascope::test
