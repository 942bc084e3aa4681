// What a session does with the map: which plane is the picture, and where c lies.
#include "app/gui/session/session.h"

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/camera/two_planes.h"
#include "render/dynamics/traits.h"
#include "render/find/landmarks.h"
#include "render/scene/named_formulas.h"

namespace juliascope {

void Session::swap_planes() {
    motion.yield_view(controls);
    if (is_projected(controls.scene.formula))
        notices.say("The projection is off. Undo brings it back.");
    go_to(swapped(Moment{controls.scene, other_pins_}));
}

// A drag counts from where it began.
void Session::move_c(const DecimalPoint& c) {
    motion.stop(controls);
    Scene& scene = controls.scene;
    scene.c = c;
    if (controls.drawing_path) film.draw_to(c);
    const bool may_follow = controls.timeline_shown && scene.formula == last_step().formula;
    if (const std::optional<View> view =
            may_follow ? film.followed(last_step(), c) : std::nullopt) {
        scene.view = *view;
    } else {
        follow_c(scene, last_step().c, map_power(scene.formula));
    }
}

void Session::set_c(const DecimalPoint& c) {
    if (!step_uses(controls.scene.formula, Term::c)) {
        controls.scene.c = c;
        return;
    }
    move_c(c);
    keep_c_on_map();
}

// A projected map has no place for c's ring.
void Session::keep_c_on_map() {
    const Formula& formula = controls.scene.formula;
    if (formula.plane == Plane::dynamic || !is_projected(formula))
        bring_c_into_view(controls.scene, map_size);
}

void Session::put_c_on_cardioid(const std::string& angle) {
    constexpr long places = 40;
    const int power = map_power(controls.scene.formula);
    if (power == 0) throw InputError("An angle needs a formula z^n + c, from z = 0.");
    set_c(cardioid_point(power, angle, places));
    notices.say("Moved c to the main cardioid, at the angle " + quote(angle) + ".");
}

void Session::put_c_at_end_of_ray(const std::string& angle) {
    finder.follow_ray(ExternalAngle(angle), controls.scene, map_size);
    motion.stop(controls);
    notices.dismiss();
}

void Session::add_rays_near(Offset place) {
    constexpr double reach = 0.012;  // Of the picture's shorter side.
    motion.stop(controls);
    notices.dismiss();
    attempt([&] { finder.find_rays(place, reach, controls.scene); });
}

bool Session::require_map() {
    const bool has_c = step_uses(controls.scene.formula, Term::c);
    if (!has_c) notices.say("This formula has no c, and so no map.");
    return has_c;
}

void Session::find(PlaceFinder::Task task) {
    motion.stop(controls);
    notices.dismiss();
    finder.start(task, controls.scene, map_size);
}

void Session::take_found_place() {
    attempt([&] {
        const PlaceFinder::Answer answer = finder.take_answer(controls.scene);
        if (!answer) return;
        motion.stop(controls);
        end_step();
        notices.say(answer(controls.scene));
        if (finder.take_waiting_frame()) find(PlaceFinder::Task::frame);
    });
}

}  // namespace juliascope
