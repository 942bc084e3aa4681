// The settings of a .par entry that decide its fractal.
#include "render/formats/fractint.h"

#include <fmt/format.h>

#include <cmath>

#include "render/base/error.h"
#include "render/formats/imported_formula.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

// Fractint drops the fraction.
int whole_part(const Decimal& number) {
    if (std::abs(number.to_double()) > 1000)
        throw InputError(
            fmt::format("its degree {} is outside the range -1000 to 1000.", quote(number.text())));
    return static_cast<int>(number.to_double());
}

std::string phoenix_terms(int degree, std::string_view c) {
    if (degree >= 2) return fmt::format("z^{} * (z + {})", degree - 1, c);
    if (degree <= -3) return fmt::format("z^{} * (z^2 + {})", -degree - 2, c);
    return fmt::format("z^2 + {}", c);
}

std::string with_params(const FractintType& type, const std::vector<Decimal>& params) {
    std::string step(type.step);
    if (step.find("DEGREE") != std::string::npos) {
        int degree = whole_part(params[type.has(FractintType::by_root) ? 0 : 2]);
        if (type.has(FractintType::by_root) && degree < 2) degree = 3;
        step = replaced(step, "DEGREE", constant_text({Decimal::shortest(degree), {}}));
    }
    if (step.starts_with("PHOENIX")) {
        const bool real = type.has(FractintType::phoenix_like);
        step = replaced(step, "PHOENIX",
                        phoenix_terms(whole_part(params[real ? 2 : 4]),
                                      real && !type.start.empty() ? "re(c)" : "c"));
    }
    step = replaced(step, "P1", constant_text({params[0], params[1]}));
    return replaced(step, "P2", constant_text({params[2], params[3]}));
}

std::string with_functions(std::string step, const std::vector<std::string>& names) {
    const auto put = [&](std::string_view mark, std::size_t which, std::string_view argument) {
        if (step.find(mark) == std::string::npos) return;
        const std::string_view function = fractint_function(names[which]);
        if (function.empty())
            throw InputError(
                fmt::format("its function is {}, which cannot be shown.", quote(names[which])));
        step = replaced(step, mark, replaced(function, "z", argument));
    };
    put("FN1_OF_SQUARE", 0, "(z^2)");
    put("FN2_OF_C", 1, "c");
    put("FN1", 0, "z");
    put("FN2", 1, "z");
    return step;
}

// The first z of a Mandelbrot type, before p1 is added.
std::string first_z(const FractintType& type, ParSettings& settings) {
    const std::string given = lower_case(take_setting(settings, "initorbit", ""));
    const std::string inside = lower_case(setting_or(settings, "inside", ""));
    if (type.has(FractintType::zero_start_bof) && inside.starts_with("bof6")) return "0";
    if (given.empty()) return std::string(type.start);
    if (given == "pixel") return "c";
    const std::vector<Decimal> parts = numbers_in("initorbit", given, 2, 2);
    return constant_text({parts[0], parts[1]});
}

// The largest |z| that an orbit starts from, on the author's screen.
double reach_of(const Scene& scene, const Formula& formula, const DecimalPoint& p1) {
    const double pixel = formula.projection == "z"
                             ? modulus_of(scene.view.center) + scene.view.span.to_double() * 5 / 6
                             : HUGE_VAL;
    if (formula.plane == Plane::dynamic) return pixel;
    return modulus_of(p1) + (formula.start == "c" ? pixel : modulus_of(parse_point(formula.start)));
}

}  // namespace

// Fractint's invert=r/x/y maps z to w + r/conj(z - w), with w = x + yi. So r is the radius squared.
std::string fractint_inversion(const std::string& value) {
    if (is_off(value)) return "z";
    const std::vector<Decimal> n = numbers_in("invert", value, 1, 3);
    if (n[0].is_zero()) return "z";
    if (n.size() < 3 || n[0].is_negative())
        throw InputError(fmt::format("invert {} needs a radius above 0 and both parts of a centre.",
                                     quote(value)));
    const std::string center = constant_text({n[1], n[2]});
    return center == "0" ? n[0].text() + "/conj(z)"
                         : fmt::format("{0} + {1}/conj(z - {0})", center, n[0].text());
}

void refuse_plotted_orbits(const ParSettings& settings) {
    if (lower_case(setting_or(settings, "passes", "")).starts_with('o')) {
        throw InputError(
            fmt::format("it has {}, which plots the orbits. Remove that to see the fractal itself.",
                        quote("passes=" + settings.at("passes"))));
    }
}

void set_fractint_fractal(Document& document, const FractintType& type, ParSettings& settings) {
    Scene& scene = document.scene;
    std::vector<Decimal> params =
        numbers_in("params", take_setting(settings, "params", type.params), 1, 10);
    params.resize(10);
    const DecimalPoint p1{params[0], params[1]};
    std::vector<std::string> functions{"sin", "sqr"};
    if (type.step.find("FN") != std::string_view::npos) {
        functions = split(lower_case(take_setting(settings, "function", "sin")), '/');
        functions.emplace_back("sqr");
    }

    Formula formula{.step = with_functions(with_params(type, params), functions),
                    .plane = type.start.empty() ? Plane::dynamic : Plane::parameter,
                    .projection = fractint_inversion(take_setting(settings, "invert", "no")),
                    .ending = type.has(FractintType::by_root) ? Ending::converge : Ending::escape};
    if (formula.plane == Plane::parameter) formula.start = first_z(type, settings);

    const bool split_c = type.has(FractintType::phoenix_like);
    const auto set_if_used = [&](const char* flag, Term variable, const DecimalPoint& value) {
        const bool used = formula.plane == Plane::dynamic || variable == Term::k;
        set_field(scene, flag, "params", used && step_uses(formula, variable) ? value.text() : "0");
    };
    try {
        set_if_used("c", Term::c, split_c ? DecimalPoint{p1.re, {}} : p1);
        set_if_used("k", Term::k,
                    split_c ? DecimalPoint{p1.im, {}} : DecimalPoint{params[2], params[3]});
    } catch (const ExpressionError& error) {
        throw InputError(fmt::format("its formula {}", error.what()));
    }

    if (type.name == "julia" && formula.projection == "z") {
        // The step stays the built-in formula whatever its bailout, which hardly changes this set.
        set_limits(document, take_setting(settings, "maxiter", "150"),
                   take_setting(settings, "bailout", type.bailout));
        return;
    }
    refuse_plotted_orbits(settings);
    const double reach = reach_of(scene, formula, p1);
    if (formula.plane == Plane::parameter && p1 != DecimalPoint{})
        formula.start += " + " + constant_text(p1);
    set_fractint_limits(document, formula, type, settings, functions[0], reach);
    set_formula(scene, formula);
}

}  // namespace juliascope
