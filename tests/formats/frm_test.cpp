// Fractint's type=formula, against a plain calculation of what Fractint does.
#include <fmt/format.h>

#include <numbers>
#include <utility>

#include "render/formats/frm_interpreter.h"
#include "render/formats/imported_formula.h"
#include "render/numbers/typed_values.h"
#include "tests/formats/imported_counts.h"
#include "tests/formats/refusal.h"

namespace juliascope::test {
namespace {

constexpr int frm_limit = 20;

std::string frm_file(const std::string& body, const std::string& settings = "") {
    return fmt::format("a {{ type=formula formulaname=F maxiter={} {} }}\nfrm:f {{{}}}", frm_limit,
                       settings, body);
}

// `goes_on` runs the loop once, on z and any variables of its own.
int frm_count(Point z, const std::function<bool(Point&)>& goes_on) {
    int count = 1;
    while (count < frm_limit && goes_on(z)) ++count;
    return count;
}

// For a loop that ends in |z| < bailout.
int frm_count(Point first, const std::function<Point(Point)>& step, double bailout) {
    return frm_count(first, [&](Point& z) { return std::norm(z = step(z)) < bailout; });
}

// `count_at` takes the pixel's point.
void expect_frm(const std::string& body, const std::string& settings,
                const std::function<int(Point)>& count_at) {
    expect_counts(frm_file(body, "center-mag=0.13/0.21/0.7 " + settings), frm_limit,
                  [&](Point place) { return count_at(Point(0.13, 0.21) + place * 2.0 / 0.7); });
}

// What an expression of constants comes to, after some statements.
Point frm_value(const std::string& expression, const std::string& settings = "",
                const std::string& before = "") {
    const DecimalPoint c =
        imported(frm_file(before + "\nv=" + expression + "\nz=pixel: z=z*z+v, |z|<1e8", settings))
            .scene.c;
    return {c.re.to_double(), c.im.to_double()};
}

TEST(FractintFormulas, OpenAsShortStepsWithTheirConstantsWorkedOut) {
    const Document mix = imported(frm_file(
        "; A comment, with a brace }\n a=real(p1), b=imag(p1), d = real(p2), f=ima\\\n  g(p2),\n"
        "Z=(-a*b/(d*f))^(1/(f-b)), c=fn1(pixel):\n z=a*z^b + d*z^f + c\n |z| < 100",
        "params=-8/2/1/4 function=recip formulafile=none.frm bailout=9 float=y"));
    EXPECT_EQ(mix.scene.formula, (Formula{.step = "-8*z^2 + z^4 + c",
                                          .plane = Plane::parameter,
                                          .start = "2",
                                          .projection = "1/z",
                                          .ending = Ending::escape}));
    EXPECT_EQ(mix.scene.escape_radius, 10);
    EXPECT_THAT(mix.warnings.all(), testing::IsEmpty());

    const std::string both =
        "if (ismand)\n z=c=pixel\n else\n z=pixel, c=p1\n end if: z=sqr(z)+c, |z|<=4";
    EXPECT_EQ(imported(frm_file(both, "params=0.3/0.6 ismand=n")).scene,
              imported("a { type=julia maxiter=20 }").scene);
    EXPECT_EQ(imported(frm_file(both, "center-mag=0/0/1")).scene.formula,
              imported("a { type=mandel }").scene.formula);
}

TEST(FractintFormulas, OperatorsBindAsInFractint) {
    for (const auto& [expression, value] :
         std::map<std::string, Point>{{"-p1^2", 9},
                                      {"2^3^2", 64},
                                      {"2^-1+1e-1*5", 1},
                                      {"8/2/2-1-3", -2},
                                      {"|(3,-4)|+|1+(|p1|)|", 125},
                                      {"1 || 0 && 0", 0},
                                      {"((1,9) < 2) + 2*(p1 >= 3) + 4*(p1 > 3) + 8*(p1 <= 3)", 11},
                                      {"((3,1) == p1) + 2*(1 != 1)", 1},
                                      {"1,-2", {1, -2}},
                                      {"w=maxit + p5", {21, 2}},
                                      {"sqr((1,2))*0 + lastsqr", 5},
                                      {"0^0 + 0^-2 + log(0) + never", 0}}) {
        EXPECT_LT(std::abs(frm_value(expression, "params=3/0/0/0/0/0/0/0/1/2/") - value), 1e-14)
            << expression;
    }
    const std::string choice =
        "if(p1<1), w=10, elseif(p1<2), if(1), w=20, endif, else, w=30, endif";
    for (const int p1 : {0, 1, 2})
        EXPECT_EQ(frm_value("w", fmt::format("params={}", p1), choice), Point(10 + 10 * p1));
}

TEST(FractintFormulas, EachFunctionHasFractintsMeaning) {
    const Point x(-1.7, 0.6);
    const Point root = std::log(x + std::sqrt(x * x - 1.0));
    for (const auto& [name, value] : std::map<std::string, Point>{{"cosxx", std::conj(std::cos(x))},
                                                                  {"cotan", 1.0 / std::tan(x)},
                                                                  {"cotanh", 1.0 / std::tanh(x)},
                                                                  {"flip", {0.6, -1.7}},
                                                                  {"abs", {1.7, 0.6}},
                                                                  {"cabs", std::abs(x)},
                                                                  {"floor", {-2, 0}},
                                                                  {"ceil", {-1, 1}},
                                                                  {"trunc", {-1, 0}},
                                                                  {"round", {-2, 1}},
                                                                  {"asin", std::asin(x)},
                                                                  {"acos", root * Point(0, -1)},
                                                                  {"atan", std::atan(x)},
                                                                  {"asinh", std::asinh(x)},
                                                                  {"acosh", root},
                                                                  {"atanh", std::atanh(x)},
                                                                  {"zero", 0},
                                                                  {"one", 1}}) {
        const std::string settings = "params=-1.7/0.6 function=ident/" + name;
        EXPECT_LT(std::abs(frm_value("fn2(fn1(p1))", settings) - value), 1e-14) << name;
        // The same of a value that varies, which is written in our language.
        const Formula formula =
            imported(frm_file("z=pixel: z=z*z+fn2(z+3), |z|<4", settings + " center-mag=0/0/9"))
                .scene.formula;
        if (name == "zero" || name == "one") continue;
        std::string step = formula.step;
        std::erase(step, ' ');
        const DecimalPoint got = parse_point(replaced(step, "z", "(-4.7+0.6i)"), 20);
        EXPECT_LT(
            std::abs(Point(got.re.to_double(), got.im.to_double()) - (x - 3.0) * (x - 3.0) - value),
            1e-13)
            << formula.step;
    }
    EXPECT_LT(std::abs(frm_value("fn1(1) + fn2(3) + fn3(2) - fn4(1)") -
                       (std::sin(1) + 9 + std::sinh(2) - std::cosh(1))),
              1e-14);
}

TEST(FractintFormulas, TheSignOfAZeroChoosesTheSideOfACut) {
    EXPECT_EQ(frm_value("sqrt(-4)"), Point(0, 2));
    EXPECT_EQ(frm_value("sqrt(-p1)", "params=4"), Point(0, -2));
    // These two starts differ only in that sign.
    const std::string start = "a=real(p1), b=imag(p1), d=real(p2), f=imag(p2), g=1/f, h=1/d";
    EXPECT_LT(frm_value("(-a*b*g*h)^0.5", "params=1/1/1/1", start).imag(), 0);
    EXPECT_GT(frm_value("(-a*b*g*h)^0.5", "params=-1/-1/1/1", start).imag(), 0);

    expect_frm("z=0.5: z=(-z)^1.5+pixel, |z|<16", "", [](Point c) {
        return frm_count(
            0.5, [&](Point z) { return std::pow(-z, 1.5) + c; }, 16);
    });
}

TEST(FractintFormulas, APowerOrALogOfZeroIsZero) {
    expect_frm("z=0: z=sqr(z)/(z^(-3)+0.5)+pixel, |z|<50", "", [](Point c) {
        return frm_count(
            0, [&](Point z) { return z == 0.0 ? c : z * z / (1.0 / (z * z * z) + 0.5) + c; }, 50);
    });
    expect_frm("z=0: z=z*z*log(z)+pixel, |z|<50", "", [](Point c) {
        return frm_count(
            0, [&](Point z) { return z == 0.0 ? c : z * z * std::log(z) + c; }, 50);
    });
}

TEST(FractintFormulas, ThePixelMayGiveTheFirstZAndCInAnyWay) {
    expect_frm(
        "z=0.3*imag(pixel), c=flip(real(pixel))-p1: z=z*z+c, |z|<9", "params=0.2", [](Point pixel) {
            return frm_count(
                0.3 * pixel.imag(), [&](Point z) { return z * z + Point(-0.2, pixel.real()); }, 9);
        });
    // The first z may be outside the circle, and the constant is larger than its radius.
    expect_frm("w=2/pixel: w=3-w*w*0.6, |w|<=8", "", [](Point pixel) {
        return frm_count(
            2.0 / pixel, [](Point w) { return 3.0 - w * w * 0.6; }, 8);
    });
    expect_frm("z=pixel/2: z=-z*z*4+(2.1,0.1), |z|<=4", "", [](Point pixel) {
        return frm_count(
            pixel / 2.0, [](Point z) { return Point(2.1, 0.1) - z * z * 4.0; }, 4);
    });
}

TEST(FractintFormulas, OrbitsAndBailoutsMayHaveAnySize) {
    for (const double bailout : {0.8, 1e18, 1e60}) {
        expect_frm(fmt::format("z=0.4: z=0.02/z^2+z^3+pixel, |z|<{}", bailout), "", [&](Point c) {
            return frm_count(
                0.4, [&](Point z) { return 0.02 / (z * z) + z * z * z + c; }, bailout);
        });
    }
    expect_frm("z=1e12: z=0.3/z^2+pixel, |z|<9", "", [](Point c) {
        return frm_count(
            1e12, [&](Point z) { return 0.3 / (z * z) + c; }, 9);
    });
    // Most of these orbits pass 1e9, and never end.
    expect_frm("z=1: z=z*pixel^4*9, |z|>0.01", "", [](Point c) {
        return frm_count(1, [&](Point& z) { return std::norm(z *= 9.0 * c * c * c * c) > 0.01; });
    });
}

TEST(FractintFormulas, BranchesAndTestsOfAnyKindAreWrittenIntoTheStep) {
    constexpr double pi = std::numbers::pi;
    expect_frm(
        "z=c=pixel: z=log(z)\n if (imag(z)>1)\n z=z-flip(2*pi)\n endif\n"
        "z=exp(2.5*z)+c, |z|<100",
        "", [](Point c) {
            const auto step = [&](Point z) {
                const Point log = std::log(z);
                return std::exp(2.5 * (log - Point(0, log.imag() > 1 ? 2 * pi : 0))) + c;
            };
            return frm_count(c, step, 100);
        });
    expect_frm("z=pixel: h=z^3-1, z=z-h/(3*sqr(z)), .0001 <= |h|", "", [](Point pixel) {
        return frm_count(pixel, [](Point& z) {
            const Point h = z * z * z - 1.0;
            z -= h / (3.0 * z * z);
            return std::norm(h) >= 0.0001;
        });
    });
    expect_frm("z=0, n=0: z=sqr(z)+pixel, n=n+1, lastsqr<9 && (real(z)>-1 || imag(z)>0)", "",
               [](Point c) {
                   return frm_count(0, [&](Point& z) {
                       const double before = std::norm(std::exchange(z, z * z + c));
                       return before < 9 && (z.real() > -1 || z.imag() > 0);
                   });
               });
}

TEST(FractintFormulas, TwoVariablesMayBeZAndTheZBeforeOrItsTwoParts) {
    for (const auto& first : {std::pair{"0", 0.0}, {"pixel", 1.0}, {"pixel/2", 0.5}}) {
        expect_frm(fmt::format("z=pixel, y={}: t=z, z=z*z+0.3-y/2, y=t, |z|<25", first.first), "",
                   [&](Point pixel) {
                       Point y = first.second * pixel;
                       return frm_count(
                           pixel, [&](Point z) { return z * z + 0.3 - std::exchange(y, z) / 2.0; },
                           25);
                   });
    }
    expect_frm(
        "x=y=0: t=x*x-y^2+real(pixel), y=3*x*y+imag(pixel), x=t, |x|+|y|<4", "", [](Point c) {
            const auto step = [&](Point z) {
                return Point(z.real() * z.real() - z.imag() * z.imag(), 3 * z.real() * z.imag()) +
                       c;
            };
            return frm_count(0, step, 4);
        });
}

TEST(FractintFormulas, KeepAViewThatIsMirroredStretchedSkewedOrInverted) {
    const auto count_at = [](Point pixel) {
        return frm_count(
            {0.1, 0.2}, [&](Point z) { return z * z + 1.0 / pixel; }, 16);
    };
    const std::string body = "z=(0.1,0.2), c=1/pixel: z=z*z+c, |z|<16";
    expect_counts(frm_file(body, "corners=-1.9/2.1/1.7/-1.3"), frm_limit,
                  [&](Point place) { return count_at(Point(0.1, 0.2) + 3.0 * std::conj(place)); });

    // The bottom left corner is (-3, -1), so the sides are (5, 0.5) and (1, 2).
    const auto on_screen = [](Point place) {
        return Point(0, 0.25) + 0.75 * place.real() * Point(5, 0.5) + place.imag() * Point(1, 2);
    };
    const std::string skewed = "corners=-2/2/-0.5/1/-3/-1";
    expect_counts(frm_file(body, skewed), frm_limit,
                  [&](Point place) { return count_at(on_screen(place)); });
    expect_counts(frm_file(body, skewed + " invert=2/0.1/0"), frm_limit, [&](Point place) {
        return count_at(0.1 + 2.0 / std::conj(on_screen(place) - 0.1));
    });
    EXPECT_THAT(imported(frm_file(body, skewed)).warnings.all(), testing::IsEmpty());
}

TEST(FractintFormulas, AreFoundInTheNamedFileBesideTheParAndThenInTheParItself) {
    const Folder folder;
    std::filesystem::create_directory(folder / "pars");
    const std::string cubic = "comment { f }\nF(XAXIS) [float=y] { z=0: z=z^3+pixel+(0,1), |z|<4 }";
    write_text(folder / "pars/Mine.FRM", cubic);
    write_text(folder / "pars/notes.txt", cubic);
    write_text(folder / "outside.frm", cubic);
    const auto opened = [&](const std::string& file) {
        write_text(folder / "pars/a.par",
                   frm_file("z=0: z=z^4+pixel, |z|<4", "formulafile=" + file));
        return open_scene(folder / "pars/a.par");
    };
    const Document beside = opened("c:\\fractint\\mine.frm");
    EXPECT_EQ(beside.scene.formula.step, "z^3 + c + i");
    EXPECT_THAT(beside.warnings.text(), testing::HasSubstr("'symmetry=xaxis' is not forced"));
    for (const char* file : {"../outside.frm", "notes.txt", "none.frm"})
        EXPECT_EQ(opened(file).scene.formula.step, "quartic") << file;

    expect_refusal("a.par", "a { type=formula formulaname=G formulafile=b.frm }",
                   "its formula 'G' is not in this file, and 'b.frm' is no .frm file beside it.");
    expect_refusal("a.par", "a { type=formula }", "no formulaname");
    expect_refusal("a.frm", cubic, "Open a .par that names it");
}

TEST(FractintFormulas, WhatCannotBeOneOfOurStepsIsRefusedByNameBeforeItIsChosen) {
    std::string doubling = "z=pixel: ";
    for (int i = 0; i < 100; ++i) doubling += "z=sin(z)+cos(z),";
    std::string branching = "z=pixel: w=z<1,";
    for (int i = 0; i < 40; ++i) branching += fmt::format("if(z>{0}), w=w&&z<-{0}, endif,", i + 2);
    for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
             {"a=b=0: t=a*a-b*b+pixel, b=a*b+1, a=t, |a|<9", "it carries 'a' and 'b' from one"},
             {"z=0, y=1: t=z, z=z*z+y+pixel, y=t, |z|<9", "it carries 'y' and 'z' from one"},
             {"z=y=x=pixel: x=y, y=z+x, z=z*x+w, w=z, |z|<9", "it gives 'w' no first value"},
             {"z=pixel: z=z*z+rand, |z|<4", "it uses 'rand'"},
             {"z=pixel: z=z*z+1, whitesq", "it uses 'whitesq'"},
             {"z=1/p1: z=z*z+pixel, |z|<4", "with these params, a constant in it is undefined"},
             {"z=pixel: z=z*z+1, |z|<p1-1", "with these params, its test is the same"},
             {"z=p1: z=z*z+1, |z|<4", "with these params, it is the same for every pixel"},
             {"z=pixel: z=gamma(z), |z|<4", "'gamma' is not one of Fractint's functions"},
             {"z=pixel: z=z^|z|, |z|<4", "it has ^| with no bracket"},
             {"z=pixel: z=(z*z, |z|<4", "it has ',' where ')' should be"},
             {"z=pixel: z=z*1.2.3, |z|<4", "it has '1.2.3' where a number should be"},
             {"z=pixel: if(z<0), z=z*z", "it ends where 'endif' should be"},
             {"z=pixel: else, z=z*z", "it has 'else' where a statement should be"},
             {doubling + "|z|<4", "as one step, it is longer than the limit of 1,000 bytes"},
             {branching + "z=z*z, w", "it is too long to work out"},
             {std::string(max_frm_nesting + 1, '('), "it passes the limit of 64 levels"},
             {std::string(max_frm_bytes + 1, ','), "it is longer than the limit of 8,192 bytes"}}) {
        EXPECT_THAT(open_text(frm_file(body)).entries.at(0).problem,
                    testing::StartsWith("its formula 'F' cannot be shown: " + cause))
            << body;
    }
    expect_refusal("a.par", frm_file("z=0: z=z*z+pixel, |z|<4", "passes=o"), "'passes=o'");

    // Its counts need only g, but this colouring needs z.
    const std::string two = "z=g=pixel: z=z*z+g, g=sqr(g), |g|<4";
    EXPECT_EQ(imported(frm_file(two, "inside=0 outside=iter center-mag=0/0/1")).scene.formula.step,
              "z^2");
    expect_refusal("a.par", frm_file(two, "inside=bof60"), "it carries 'g' and 'z'");
}

}  // namespace
}  // namespace juliascope::test
