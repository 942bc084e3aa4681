// juliascope find: prints a value of c that can be named, to any number of digits.
#include <fmt/format.h>

#include <future>

#include "app/cli/commands.h"
#include "app/cli/shared_options.h"
#include "app/messages/notify.h"
#include "render/base/error.h"
#include "render/dynamics/traits.h"
#include "render/find/critical_orbit.h"
#include "render/find/formula_framing.h"
#include "render/find/formula_landmarks.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

constexpr const char* find_footer =
    R"(It prints RE,IM. From z = 0, or the formula's critical point, z at step M + N then equals z at
step M, and neither could be less.
Exit status: 0 found, 1 there is none, 2 bad input.)";

Scene map_of(Text formula) {
    Scene scene;
    scene.formula.plane = Plane::parameter;
    scene_field("formula").set(scene, formula);
    if (!scene.formula.parameters.empty() ||
        (step_uses(scene.formula, Term::k) && !step_uses(scene.formula, Term::prev)))
        throw InputError(
            fmt::format("{} has a parameter. Write its value instead.", quote(formula)));
    return scene;
}

// The flags with which `render` draws the small copy at c.
std::string flags_of_copy(const Scene& scene, const DecimalPoint& c) {
    const std::optional<View> copy = views_of_place(scene, c, nullptr).copy;
    if (!copy) throw NotFound("that point lies on no small copy. Start from a filament.");
    return fmt::format("--plane parameter --center {} --span {} --rotate {} --shear {}",
                       copy->center.text(), copy->span.text(), copy->rotation_deg,
                       shear_text(copy->shear));
}

std::uint32_t parse_steps(Text text, int least) {
    return static_cast<std::uint32_t>(parse_integer(text, least, max_period));
}

}  // namespace

void find_command(Arguments arguments) {
    Search search;
    Scene scene = map_of(Formula().step);
    bool frames = false;
    bool has_place = false;
    bool has_last_digit = false;  // An expression such as 1/3 has none.
    std::optional<std::string> angle;

    CommandLine command{
        "juliascope find",
        "Finds the centre of a component of a formula's map, or a Misiurewicz point.",
        {},
        find_footer};
    command.options = {
        {"--near", "RE,IM", "Where to look",
         [&](Text text) {
             search.near = read_typed_point(text);
             has_place = true;
             has_last_digit = search.near == parse_point(text, center_places);
         }},
        {"--period", "N", "The length of the cycle [the lowest nearby]",
         [&](Text text) { search.period = parse_steps(text, 1); }},
        {"--preperiod", "M", "The steps before the cycle: 0 for a centre, 2 and up, or any [0]",
         [&](Text text) {
             search.preperiod =
                 plain_spelling(text) == "any" ? std::nullopt : std::optional(parse_steps(text, 0));
         }},
        {"--angle", "TURNS", "Instead: the main cardioid's point at 1/3, golden or any other angle",
         [&](Text text) { angle = text; }},
        {"--digits", "D", "Digits after the decimal point [as many as the point needs]",
         [&](Text text) {
             search.places = parse_integer(text, 1, c_places_for(Decimal(min_span)));
         }},
        {"--formula", "TEXT|NAME", "Any formula with a critical point [z^2+c]",
         [&](Text text) { scene = map_of(text); }},
        {"--frame", "", "Print the flags of render that show the point's small copy instead",
         [&](Text /*text*/) { frames = true; }}};
    if (!command.parse(arguments)) return;

    if (angle) {
        if (has_place || search.period || search.preperiod != 0U)
            throw InputError(
                "--angle gives the point by itself. Leave out --near, --period and --preperiod.");
        if (frames) throw InputError("--angle gives no small copy. Leave out --frame.");
        const int power = map_power(scene.formula);
        if (power == 0)
            throw InputError(
                fmt::format("{} is not z^n + c, which --angle needs.", quote(scene.formula.step)));
        const DecimalPoint c = with_name(
            "--angle", [&] { return cardioid_point(power, *angle, search.places.value_or(40)); });
        fmt::print("{}\n", c.text());
        return;
    }
    if (!has_place) throw InputError("find needs a place to look. Add --near -0.12,0.75.");

    // The digits that were typed say how near is near.
    const long typed = has_last_digit ? places_of(search.near) : 20;
    search.log_radius = log2_of_place(std::max(typed, 2L)) + 1;
    search.least_places = std::max(search.least_places, typed);
    scene.view = {search.near, span_of(search.log_radius + 5)};
    std::future<Landmark> result = std::async(std::launch::async, find_landmark_of, scene, search);
    if (result.wait_for(std::chrono::seconds(3)) != std::future_status::ready)
        notify("still looking. Long periods and many digits take a while, and Ctrl-C stops it.");
    const Landmark found = result.get();
    fmt::print("{}\n", frames ? flags_of_copy(scene, found.c) : found.c.text());
    if (!search.period || !search.preperiod) notify("that is " + found.name() + ".");
    if (found.may_not_be_nearest)
        notify("a nearer one may exist. Such points lie too close together here to try them all.");
}

}  // namespace juliascope
