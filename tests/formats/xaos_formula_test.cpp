// XaoS's formulas, modes and planes, against a plain calculation of what XaoS does.
#include <numbers>

#include "render/formats/xaos_formulas.h"
#include "tests/formats/imported_counts.h"
#include "tests/formats/refusal.h"

namespace juliascope::test {
namespace {

constexpr int xaos_limit = 30;

// From the two values that XaoS hands to a formula.
using XaosCount = std::function<int(Point first, Point second)>;

// `step` gets z, c and the z before.
XaosCount xaos_escape(const std::function<Point(Point, Point, Point)>& step, double bailout = 4) {
    return [=](Point z, Point c) {
        int count = 0;
        for (Point prev; count < xaos_limit && std::norm(z) < bailout; ++count)
            prev = std::exchange(z, step(z, c, prev));
        return count;
    };
}

const char* const xaos_view = "(maxiter 30)(angle 20)(view 0.13 0.21 3 3)";

Point xaos_point(Point place) {
    return Point(0.13, 0.21) + 3.0 * std::conj(place) * std::polar(1.0, -std::numbers::pi / 9);
}

// In its Julia mode, and in its Mandelbrot mode with a perturbation.
void expect_both_modes(const std::string& formula, bool starts_at_zero, const XaosCount& count,
                       int late = 0) {
    expect_counts(
        formula + xaos_view + "(julia #t)(juliaseed 0.61 0.85)", xaos_limit,
        [&](Point place) {
            return count(xaos_point(place), {0.61, 0.85});
        },
        late);
    expect_counts(
        formula + xaos_view + "(julia #f)(perturbation 0.1 0.2)", xaos_limit,
        [&](Point place) {
            const Point pixel = xaos_point(place);
            return count(Point(0.1, 0.2) + (starts_at_zero ? 0 : pixel), pixel);
        },
        late);
}

TEST(XaosFormulas, EscapingOnesGiveXaosCounts) {
    expect_both_modes("(formula 'mandel3)", false,
                      xaos_escape([](Point z, Point c, Point) { return z * z * z + c; }));
    expect_both_modes("(formula 'phoenix)", false, xaos_escape([](Point z, Point c, Point prev) {
                          return z * z + c.real() + c.imag() * prev;
                      }));
    expect_both_modes("(formula 'barnsley2)", true, xaos_escape([](Point z, Point c, Point) {
                          return c * (z + ((z * c).imag() < 0 ? 1.0 : -1.0));
                      }));
    const XaosCount lambda = xaos_escape([](Point z, Point c, Point) { return c * z * (1.0 - z); });
    expect_both_modes("(formula 'mlambda)", false, [&](Point c, Point z) { return lambda(z, c); });
}

TEST(XaosFormulas, ThoseWithASecondVariableAreWrittenWithPrev) {
    expect_both_modes("(formula 'spider)", false, [](Point z, Point c) {
        int count = 0;
        for (; count < xaos_limit && std::norm(z) < 4; ++count) {
            z = z * z + c;
            c = c / 2.0 + z;
        }
        return count;
    });
    const auto octo = [](Point c, Point z) {
        int count = 0;
        for (Point w; count < xaos_limit && std::norm(w) < 4; ++count) {
            const Point next = z * z * z + w;
            w = std::exchange(z, next) + c;
        }
        return count;
    };
    expect_both_modes("(formula 'octo)", true, octo, -1);
}

TEST(XaosFormulas, NewtonAndTheMagnetEndAsInXaos) {
    expect_both_modes("(formula 'newton)", true, [](Point c, Point z) {
        int count = 0;
        for (double gap = 1; count < xaos_limit && gap > 1e-6; ++count) {
            const Point next = (2.0 * z + 1.0 / (z * z)) / 3.0 + c;
            gap = std::norm(next - std::exchange(z, next));
        }
        return count;
    });
    expect_both_modes("(formula 'magnet)(bailout 400)", true, [](Point z, Point c) {
        int count = 0;
        for (; count < xaos_limit && std::abs(z) < 100 && std::abs(z - 1.0) > 0.01; ++count)
            z = std::pow((z * z + c - 1.0) / (2.0 * z + c - 2.0), 2);
        return count;
    });
}

TEST(XaosFormulas, EachPlaneHasItsProjection) {
    const XaosCount count = xaos_escape([](Point z, Point c, Point) { return z * z + c; });
    const auto lambda = [](Point z) { return z / 2.0 - z * z / 4.0; };
    for (std::size_t plane = 0; plane < 7; ++plane) {
        expect_counts(xaos_view + ("(plane " + std::to_string(plane) + ")"), xaos_limit,
                      [&](Point place) {
                          const Point z = xaos_point(place);
                          const Point w = 1.0 / z;
                          const std::array c{
                              z, w, w + 0.25, lambda(z), lambda(w), lambda(w + 1.0), w - 1.40115};
                          return count(c.at(plane), c.at(plane));
                      });
    }
}

TEST(XaosFormulas, ABailoutUnderFourOrUnderCIsKept) {
    expect_both_modes("(formula 'mandel3)(bailout 2)", false,
                      xaos_escape([](Point z, Point c, Point) { return z * z * z + c; }, 2), 1);
    EXPECT_EQ(imported("(formula 'mandel3)(julia #t)(juliaseed 3 0)").scene.formula.step,
              "abs(z) >= 2 ? 1e10 : z^3 + c");
    EXPECT_THAT(imported("(julia #t)(bailout 2)").warnings.all(),
                testing::ElementsAre(testing::HasSubstr("bailout '2'")));
    expect_refusal("a.xpf", "(formula 'magnet)(bailout 0)", "bailout '0'");
}

TEST(XaosFormulas, TheyOpenUnderOurNamesWithXaosDefaults) {
    const auto expect_scene = [](const std::string& text,
                                 std::map<std::string, std::string> fields) {
        fields.insert({{"span", "2.5"}, {"max-iter", "170"}, {"colouring", "banded"}});
        EXPECT_EQ(imported(text).scene, scene_of(fields)) << describe(imported(text).scene);
    };
    expect_scene("(initstate)", {{"c", "0"},
                                 {"plane", "parameter"},
                                 {"start", "c"},
                                 {"center", "-0.75"},
                                 {"escape-radius", "2"}});
    expect_scene("(formula 'barnsley)", {{"formula", "barnsley"},
                                         {"ending", "escape"},
                                         {"c", "-0.6,-1.1"},
                                         {"escape-radius", "2"}});
    expect_scene("(formula 'phoenix)", {{"formula", "phoenix"},
                                        {"ending", "escape"},
                                        {"c", "0.56667"},
                                        {"k", "-0.5"},
                                        {"escape-radius", "2"}});
    EXPECT_EQ(imported("(formula 'newton)").scene.formula,
              (Formula{.step = "newton", .ending = Ending::converge}));
    EXPECT_EQ(
        imported("(formula 'newton)(julia #t)").scene.formula,
        (Formula{
            .step = "nova", .plane = Plane::parameter, .start = "k", .ending = Ending::converge}));
}

TEST(XaosFormulas, ATypedOneKeepsItsWayUpAndItsFirstZ) {
    expect_both_modes(R"((formula 'user)(usrform "Z^2 + C + {0.1;0.3}P")(usrformInit ""))", false,
                      xaos_escape([](Point z, Point c, Point prev) {
                          return z * z + c + Point(0.1, 0.3) * prev;
                      }));
    // The bailout is first tested on the pixel, and prev becomes the pixel too.
    expect_counts(std::string("(usrform \"z^2+c-p/4\")(usrformInit \"im(c)\")") + xaos_view,
                  xaos_limit, [](Point place) {
                      const Point pixel = xaos_point(place);
                      return xaos_escape([](Point z, Point c, Point prev) {
                          const Point used = prev == 0.0 ? c.imag() : z;
                          return used * used + c - prev / 4.0;
                      })(pixel, pixel);
                  });
}

TEST(XaosFormulas, TypedTextBindsAsInXaos) {
    EXPECT_EQ(from_xaos_expression("z^2^3^4"), "((z^2)^3)^4");
    EXPECT_EQ(from_xaos_expression("-2^2+1/2z"), "(-2)^2 + 1/2*z");
    EXPECT_EQ(from_xaos_expression("z^-1.5e-1c-2e"), "z^(-0.15)*c - 2*e");
    EXPECT_EQ(from_xaos_expression("logn(5;z+1)^2[+1,-2]"), "(log(z + 1)/log(5))^2*(1-2i)");
    EXPECT_EQ(from_xaos_expression("powd(rabs(z),p)cot(pi_2)"),
              "pow(abs(re(z)), re(prev))*(1/tan((pi/2)))");
}

TEST(XaosFormulas, TypedTextThatCannotBeKeptIsRefusedByName) {
    const auto refuse = [](const std::string& step, const std::string& cause) {
        expect_refusal("a.xpf", "(usrform \"" + step + "\")", cause);
    };
    refuse("RTNI(z;2;1)+c", "the function 'rtni'");
    refuse("z^2+c/n", "the variable 'n'");
    refuse("z^2+k", "the variable 'k'");
    refuse("pow(z)", "',' is missing");
    refuse("z^2+", "a value is missing");
    refuse("z)", "character 2");
    refuse(std::string(400, '(') + "z" + std::string(400, ')'), "32 levels");
    refuse(std::string(2000, 'z'), "1,000 bytes");
    std::string many;
    for (int i = 0; i < 33; ++i) many += "sin(z)";
    refuse(many, "32 functions");
    expect_refusal("a.xpf", R"((usrform "z^2+c")(usrformInit "z"))", "usrformInit 'z'");
}

}  // namespace
}  // namespace juliascope::test
