// What ends an orbit in Fractint. Unlike us, it never tests the first z, and it has other shapes
// than a circle. Where that could show, its test is written into the step.
#include "render/formats/fractint.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/imported_formula.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// The step that gives NEXT until TESTED reaches RADIUS, for each value of `bailoutest`.
std::string_view bailout_test(const std::string& name) {
    static const std::map<std::string_view, std::string_view> tests{
        {"mod", "abs(TESTED) < RADIUS ? NEXT : OUT"},
        {"real", "abs(re(TESTED)) < RADIUS ? NEXT : OUT"},
        {"imag", "abs(im(TESTED)) < RADIUS ? NEXT : OUT"},
        {"or", "abs(re(TESTED)) >= RADIUS ? OUT : abs(im(TESTED)) < RADIUS ? NEXT : OUT"},
        {"and", "abs(re(TESTED)) < RADIUS ? NEXT : abs(im(TESTED)) < RADIUS ? NEXT : OUT"},
        {"manh", "abs(re(TESTED)) + abs(im(TESTED)) < RADIUS ? NEXT : OUT"},
        {"manr", "abs(re(TESTED) + im(TESTED)) < RADIUS ? NEXT : OUT"}};
    if (!tests.contains(name))
        throw InputError(fmt::format("bailoutest {} is not one of Fractint's.", quote(name)));
    return tests.at(name);
}

// The version that wrote the entry, such as 1960 for Fractint 19.6. Its successor, Iterated
// Dynamics, starts again from small numbers, which count here as the newest.
double release_of(const ParSettings& settings) {
    const std::string reset = setting_or(settings, "reset", "0");
    const double release = reset.empty() ? 1730 : numbers_in("reset", reset, 1, 4)[0].to_double();
    return release < 1000 ? HUGE_VAL : release;
}

// The bailout, which is R². Some colouring modes change it.
double bailout_of(const FractintType& type, ParSettings& settings) {
    std::string_view usual = type.bailout;
    if (type.has(FractintType::tests_one_part) && release_of(settings) < 1800 &&
        !is_off(setting_or(settings, "float", "no")))
        usual = "2500";
    else if (setting_or(settings, "biomorph", "-1") != "-1")
        usual = "100";

    std::string key = "bailout";
    std::string text = take_setting(settings, key, usual);
    if (const std::vector<std::string> potential =
            split(setting_or(settings, "potential", ""), '/');
        potential.size() >= 3 && !is_off(potential[0]) && !potential[2].empty() &&
        !is_off(potential[2])) {
        key = "potential";
        text = potential[2];
    }
    const double bailout = numbers_in(key, text, 1, 1)[0].to_double();
    if (bailout < 1 || bailout > 1e18)
        throw InputError(fmt::format("{} {} is outside the range 1 to 1e18.", key, quote(text)));
    return std::floor(bailout);
}

// lambdafn and mandelfn test z before the step, in the direction in which their function grows.
std::string test_for_function(const FractintType& type, const ParSettings& settings,
                              std::string_view function, double bailout) {
    if (function == "exp") {
        const bool old = release_of(settings) <= 2002;
        return fmt::format(
            "abs(re(z)) >= {} ? OUT : abs(im(z)) >= {} ? OUT : "
            "re(z) < {} ? NEXT : cos(im(z)) < 0 ? NEXT : OUT",
            old ? "640" : "8", old ? "1e8" : "1000", bailout);
    }
    const bool upward =
        function == "sin" || function == "cosxx" || (function == "cos" && type.start.empty());
    const bool sideways = function == "sinh" || function == "cosh";
    return replaced(bailout_test(upward ? "imag" : (sideways ? "real" : "or")), "TESTED", "z");
}

}  // namespace

void set_fractint_limits(Document& document, Formula& formula, const FractintType& type,
                         ParSettings& settings, std::string_view function, double reach) {
    Scene& scene = document.scene;
    set_limits(document, take_setting(settings, "maxiter", "150"), "4");
    const double bailout = bailout_of(type, settings);
    const std::string shape = lower_case(take_setting(settings, "bailoutest", "mod"));
    if (type.has(FractintType::by_root)) {
        document.warnings.add(
            "its test for reaching a root cannot be kept, so its bands lie elsewhere.");
        return;
    }

    const double radius = std::sqrt(bailout);
    const std::string next = formula.step;
    scene.escape_radius = radius;
    // A first z outside the circle is sure to stay outside only if the radius is 2 or more.
    const bool may_return = radius < 2 || !type.has(FractintType::never_returns);
    const bool needs_own_test = type.has(FractintType::tests_one_part) || shape != "mod" ||
                                radius < std::max(min_escape_radius, modulus_of(scene.c)) ||
                                (reach >= radius && may_return);
    if (needs_own_test && needs_deep_precision(scene, formula)) {
        replace_test_by_circle(document, radius);
    } else if (needs_own_test) {
        std::string step = type.has(FractintType::tests_one_part)
                               ? test_for_function(type, settings, function, bailout)
                               : std::string(bailout_test(shape));
        step = replaced(replaced(step, "RADIUS", fmt::format("{}", radius)), "OUT", far_away);
        formula.step = replaced(replaced(step, "TESTED", next), "NEXT", next);
        scene.escape_radius = widest_radius;
    }
    if (type.has(FractintType::magnetic))
        formula.step = ending_near_one(next, std::sqrt(1.0 / 32768), formula.step);
}

}  // namespace juliascope
