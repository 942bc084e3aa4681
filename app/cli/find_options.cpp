#include "app/cli/find_options.h"

#include <fmt/format.h>

#include "app/cli/shared_options.h"
#include "render/base/error.h"
#include "render/dynamics/traits.h"
#include "render/find/critical_orbit.h"
#include "render/find/formula_framing.h"
#include "render/find/formula_landmarks.h"
#include "render/numbers/typed_values.h"
#include "render/rays/landing.h"
#include "render/rays/landing_angles.h"
#include "render/scene/named_formulas.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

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

std::uint32_t parse_steps(Text text, int least) {
    return static_cast<std::uint32_t>(parse_integer(text, least, max_period));
}

}  // namespace

FindOptions::FindOptions(Notify tell, const std::atomic<bool>* cancel)
    : tell_(std::move(tell)), scene_(map_of(Formula().step)) {
    search_.cancel = cancel;
}

void FindOptions::add_to(CommandLine& command) {
    command.options = {
        {"--near", "RE,IM", "Where to look",
         [this](Text text) {
             search_.near = read_typed_point(text, tell_);
             has_place_ = true;
             has_last_digit_ = search_.near == parse_point(text, center_places);
         }},
        {"--period", "N", "The length of the cycle [the lowest nearby]",
         [this](Text text) { search_.period = parse_steps(text, 1); }},
        {"--preperiod", "M", "The steps before the cycle: 0 for a centre, 2 and up, or any [0]",
         [this](Text text) {
             search_.preperiod =
                 plain_spelling(text) == "any" ? std::nullopt : std::optional(parse_steps(text, 0));
         }},
        {"--angle", "TURNS", "Instead: the main cardioid's point at 1/3, golden or any other angle",
         [this](Text text) { angle_ = text; }},
        {"--external", "TURNS", "Instead: the point where the ray of this angle lands, such as 1/6",
         [this](Text text) { external_.emplace(text); }},
        {"--digits", "D", "Digits after the decimal point [as many as the point needs]",
         [this](Text text) {
             search_.places = parse_integer(text, 1, c_places_for(Decimal(min_span)));
         }},
        {"--formula", "TEXT|NAME", "Any formula with a critical point [z^2+c]",
         [this](Text text) { scene_ = map_of(text); }},
        {"--frame", "", "Print the flags of render that show the point's small copy instead",
         [this](Text /*text*/) { frames_ = true; }},
        {"--rays", "", "Print the angles of the rays that land at the point, or at a centre's root",
         [this](Text /*text*/) { wants_rays_ = true; }}};
}

FoundPoint FindOptions::find() {
    if (frames_ && wants_rays_) throw InputError("Give --frame or --rays, and not both.");
    if (angle_ && external_) throw InputError("Give --angle or --external, and not both.");
    const int power = wants_rays_ ? power_for("--rays") : 0;
    FoundPoint found = angle_ ? at_internal_angle() : external_ ? at_external_angle() : nearby();
    if (!wants_rays_ || !found.rays.empty()) return found;
    if (found.landmark) {
        found.rays = angles_of_landmark(power, found.c, found.landmark->repetition, search_.cancel);
    } else if (const auto root = as_parabolic(power, found.c, search_.cancel)) {
        found.rays = angles_of_parabolic(*root, search_.cancel);
    } else {
        throw NotFound(fmt::format("rays are found only for an angle p/q with q up to {}.",
                                   max_parabolic_period));
    }
    return found;
}

int FindOptions::power_for(const char* flag) const {
    if (const int power = map_power(scene_.formula); power > 0) return power;
    throw InputError(
        fmt::format("{} is not z^n + c, which {} needs.", quote(scene_.formula.step), flag));
}

void FindOptions::require_alone(const char* flag) const {
    if (has_place_ || search_.period || search_.preperiod != 0U) {
        throw InputError(fmt::format(
            "{} gives the point by itself. Leave out --near, --period and --preperiod.", flag));
    }
    if (frames_) throw InputError(fmt::format("{} gives no small copy. Leave out --frame.", flag));
}

FoundPoint FindOptions::at_internal_angle() const {
    require_alone("--angle");
    const int power = power_for("--angle");
    return {with_name("--angle", [&] {
        return cardioid_point(power, angle_.value_or(""), places_to_print(40));
    })};
}

FoundPoint FindOptions::at_external_angle() const {
    require_alone("--external");
    const Landing landing = landing_of(power_for("--external"), external_.value(), search_.cancel);
    const long places = places_to_print(std::max(40L, landing.places));
    FoundPoint found{landing.to_places(places + 4, search_.cancel).to_places(places)};
    found.name = landing.name();
    if (!landing.parabolic) {
        found.landmark = {found.c, landing.repetition};
    } else if (wants_rays_) {
        found.rays = angles_of_parabolic(*landing.parabolic, search_.cancel);
    }
    return found;
}

// The rays are found from the point, which then needs all its own digits.
long FindOptions::places_to_print(long own) const {
    return wants_rays_ ? own : search_.places.value_or(own);
}

FoundPoint FindOptions::nearby() {
    if (wants_rays_) search_.places.reset();
    if (!has_place_) throw InputError("find needs a place to look. Add --near -0.12,0.75.");

    // The last digit that was typed sets the radius of the search.
    const long typed = has_last_digit_ ? places_of(search_.near) : 20;
    search_.log_radius = log2_of_place(std::max(typed, 2L)) + 1;
    search_.least_places = std::max(search_.least_places, typed);
    scene_.view = {search_.near, span_of(search_.log_radius + 5)};
    const Landmark landmark = find_landmark_of(scene_, search_);
    if (!frames_) return {landmark.c, landmark.name(), landmark};

    const std::optional<View> copy = views_of_place(scene_, landmark.c, search_.cancel).copy;
    if (!copy) throw NotFound("that point lies on no small copy. Start from a filament.");
    scene_.view = *copy;
    return {landmark.c, landmark.name(), landmark, scene_};
}

std::string doubt_about(const FoundPoint& found) {
    if (!found.landmark || !found.landmark->may_not_be_nearest) return "";
    return "a nearer one may exist. Such points lie too close together here to try them all.";
}

}  // namespace juliascope
