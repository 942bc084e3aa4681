#include "app/cli/motion_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/cli/shared_options.h"
#include "app/messages/notify.h"
#include "render/base/error.h"
#include "render/camera/whole_view.h"
#include "render/film/animation.h"
#include "render/film/track_settings.h"
#include "render/formats/open.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

constexpr int usual_frames = 300;

bool may_flash(const Scene& scene) {
    return !scene.colouring.steady && scene.view.span.magnitude() < -1;
}

}  // namespace

void MotionOptions::add_to(CommandLine& command) {
    const auto add = [&](const char* flag, const char* value, const char* help, auto apply) {
        command.options.push_back({flag, value, help, apply});
    };
    add("--film", "FILE", "A film's .toml, or an .mp4 or .webm that Juliascope wrote",
        [this](Text text) { film_path_ = text; });
    add("--fps", "N", "Frames a second [30, or the film's]",
        [this](Text text) { frames_per_second_ = parse_number(text, 1, max_frames_per_second); });
    add("--follow", "on|off", "Keep a close view on its feature while c moves [on]",
        [this](Text text) { follows_ = parse_switch(text); });
    add("--frames", "N", "How many frames [300, or the film's]",
        [this](Text text) { frames_ = static_cast<int>(parse_integer(text, 1, max_frames)); });
    command.add_switch("--zoom", "Zoom in on the scene's centre, and end at its span", zoom_);
    add("--from-span", "H", "The span that the zoom starts at [the whole set's]",
        [this](Text text) {
            Scene start;
            scene_field("span").set(start, text);
            zoom_from_ = start.view.span;
        });
    add("--path", "NAME", "Move c along a line, a circle, or the edge of the cardioid",
        [this](Text text) { shape_ = parse_enum<CPath::Shape>(text, CPath::shape_names); });
    add("--to", "RE,IM", "The end of the line",
        [this](Text text) { to_ = read_typed_point(text); });
    add("--around", "RE,IM", "The centre of the circle, which passes through c [0,0]",
        [this](Text text) { around_ = read_typed_point(text); });
    command.add_switch("--cycle", "Take the colours once around the palette", cycle_);
    add("--keyframe", "FILE", "A stop of a tour; give it once for each",
        [this](Text text) { keyframes_.push_back(text); });
    command.add_switch("--loop", "End the tour where it began", loop_);
    add("--leg-seconds", "LIST", "The time for each leg of the tour, as in 4,10,2.5",
        [this](Text text) {
            leg_seconds_.clear();
            for (const std::string& part : split(text, ','))
                leg_seconds_.push_back(parse_number(part, 0.01, 1e5));
        });
    add("--spin", "DEG", "Turn the view by this much, and end at the scene's rotation",
        [this](Text text) { spin_deg_ = parse_number(text, -1e6, 1e6); });
    command.add_switch("--turn-sphere", "Turn the globe of --sphere once about its axis",
                       turns_sphere_);
    add("--ease", "NAME",
        "Start from rest (in), come to rest (out), both or none [none; a tour rests at its ends]",
        [this](Text text) { easing_ = parse_enum<Easing>(text, easing_names); });
}

Film MotionOptions::resolve(const SceneOptions& scene_options) const {
    check(scene_options);
    Film film = film_path_.empty() ? filled_film(scene_options) : opened_film(scene_options);
    film.follows = follows_.value_or(film.follows);
    const Track* camera = film.track("camera");
    if (camera == nullptr || camera->keys.size() < 2 || scene_options.has("steady")) return film;
    Film unfollowed = film;
    unfollowed.follows = false;
    const Animation animation(unfollowed);
    if (std::ranges::any_of(camera->keys,
                            [&](const Key& key) { return may_flash(animation.at(key.seconds)); }))
        notify(
            "a scene has steady off, which is the default in a file, so its colours may flash in "
            "a zoom. Add --steady on.");
    return film;
}

Film MotionOptions::opened_film(const SceneOptions& scene_options) const {
    const Document document = open_scene(film_path_);
    print_warnings(film_path_, document.warnings);
    if (!document.film) {
        throw InputError(fmt::format(
            "{} holds a scene, and no film. Give it to --scene, with a motion such as --zoom.",
            quote(film_path_)));
    }
    Film film = *document.film;
    if (film.tracks.empty())
        throw InputError(fmt::format("the film {} has no keys.", quote(film_path_)));
    // A flag's value holds for the whole film, so it replaces that setting's track, and changes
    // each key of the layers.
    std::erase_if(film.tracks,
                  [&](const Track& track) { return scene_options.has(track.setting); });
    for (Track& track : film.tracks) {
        const TrackKind kind = kind_of_track(track.setting);
        if (chooses_the_set(track.setting) ||
            (kind != TrackKind::field && kind != TrackKind::layer))
            continue;
        for (Key& key : track.keys) {
            Scene scene = film.scene;
            set_value(scene, track.setting, key.value);
            const std::optional<std::string> before = value_in(scene, track.setting);
            scene_options.adjust(scene);
            if (const auto after = value_in(scene, track.setting); after && after != before)
                key.value = *after;
        }
    }
    scene_options.adjust(film.scene);
    film.frames_per_second = frames_per_second_.value_or(film.frames_per_second);
    if (frames_) film.stretch_to(*frames_);
    return film;
}

Film MotionOptions::filled_film(const SceneOptions& scene_options) const {
    Document document = scene_options.resolve();
    // An exported picture's iteration limit was chosen for one view, and a film has many.
    if (document.exported && document.exported->limit_chosen) {
        document.scene.leave_limit_open();
        scene_options.adjust(document.scene);
    }
    Film film{document.scene};
    film.frames_per_second = frames_per_second_.value_or(film.frames_per_second);
    film.follows = follows_.value_or(film.follows);
    // Motions that end where they began leave out the last frame, so that the film repeats.
    film.loops = !zooms() && std::fmod(spin_deg_, 360) == 0 && shape_ != CPath::Shape::line &&
                 (keyframes_.empty() || loop_);
    film.stretch_to(leg_seconds_.empty() ? frames_.value_or(usual_frames) : frames_of_legs(film));

    std::vector<Scene> stops;
    for (const std::string& path : keyframes_) {
        const Document stop = open_scene(path);
        print_warnings(path, stop.warnings);
        scene_options.adjust(stops.emplace_back(stop.scene));
    }
    // A tour that returns, in a film that does not repeat, has its first stop twice.
    if (loop_ && !film.loops) stops.push_back(stops.front());
    stops.empty() ? fill_from_scene(film) : fill_tour(film, stops, leg_seconds_, easing_);
    const Easing easing = stops.empty() ? easing_.value_or(Easing::none) : Easing::none;
    if (cycle_) fill_cycle(film, easing);
    if (spin_deg_ != 0) fill_spin(film, spin_deg_, easing);
    if (turns_sphere_) fill_sphere_turn(film, easing);
    return film;
}

void MotionOptions::fill_from_scene(Film& film) const {
    const Scene& scene = film.scene;
    if (shape_ && !c_matters(scene.formula)) {
        throw InputError(
            "--path moves c, and this picture would not change with it. It needs --plane "
            "dynamic, and a formula that has c.");
    }
    const Decimal first_span = zoom_from_ ? *zoom_from_
                               : zoom_    ? whole_view(scene).span
                                          : scene.view.span;
    const DecimalPoint point = to_.value_or(around_.value_or(DecimalPoint{}));
    const bool c_moves = shape_ && (shape_ == CPath::Shape::cardioid || point != scene.c);
    if (first_span == scene.view.span && !c_moves && !cycle_ && spin_deg_ == 0 && !turns_sphere_) {
        throw InputError(
            shape_ ? "the path would start and end at c. Change --c, --to or --around."
                   : fmt::format("the zoom would start and end at the span {}. Give its end "
                                 "with --span or --scene.",
                                 scene.view.span.text()));
    }
    if (zooms()) fill_zoom(film, first_span, easing_.value_or(Easing::none));
    if (shape_) fill_path(film, {*shape_, point}, easing_.value_or(Easing::none));
}

int MotionOptions::frames_of_legs(const Film& film) const {
    if (frames_)
        throw InputError("--leg-seconds and --frames each give the film's length. Leave one out.");
    const std::size_t legs = keyframes_.size() - (loop_ ? 0 : 1);
    if (leg_seconds_.size() != legs) {
        throw InputError(
            fmt::format("--leg-seconds takes one time for each leg of the tour: {}, not {}.", legs,
                        leg_seconds_.size()));
    }
    const double frames = std::round(
        film.frames_per_second * std::accumulate(leg_seconds_.begin(), leg_seconds_.end(), 0.0));
    if (frames >= max_frames)
        throw InputError("--leg-seconds makes over 1,000,000 frames, which is the limit.");
    // A film that does not loop has a frame at each end.
    return std::max(1, static_cast<int>(frames)) + (film.loops ? 0 : 1);
}

void MotionOptions::check(const SceneOptions& scene_options) const {
    const bool tours = !keyframes_.empty();
    const auto refuse = [](bool wrong, const char* message) {
        if (wrong) throw InputError(message);
    };
    refuse(!fills() && film_path_.empty(),
           "nothing moves. Add --film, --zoom, --path, --cycle, --spin, --turn-sphere, or "
           "--keyframe twice.");
    refuse(!film_path_.empty() && (fills() || easing_ || loop_ || !leg_seconds_.empty() ||
                                   scene_options.names_a_view() || scene_options.has("rotate") ||
                                   scene_options.has("shear")),
           "--film takes its motion, formulas, c and views from the film alone.");
    refuse((shape_ == CPath::Shape::line) != to_.has_value(),
           "--path line and --to go together: the line runs from c to that point.");
    refuse(around_ && shape_ != CPath::Shape::circle, "--around is the centre of --path circle.");
    refuse(keyframes_.size() == 1 || ((loop_ || !leg_seconds_.empty()) && !tours),
           "a tour needs --keyframe at least twice.");
    refuse(tours && (zooms() || shape_ || scene_options.names_a_view()),
           "a tour takes its formulas, c and views from its keyframes alone.");
}

}  // namespace juliascope
