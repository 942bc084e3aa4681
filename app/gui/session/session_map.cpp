// What a session does with the map: which plane is the picture, and where c lies.
#include "app/gui/session/session.h"

#include <utility>

#include "render/base/text.h"
#include "render/find/landmarks.h"
#include "render/formula/traits.h"
#include "render/scene/named_formulas.h"
#include "render/scene/two_planes.h"

namespace juliascope {

void Session::swap_planes() {
    motion.yield_view(controls);
    if (controls.scene.formula.projection != Formula().projection)
        notices.say("The projection is off. Undo brings it back.");
    controls.scene = swapped(controls.scene);
}

// A drag counts from where it began.
void Session::move_c(const DecimalPoint& c) {
    motion.stop(controls);
    Scene& scene = controls.scene;
    scene.c = followed_c_ = c;
    follow_c(scene, last_step().c, traits_of(map_formula(scene.formula)).perturbed_power);
}

void Session::put_c_on_cardioid(const std::string& angle) {
    constexpr long places = 40;
    const DecimalPoint c =
        cardioid_point(power_for(controls.scene.formula, "An angle"), angle, places);
    move_c(c);
    if (!map_shows_c(controls.scene)) centre_map_on_c();
    notices.say("Moved c to the main cardioid, at the angle " + quote(angle) + ".");
}

bool Session::require_map() {
    const bool has_c = step_uses(controls.scene.formula, Term::c);
    if (!has_c) notices.say("This formula has no c, and so no map.");
    return has_c;
}

void Session::find(PlaceFinder::Task task) {
    motion.stop(controls);
    notices.dismiss();
    finder.start(task, controls.scene);
}

void Session::centre_map_on_c() {
    View map = view_of(controls.scene, Plane::parameter);
    map.center = controls.scene.c;
    set_view(controls.scene, Plane::parameter, map);
}

void Session::follow_map() {
    attempt([&] {
        const PlaceFinder::Answer answer = finder.take_answer(controls.scene);
        if (!answer) return;
        motion.stop(controls);
        end_step();
        notices.say(answer(controls.scene));
        followed_c_ = controls.scene.c;
        if (finder.take_waiting_frame()) find(PlaceFinder::Task::frame);
    });

    // The small map follows a c that was typed, or that Play has taken out of it.
    const Scene& scene = controls.scene;
    if (std::exchange(followed_c_, scene.c) == scene.c || scene.formula.plane == Plane::parameter)
        return;
    const Offset place = place_in(view_of(scene, Plane::parameter), scene.c);
    if (std::abs(place.x) > 0.6 || std::abs(place.y) > 0.5) centre_map_on_c();
}

}  // namespace juliascope
