#include "render/formats/xaos_formulas.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/base/error.h"
#include "render/formats/imported_formula.h"
#include "render/numbers/typed_values.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

using enum XaosFormula::Trait;

constexpr std::string_view usual_view = "0 0 2.5 2.5";
constexpr unsigned like_barnsley = julia_at_first | starts_at_zero;
constexpr unsigned like_newton = starts_at_zero | swaps_z_and_c | finds_roots;
constexpr unsigned like_magnet = starts_at_zero | ends_near_one;

// clang-format off
constexpr std::array<XaosFormula, 23> xaos_formulas{{
    {"mandel", "z^2 + c", "-0.75 0 2.5 2.5"},
    {"mandel3", "z^3 + c", usual_view},
    {"mandel4", "z^4 + c", usual_view},
    {"mandel5", "z^5 + c", usual_view},
    {"mandel6", "z^6 + c", usual_view},
    {"mandel9", "z^9 + c", usual_view},
    {"newton", "newton(z^3 - 1) + c", usual_view, "1.0199502202048319698 0", like_newton},
    {"newton4", "newton(z^4 - 1) + c", usual_view, "1.0199502202048319698 0", like_newton},
    {"barnsley", barnsley_1_step, usual_view, "-0.6 1.1", like_barnsley},
    {"barnsley2", barnsley_2_step, "0 0 2.5 5.5", "-0.6 1.1", like_barnsley},
    {"barnsley3", barnsley_3_step, "0 0 2.5 3.5", "0 0.4", like_barnsley},
    {"symbarn", "c (z - (re(z) < 0 ? -1 : 1) - (im(z) < 0 ? -i : i))", "0 0 8 1", "1.3 1.3",
     julia_at_first, 4},
    {"octo", "(z - c)^3 + prev + c", usual_view, "0 0", starts_at_zero | swaps_z_and_c | tests_sum},
    {"phoenix", "z^2 + re(c) + im(c) prev", usual_view, "0.56667 -0.5",
     julia_at_first | has_real_parts},
    {"magnet", magnet_1_step, "1.5 0 3 4.4", "0 0", like_magnet},
    {"magnet2", magnet_2_step, "1 0 3 3.2", "0 0", like_magnet},
    {"trice", "(z^2 + z)/2 + c", "0 0 2.5 4.5"},
    // Its second z is 2, which must not count as escaped.
    {"catseye", "c/z + z/c", "0 0 2.5 4.5", "0 0", 0, 1.000002},
    {"mbar", "conj(z)^2 + c", "0 0 2.5 3.5"},
    {"mlambda", "c z (1 - z)", "0 0 2.5 5.5", "0.5 0", julia_at_first | swaps_z_and_c},
    {"manowar", manowar_step, usual_view},
    {"spider", spider_step, "0 0 2.5 4.5"},
    {"user", "(abs(re(z)) + i abs(im(z)))^2 + c", "0 0 5 5"},
}};
// clang-format on

std::string projection_of_plane(const std::string& plane) {
    constexpr std::array projections{"z",
                                     "1/z",
                                     "1/z + 0.25",
                                     "z/2 - z^2/4",
                                     "1/(2z) - 1/(4z^2)",
                                     "(1 - 1/z^2)/4",
                                     "1/z - 1.40115"};
    for (std::size_t i = 0; i < projections.size(); ++i) {
        if (plane == std::to_string(i)) return projections.at(i);
    }
    throw InputError(fmt::format("its plane is {}, and XaoS has planes 0 to 6.", quote(plane)));
}

std::string rewritten(std::string_view command, std::string_view text) {
    return with_name(command, [&] { return from_xaos_expression(text); });
}

std::string xaos_step(const XaosFormula& row, const XaosFractal& fractal) {
    if (row.name != "user") return std::string(row.step);
    std::string step =
        fractal.user_step.empty() ? std::string(row.step) : rewritten("usrform", fractal.user_step);
    if (fractal.user_start.empty()) return step;

    // This value is not our `start`. XaoS gives it only to the first step, and it is still the
    // usual first z that meets the bailout and becomes prev.
    const std::string start = rewritten("usrformInit", fractal.user_start);
    if (start.find('z') != std::string::npos)
        throw InputError(fmt::format("usrformInit {} cannot use z.", quote(fractal.user_start)));
    return fmt::format("{} ? {} : {}", after_first_step, step,
                       replaced(step, "z", fmt::format("({})", start)));
}

// Decides what a pixel stands for. The file's other value becomes c or k.
void place_values(Scene& scene, Formula& formula, const XaosFormula& row,
                  const XaosFractal& fractal) {
    const DecimalPoint given = fractal.julia ? fractal.seed : fractal.perturbation;
    const bool zero = given == DecimalPoint{};
    const std::string plus_k = zero ? "" : " + k";
    scene.c = {};
    if (!fractal.julia && !row.has(starts_at_zero)) {
        // Both values follow the pixel, and the first is perturbed.
        formula.plane = Plane::parameter;
        scene.k = given;
        formula.start = "c" + (row.has(swaps_z_and_c) && !zero ? " - k" : plus_k);
        if (row.has(swaps_z_and_c)) formula.projection += plus_k;
    } else if (fractal.julia == row.has(swaps_z_and_c)) {
        formula.plane = Plane::parameter;
        scene.k = given;
        formula.start = zero ? "0" : "k";
        if (row.has(tests_sum)) formula.start = "c" + plus_k;
    } else if (row.has(has_real_parts)) {
        formula.step = "z^2 + c + k prev";
        scene.c.re = given.re;
        scene.k.re = given.im;
    } else {
        scene.c = given;
        if (row.has(finds_roots) && zero) formula.step = replaced(formula.step, " + c", "");
        if (row.has(tests_sum)) {
            scene.k = given;
            formula.projection += plus_k;
        }
    }
}

void set_xaos_limits(Document& document, Formula& formula, const XaosFormula& row,
                     const XaosFractal& fractal) {
    Scene& scene = document.scene;
    set_limits(document, fractal.maxiter, "4");
    if (row.has(finds_roots)) return;

    const double bailout = with_name(
        "bailout", [&] { return parse_number(fractal.bailout, 1e-18, 1e18 / row.bailout_factor); });
    const double radius = row.has(ends_near_one) ? 100 : std::sqrt(bailout * row.bailout_factor);
    scene.escape_radius = radius;
    if (row.has(ends_near_one))
        formula.step = ending_near_one(formula.step, 0.2 / std::sqrt(bailout), formula.step);

    // Where we see an escape a step earlier or later than XaoS does, the iteration limit moves by
    // one too, so that the same points are inside.
    if (row.has(tests_sum)) --scene.max_iter;
    if (needs_deep_precision(scene, formula)) {
        if (radius < std::max(min_escape_radius, modulus_of(scene.c)))
            replace_test_by_circle(document, modulus_of(scene.c));
    } else if (radius < std::max(2.0, modulus_of(scene.c))) {
        formula.step = fmt::format("abs(z) >= {} ? {} : {}", radius, far_away, formula.step);
        scene.escape_radius = widest_radius;
        ++scene.max_iter;
    }
    scene.fix_limit(std::clamp(scene.max_iter, 1U, max_iteration_limit));
}

}  // namespace

const XaosFormula& xaos_formula(std::string_view name) {
    const auto* found = std::ranges::find(xaos_formulas, name, &XaosFormula::name);
    if (found == xaos_formulas.end())
        throw InputError(fmt::format("its formula is {}, which cannot be shown.", quote(name)));
    return *found;
}

void set_xaos_fractal(Document& document, const XaosFormula& row, const XaosFractal& fractal) {
    Formula formula{.step = xaos_step(row, fractal),
                    .projection = projection_of_plane(fractal.plane),
                    .ending = row.has(finds_roots) ? Ending::converge : Ending::escape};
    place_values(document.scene, formula, row, fractal);
    if (row.name == "mandel" && fractal.julia && formula.projection == "z") {
        // The step stays the built-in formula whatever its bailout, which hardly changes this set.
        set_limits(document, fractal.maxiter, fractal.bailout);
    } else {
        set_xaos_limits(document, formula, row, fractal);
    }
    set_formula(document.scene, formula);
}

}  // namespace juliascope
