// What each action of the menus and the keys does.
#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "app/gui/controls/panes.h"
#include "app/gui/session/session.h"
#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"
#include "render/camera/whole_view.h"
#include "render/dynamics/traits.h"
#include "render/formats/scene_file.h"
#include "render/scene/named_formulas.h"
#include "render/scene/parameter_text.h"
#include "render/scene/scene_fields.h"

namespace juliascope {

void Session::perform(Action action) {
    attempt([&] { act(action); });
}

void Session::act(Action action) {
    const auto toggle = [&](bool& value, const std::string& on, const std::string& off) {
        value = !value;
        notices.say(value ? on : off);
    };
    const auto toggle_dialog = [&](Dialog dialog) {
        controls.dialog = controls.dialog == dialog ? Dialog::none : dialog;
        store.refresh_bookmarks();
    };
    Scene& scene = controls.scene;

    switch (action) {
        case Action::open:
            return chooser.ask({"Open a scene, a picture, a film or a palette",
                                false,
                                {},
                                [this](const auto& path, IfExists) { open(path); }});
        case Action::save_scene: return save_as_toml("scene", scene_text({scene}));
        case Action::export_tab:
            controls.tab = Tab::save;
            controls.exports_film = controls.exports_film || controls.timeline_shown;
            controls.panel_shown = true;
            return;
        case Action::cancel_exports:
            if (exports.unfinished() == 0) notices.say("No export is under way.");
            return exports.cancel_all();
        case Action::quit: return desktop_.close();
        case Action::undo: return travel(true);
        case Action::redo: return travel(false);
        case Action::copy_scene: return copy(scene_text({scene}), "the scene as text");
        case Action::copy_command:
            return copy(fmt::format("juliascope render {} -o julia.png", scene_flags(scene)),
                        "a command that renders this scene");
        case Action::paste: return paste();
        case Action::gallery: return toggle_dialog(Dialog::gallery);
        case Action::help: return toggle_dialog(Dialog::help);
        case Action::find_action: return toggle_dialog(Dialog::actions);
        case Action::add_bookmark: return add_bookmark("");
        case Action::reset_view:
            motion.yield_view(controls);
            scene.view = whole_view(scene);
            fit_.let_go();
            if (shows_both(controls)) fit_.hold_whole_set(scene);
            return notices.say("Back to the whole set.");
        case Action::unshear:
            motion.stop(controls);
            notices.dismiss();
            return shear_finder.start(scene);
        case Action::swap_planes:
            if (scene.formula.plane == Plane::dynamic && !require_map()) return;
            notices.say(
                scene.formula.plane == Plane::dynamic
                    ? naming_variable(
                          "This is the map. A click sets c, and M goes back to its Julia set.",
                          scene.formula)
                    : "");
            return swap_planes();
        case Action::side_by_side:
            if (!controls.side_by_side && !require_map()) return;
            if (controls.lesson != Lesson::none)
                return notices.say(
                    "A lesson needs the whole picture. End it in the Classroom tab.");
            if (!controls.side_by_side) fit_.hold_whole_set(scene);
            return toggle(
                controls.side_by_side,
                naming_variable(
                    "A click on the map sets c. Keys and exports go to the outlined half.",
                    scene.formula),
                "");
        case Action::snap_to_centre: return find(PlaceFinder::Task::centre);
        case Action::snap_to_tip: return find(PlaceFinder::Task::misiurewicz_point);
        case Action::frame: return find(PlaceFinder::Task::frame);
        case Action::orbit:
            controls.picking_rays = false;
            return toggle(controls.orbit_shown,
                          "Point at the picture to see an orbit. A click pins it.",
                          "Orbit hidden.");
        case Action::rays:
            controls.orbit_shown = false;
            return toggle(controls.picking_rays,
                          "Click on the edge of the set for the rays that land there. E ends this.",
                          "The Export tab has the rays, under Marks.");
        case Action::sphere:
            motion.stop(controls);
            toggle(scene.formula.sphere.shown,
                   "This is the Riemann sphere. A drag turns it, and I goes back to the plane.",
                   "");
            scene.view = whole_view(scene);
            return fit_.let_go();
        case Action::play: return toggle_playing();
        case Action::dive: {
            const bool was_diving = controls.diving;
            motion.stop(controls);
            controls.diving = was_diving;
            scene.chooses_limit = scene.chooses_limit || !was_diving;
            return toggle(controls.diving, "Diving, with an automatic iteration limit. A stops it.",
                          "Autopilot off.");
        }
        case Action::random_palette:
            controls.take_palette(random_palette(std::random_device()()));
            return notices.say("A random palette. Undo brings back the last.");
        case Action::cycle:
            return toggle(controls.cycling, "Cycling the colours. C stops it.", "Stopped cycling.");
        case Action::crop_guide:
            return toggle(controls.crop_guide,
                          "The guide shows what an export will hold. The Export tab sets its size.",
                          "The crop guide now shows only in the Export tab.");
        case Action::panel: return toggle(controls.panel_shown, "", "H brings the panel back.");
        case Action::fullscreen:
            return toggle(controls.fullscreen, "F11 or Esc leaves full screen.", "");
        case Action::larger_text:
        case Action::smaller_text:
            controls.ui_scale = std::clamp(
                controls.ui_scale + (action == Action::larger_text ? 0.25F : -0.25F), 0.5F, 4.0F);
            return;
        default: return act_on_film(action);
    }
}

void Session::take_found_shear() {
    attempt([&] {
        const std::optional<Shear> shear = shear_finder.take_answer(controls.scene);
        if (!shear) return;
        end_step();
        if (std::exchange(controls.scene.view.shear, *shear) == *shear)
            return notices.say("The picture is not distorted at its centre.");
        notices.say(shear->exists()
                        ? fmt::format("Evened out a distortion of {:.3g} to 1.", shear->ratio)
                        : "Removed the shear, since this place needs none.");
    });
}

void Session::toggle_playing() {
    if (controls.timeline_shown && !film.empty() && !controls.playing) {
        const bool starts = !controls.film_playing;
        seek_film(film.on_a_frame(film.playhead()));
        controls.film_playing = starts;
        return notices.dismiss();
    }
    const Formula& formula = controls.scene.formula;
    if (!controls.playing && !c_matters(formula) && !shows_both(controls))
        return notices.say(
            naming_variable("Play moves c, and this picture does not change with c.", formula));
    // The cardioid belongs to z² + c.
    if (controls.play_shape == CPath::Shape::cardioid && map_power(formula) != 2)
        controls.play_shape = CPath::Shape::circle;
    motion.yield_view(controls);
    controls.playing = !controls.playing;
    notices.say(controls.playing ? naming_variable("Moving c. Space stops it.", formula)
                                 : "Stopped.");
}

bool Session::is_on(Action action) const {
    switch (action) {
        case Action::orbit: return controls.orbit_shown;
        case Action::rays: return controls.picking_rays;
        case Action::side_by_side: return controls.side_by_side;
        case Action::play: return controls.playing || controls.film_playing;
        case Action::timeline: return controls.timeline_shown;
        case Action::draw_path: return controls.drawing_path;
        case Action::dive: return controls.diving;
        case Action::cycle: return controls.cycling;
        case Action::crop_guide: return controls.crop_guide;
        case Action::find_action: return controls.dialog == Dialog::actions;
        case Action::fullscreen: return controls.fullscreen;
        case Action::gallery: return controls.dialog == Dialog::gallery;
        default: return false;
    }
}

void Session::save_as_toml(const std::string& what, const std::string& text) {
    chooser.ask({"Save the " + what, true, unused_name(what + ".toml"),
                 [this, what, text](const std::filesystem::path& path, IfExists if_exists) {
                     if (lower_case(path.extension().string()) != ".toml") {
                         throw InputError(fmt::format(
                             "{} was not saved: a {}'s name ends in .toml. For a {}, use Export.",
                             quote(path.filename().string()), what,
                             what == "film" ? "video" : "picture"));
                     }
                     write_file(path, text, if_exists);
                     notices.say(fmt::format("Saved the {} as {}.", what, quote(path.string())));
                 }});
}

}  // namespace juliascope
