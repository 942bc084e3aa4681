// Fractint's types, against a plain calculation of what Fractint does.
#include "tests/formats/imported_counts.h"
#include "tests/formats/refusal.h"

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
    EXPECT_EQ(formula_of("type=phoenix"), Formula{.step = "phoenix"});
    EXPECT_EQ(formula_of("type=newtbasin params=1"), Formula{.step = "newton"});
    EXPECT_EQ(formula_of("type=complexnewton params=5/-1/2").step, "newton(z^(5-1i) - 2)");
}

TEST(FractintTypes, AFilesOnlyPlainJuliaSetNeedsNoName) {
    const Folder folder;
    write_text(folder / "a.par",
               "m { type=mandel } j { type=julia } i { type=julia invert=1/0/0 }");
    EXPECT_EQ(open_scene(folder / "a.par").name, "j");
}

TEST(FractintTypes, SomeColouringModesChangeTheBailout) {
    EXPECT_EQ(imported("a { biomorph=1 }").scene.escape_radius, 10);
    EXPECT_EQ(imported("a { bailout=9 potential=255/200/400 }").scene.escape_radius, 20);
    EXPECT_EQ(imported("a { bailout=9 potential=255/200/0 }").scene.escape_radius, 3);
}

TEST(FractintTypes, WhatWouldChangeTheShapeIsNamed) {
    expect_refusal("a.par", "a { type=lambdafn function=acos }", "function is 'acos'");
    expect_refusal("a.par", "a { type=lambda symmetry=xaxis }", "'symmetry=xaxis'");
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
