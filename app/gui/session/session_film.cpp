// What a session does with its film.
#include <fmt/format.h>

#include "app/gui/session/session.h"
#include "render/base/paths.h"
#include "render/camera/whole_view.h"
#include "render/film/film_fills.h"
#include "render/formats/scene_file.h"

namespace juliascope {
namespace {

constexpr double seconds_a_leg = 5;

}  // namespace

void Session::seek_film(double seconds) {
    motion.stop(controls);
    controls.cycling = false;
    if (!film.shows(controls.scene)) end_step();
    film.seek(seconds);
}

void Session::set_film_length(double seconds) {
    if (seconds < 0.1) throw InputError("a film lasts at least 0.1 seconds.");
    const double share = film.playhead() / film.film().seconds;
    const bool was_shown = film.shows(controls.scene);
    film.edit([&](Film& own) { set_length(own, seconds); });
    if (was_shown) seek_film(share * film.film().seconds);
}

// Undo brings the earlier film back only until the window closes, so it is also saved.
std::string Session::replace_film(const Film& next) {
    const Film earlier = film.film();
    film.edit([&](Film& own) { own = next; });
    controls.timeline_shown = true;
    controls.film_playing = false;
    film.seek(0);
    if (earlier.key_count() < 2 || earlier == next) return "";
    return fmt::format(" The earlier film is kept as {}.",
                       plain_text(Store::set_aside(earlier).string(), 4096));
}

// It has the present film's size and frame rate, and the present view for its scene.
Film Session::new_film() const {
    Film fresh{film.framed(controls.scene)};
    fresh.scene.samples = controls.scene.samples;
    fresh.size = film.film().size;
    fresh.frames_per_second = film.film().frames_per_second;
    return fresh;
}

void Session::add_view_to_film(bool at_playhead) {
    motion.stop(controls);
    end_step();
    const std::size_t added = at_playhead && !film.empty()
                                  ? film.put_view(controls.scene, film.playhead())
                                  : film.append_view(controls.scene);
    controls.timeline_shown = true;
    std::string news = fmt::format("The film shows this view at {:.4g} s.", film.playhead());
    if (view_times(film.film()).size() == 1)
        news += " Move on, or change c or the look, and add another.";
    if (added > 1)
        news += " The set changes too much to stay close, so the camera goes out and in again.";
    notices.say(news);
}

void Session::start_zoom_film() {
    motion.stop(controls);
    end_step();
    Film zoom = new_film();
    const Scene& scene = zoom.scene;
    const Decimal whole = whole_view(scene).span;
    const double octaves = (BigFloat(whole) / BigFloat(scene.view.span)).log2();
    if (octaves < 0.5) return notices.say("First zoom in to where the film should end.");
    zoom.seconds = std::clamp(std::round(octaves), 10.0, 600.0);
    fill_zoom(zoom, whole);
    notices.say("The film zooms from the whole set to this view." + replace_film(zoom));
}

void Session::start_tour_film() {
    motion.stop(controls);
    end_step();
    store.refresh_bookmarks();
    Film tour = new_film();
    std::vector<Scene> stops;
    for (const Bookmark& bookmark : store.bookmarks()) {
        stops.push_back(film.framed(bookmark.document.scene));
        stops.back().samples = tour.scene.samples;
    }
    if (stops.size() < 2)
        return notices.say("A tour needs two bookmarks or more. Press B to add one.");
    tour.seconds = seconds_a_leg * static_cast<double>(stops.size() - 1);
    fill_tour(tour, stops);
    notices.say("The film visits your bookmarks. Drag its views to change their order." +
                replace_film(tour));
}

// A film of one view then ends where it began, and so loops.
void Session::add_motion_to_film(const std::string& news, const std::function<void(Film&)>& fill) {
    end_step();
    film.edit([&](Film& own) {
        if (own.tracks.empty()) add_view(own, film.framed(controls.scene), 0);
        own.loops = own.loops || view_times(own).size() < 2;
        fill(own);
    });
    controls.timeline_shown = true;
    seek_film(0);
    notices.say(news);
}

void Session::act_on_film(Action action) {
    const auto move_c_along = [&](CPath::Shape shape, const char* news) {
        const Formula& formula = (film.empty() ? controls.scene : film.film().scene).formula;
        if (!c_matters(formula)) return notices.say("This picture does not change with c.");
        add_motion_to_film(news, [&](Film& own) { fill_path(own, {shape}); });
    };
    const auto with_chosen = [&](const std::function<void(Film&, const KeyChoice&)>& change) {
        const std::optional<KeyChoice> choice = film.chosen;
        if (!choice || !controls.timeline_shown)
            return notices.say("First click a key in the timeline.");
        end_step();
        film.edit([&](Film& own) { change(own, *choice); });
    };

    switch (action) {
        case Action::timeline:
            controls.timeline_shown = !controls.timeline_shown;
            controls.film_playing = controls.drawing_path = false;
            return;
        case Action::add_view: return add_view_to_film(false);
        case Action::put_view: return add_view_to_film(true);
        case Action::copy_key:
            return with_chosen([&](Film& own, const KeyChoice& choice) {
                // With the playhead on the key itself, the copy goes to the end.
                const bool is_there = would_replace(own, choice, film.playhead());
                const double seconds =
                    is_there ? last_key_time(own) + seconds_a_leg : film.playhead();
                copy_keys(own, choice, seconds);
                film.chosen = {choice.setting, seconds};
                if (!is_there) film.seek(seconds);
            });
        case Action::remove_key: return with_chosen(remove_keys);
        case Action::draw_path:
            if (!controls.drawing_path && !require_map()) return;
            motion.stop(controls);
            controls.drawing_path = !controls.drawing_path;
            if (!controls.drawing_path) return notices.dismiss();
            controls.timeline_shown = controls.panel_shown = true;
            controls.tab = Tab::explore;
            return notices.say(
                "Drag on the map to draw the path of c, from the playhead to the film's end.");
        case Action::zoom_film: return start_zoom_film();
        case Action::tour_film: return start_tour_film();
        case Action::circle_film:
            return move_c_along(CPath::Shape::circle, "The film takes c once around 0.");
        case Action::cardioid_film:
            return move_c_along(CPath::Shape::cardioid,
                                "The film takes c once along the edge of the main cardioid.");
        case Action::cycle_film:
            return add_motion_to_film("The colours go once around the palette.",
                                      [](Film& own) { fill_cycle(own); });
        case Action::spin_film:
            return add_motion_to_film("The view turns once.",
                                      [](Film& own) { fill_spin(own, 360); });
        case Action::globe_film:
            return add_motion_to_film("The sphere turns once.",
                                      [](Film& own) { fill_sphere_turn(own); });
        case Action::even_out:
            film.edit(even_out);
            return notices.say("The camera now has one speed from the first view to the last.");
        case Action::new_film:
            return notices.say("A new film. K adds its first view." + replace_film(new_film()));
        case Action::save_film:
            if (film.empty()) return notices.say("There is no film yet. K adds its first view.");
            return save_as_toml("film", film_text(film.film()));
        default: break;
    }
}

void Session::follow_film(bool gesture, Size picture) {
    attempt([&] {
        if (controls.drawing_path && !gesture && film.finish_drawing(last_step())) {
            controls.drawing_path = false;
            notices.say("The film takes c along that path. Space plays it.");
        }
    });
    if (film.advance(controls, picture)) {
        fit_.let_go();
        limit_suits_.reset();
    }
    if (const std::optional<std::string> cause = film.take_failure()) {
        controls.film_playing = false;
        notices.fail("cannot show this frame of the film: " + *cause);
    }
}

}  // namespace juliascope
