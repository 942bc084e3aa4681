// The settings of a .par entry of type=formula that decide its fractal.
#include "render/formats/fractint.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/frm_step.h"
#include "render/formats/imported_formula.h"
#include "render/numbers/big_point.h"

namespace juliascope {
namespace {

// Whether the entry's colours depend on z. A number for `inside` or `outside` is just one colour of
// the palette.
bool colours_by_z(const ParSettings& settings) {
    const auto is_mode = [&](const char* key) {
        const std::string value = lower_case(setting_or(settings, key, "0"));
        return value.find_first_not_of("-0123456789") != std::string::npos &&
               !value.ends_with("iter");
    };
    return is_mode("inside") || is_mode("outside") || !is_off(setting_or(settings, "decomp", "no"));
}

FrmInputs take_frm_inputs(ParSettings& settings) {
    FrmInputs inputs;
    std::vector<Decimal> params =
        numbers_in("params", take_setting(settings, "params", "0"), 1, 10);
    params.resize(10);
    for (std::size_t i = 0; i < inputs.params.size(); ++i)
        inputs.params[i] = {params[2 * i].to_double(), params[2 * i + 1].to_double()};

    const std::vector<std::string> names =
        split(lower_case(take_setting(settings, "function", "")), '/');
    for (std::size_t i = 0; i < std::min(names.size(), inputs.functions.size()); ++i) {
        if (!names[i].empty()) inputs.functions[i] = names[i];
    }
    inputs.maxit =
        numbers_in("maxiter", setting_or(settings, "maxiter", "150"), 1, 1)[0].to_double();
    inputs.ismand = !is_off(take_setting(settings, "ismand", "yes"));
    inputs.colours_by_z = colours_by_z(settings);
    return inputs;
}

// Four pixels around a circle, and on neither of its axes.
FrmProbes probes_around(FrmNumber center, double radius) {
    FrmProbes probes;
    FrmNumber offset = radius * FrmNumber(0.8, 0.6);
    for (FrmNumber& probe : probes) {
        probe = center + offset;
        offset *= FrmNumber(0, 1);
    }
    return probes;
}

template <typename Function>
void about_frm(const ParSettings& settings, const Function& function) {
    try {
        function();
    } catch (const InputError& error) {
        throw InputError(fmt::format("its formula {} cannot be shown: {}",
                                     quote(setting_or(settings, "formulaname", "")), error.what()));
    }
}

// The number as text. A part that is only rounding noise, as the cosine of a right angle is,
// becomes 0.
std::string frm_constant_text(FrmNumber number) {
    const auto part = [&](double value) {
        return Decimal::shortest(std::abs(value) < 1e-15 * std::abs(number) ? 0 : value);
    };
    return constant_text({part(number.real()), part(number.imag())});
}

// Moves each point of our view to where a stretched or skewed screen has it. A point's move is in
// proportion to its height above the centre, which is im((z - centre) / right).
std::string distortion(const View& view, FrmNumber shape) {
    if (shape == plain_screen_shape) return "z";
    const FrmNumber right = std::polar(1.0, view.rotation_deg * std::numbers::pi / 180);
    const FrmNumber move = right * (shape - plain_screen_shape) / plain_screen_shape.imag();
    std::string offset = "z - " + constant_text(view.center);
    if (right != 1.0) offset = fmt::format("({})/{}", offset, frm_constant_text(right));
    return fmt::format("z + {}*im({})", frm_constant_text(move), offset);
}

// outer(inner(z)). No function has a z in its name.
std::string composed_projection(const std::string& outer, const std::string& inner) {
    return outer == "z" ? inner : inner == "z" ? outer : replaced(outer, "z", "(" + inner + ")");
}

// A symmetry such as XAXIS_NOPARM holds only if the params are 0.
std::string symmetry_of_block(const FrmBlock& block, const FrmInputs& inputs) {
    const std::size_t condition = block.symmetry.find("_no");
    const FrmNumber p1 = inputs.params[0];
    const bool holds = block.symmetry.ends_with("_noreal")   ? p1.real() == 0
                       : block.symmetry.ends_with("_noimag") ? p1.imag() == 0
                                                             : inputs.params == FrmInputs().params;
    const bool none = block.symmetry.empty() || block.symmetry == "nosym" ||
                      (condition != std::string::npos && !holds);
    return none ? "none" : block.symmetry.substr(0, condition);
}

}  // namespace

void check_frm_entry(const FrmBlock& block, const ParSettings& settings) {
    ParSettings left = settings;
    FrmInputs inputs = take_frm_inputs(left);
    inputs.pixels = probes_around(0, 1);
    about_frm(settings, [&] { frm_step(block.body, inputs, 0); });
}

void set_frm_fractal(Document& document, const FrmBlock& block, std::complex<double> shape,
                     ParSettings& settings) {
    Scene& scene = document.scene;
    refuse_plotted_orbits(settings);
    FrmInputs inputs = take_frm_inputs(settings);
    set_limits(document, take_setting(settings, "maxiter", "150"), "4");

    const double width = scene.view.span.to_double() / plain_screen_shape.imag();
    const double corner = width * std::max(std::abs(1.0 + shape), std::abs(1.0 - shape)) / 2;
    const FrmNumber center = nearest_double(scene.view.center);
    inputs.pixels = probes_around(center, corner);
    const std::string inverted = fractint_inversion(take_setting(settings, "invert", "no"));
    const std::string pixel = composed_projection(inverted, distortion(scene.view, shape));

    about_frm(settings, [&] {
        FrmStep step =
            frm_step(block.body, inputs, inverted == "z" ? std::abs(center) + corner : HUGE_VAL);
        step.formula.projection = composed_projection(step.formula.projection, pixel);
        set_formula(scene, step.formula);
        set_field(scene, "c", "its c", step.c.text());
        scene.escape_radius = step.escape_radius;
    });
    settings.try_emplace("symmetry", symmetry_of_block(block, inputs));
    // Fractint reads the last three only for its other types.
    for (const char* key : {"formulaname", "formulafile", "bailout", "bailoutest", "initorbit"})
        settings.erase(key);
}

}  // namespace juliascope
