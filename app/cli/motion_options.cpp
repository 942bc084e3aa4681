#include "app/cli/motion_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/cli/shared_options.h"
#include "app/messages/notify.h"
#include "render/base/error.h"
#include "render/camera/whole_view.h"
#include "render/formats/open.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

constexpr int max_frames = 1'000'000;

bool may_flash(const Scene& scene) {
    return !scene.colouring.steady && scene.view.span.magnitude() < -1;
}

}  // namespace

void MotionOptions::add_to(CommandLine& command) {
    const auto add = [&](const char* flag, const char* value, const char* help, auto apply) {
        command.options.push_back({flag, value, help, apply});
    };
    add("--frames", "N", "How many frames [300]",
        [this](Text text) { frames_ = static_cast<int>(parse_integer(text, 1, max_frames)); });
    command.add_switch("--zoom", "Zoom in on the scene's centre, and end at its span", zoom_);
    add("--from-span", "H", "The span that the zoom starts at [the whole set's]",
        [this](Text text) {
            Scene start;
            scene_field("span").set(start, text);
            animation_.zoom_from = start.view.span;
        });
    add("--path", "NAME", "Move c along a line, a circle, or the edge of the cardioid",
        [this](Text text) { shape_ = parse_enum<CPath::Shape>(text, CPath::shape_names); });
    add("--to", "RE,IM", "The end of the line",
        [this](Text text) { to_ = read_typed_point(text); });
    add("--around", "RE,IM", "The centre of the circle, which passes through c [0,0]",
        [this](Text text) { around_ = read_typed_point(text); });
    command.add_switch("--cycle", "Take the colours once around the palette", animation_.cycle);
    add("--keyframe", "FILE", "A stop of a tour; give it once for each",
        [this](Text text) { keyframes_.push_back(text); });
    command.add_switch("--loop", "End the tour where it began", animation_.loop);
    add("--leg-seconds", "LIST", "The time for each leg of the tour, as in 4,10,2.5",
        [this](Text text) {
            animation_.leg_lengths.clear();
            for (const std::string& part : split(text, ','))
                animation_.leg_lengths.push_back(parse_number(part, 0.01, 1e5));
        });
    add("--spin", "DEG", "Turn the view by this much, and end at the scene's rotation",
        [this](Text text) { animation_.spin_deg = parse_number(text, -1e6, 1e6); });
    add("--ease", "NAME",
        "Start from rest (in), come to rest (out), both or none [both for a tour's legs, else "
        "none]",
        [this](Text text) { animation_.easing = parse_enum<Easing>(text, easing_names); });
}

Animation MotionOptions::resolve(const SceneOptions& scene_options, const Scene& scene,
                                 double frames_per_second) const {
    check(scene_options);
    Animation animation = animation_;
    for (const std::string& path : keyframes_) {
        const Document document = open_scene(path);
        print_warnings(path, document.warnings);
        scene_options.adjust(animation.keyframes.emplace_back(document.scene));
    }
    if (keyframes_.empty()) animation.keyframes = {scene};
    animation.frames = frames_.value_or(animation.frames);
    if (!animation.leg_lengths.empty()) time_legs(animation, frames_per_second);
    if (shape_) animation.path = {*shape_, to_.value_or(around_.value_or(DecimalPoint{}))};
    if (zoom_ && !animation.zoom_from) animation.zoom_from = whole_view(scene).span;
    if (shape_ && !c_matters(scene.formula)) {
        throw InputError(
            "--path moves c, and this picture would not change with it. It needs --plane "
            "dynamic, and a formula that has c.");
    }
    if (!animation.moves()) {
        throw InputError(
            shape_ ? "the path would start and end at c. Change --c, --to or --around."
                   : fmt::format("the zoom would start and end at the span {}. Give its end "
                                 "with --span or --scene.",
                                 scene.view.span.text()));
    }
    const bool zooms = animation.zoom_from || animation.keyframes.size() > 1;
    if (zooms && !scene_options.has("steady") &&
        std::ranges::any_of(animation.keyframes, may_flash))
        notify(
            "a scene has steady off, as all of format 1 have, so its colours may flash in a "
            "zoom. Add --steady on.");
    return animation;
}

void MotionOptions::time_legs(Animation& animation, double frames_per_second) const {
    const std::vector<double>& seconds = animation.leg_lengths;
    if (frames_)
        throw InputError("--leg-seconds and --frames each give the film's length. Leave one out.");
    if (seconds.size() != animation.legs()) {
        throw InputError(
            fmt::format("--leg-seconds takes one time for each leg of the tour: {}, not {}.",
                        animation.legs(), seconds.size()));
    }
    const double frames =
        std::round(frames_per_second * std::accumulate(seconds.begin(), seconds.end(), 0.0));
    if (frames >= max_frames)
        throw InputError("--leg-seconds makes over 1,000,000 frames, which is the limit.");
    // An open film has a frame at each end.
    animation.frames = std::max(1, static_cast<int>(frames)) + (animation.closed() ? 0 : 1);
}

void MotionOptions::check(const SceneOptions& scene_options) const {
    const bool zooms = zoom_ || animation_.zoom_from;
    const bool tours = !keyframes_.empty();
    const auto refuse = [](bool wrong, const char* message) {
        if (wrong) throw InputError(message);
    };
    refuse(!zooms && !shape_ && !animation_.cycle && animation_.spin_deg == 0 && !tours,
           "nothing moves. Add --zoom, --path, --cycle, --spin, or --keyframe twice.");
    refuse((shape_ == CPath::Shape::line) != to_.has_value(),
           "--path line and --to go together: the line runs from c to that point.");
    refuse(around_ && shape_ != CPath::Shape::circle, "--around is the centre of --path circle.");
    refuse(
        keyframes_.size() == 1 || ((animation_.loop || !animation_.leg_lengths.empty()) && !tours),
        "a tour needs --keyframe at least twice.");
    refuse(tours && (zooms || shape_ || scene_options.names_a_view()),
           "a tour takes its formulas, c and views from its keyframes alone.");
}

}  // namespace juliascope
