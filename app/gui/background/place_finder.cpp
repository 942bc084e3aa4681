#include "app/gui/background/place_finder.h"

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/camera/two_planes.h"
#include "render/dynamics/traits.h"
#include "render/find/formula_framing.h"
#include "render/find/formula_landmarks.h"
#include "render/numbers/big_float.h"
#include "render/rays/landing.h"
#include "render/rays/rays_at_place.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

// A landmark within this share of the map's span counts as the one that was meant.
constexpr double log_snapping_reach = -5;

struct MapPlace {
    Scene asked;
    DecimalPoint c;
    View map;
    Size map_size;
};

// A close map is centred on the new c, so that the keys zoom straight in.
void go_to_c(Scene& scene, const DecimalPoint& c, Size map_size) {
    follow_c(scene, std::exchange(scene.c, c), map_power(scene.formula));
    View map = view_of(scene, Plane::parameter);
    if (map.span.magnitude() < 0 || !is_in_view(map, map_size, c)) {
        map.center = c;
        set_view(scene, Plane::parameter, map);
    }
}

// The decimal places for a c that is found: enough to zoom in 60 decades beyond the map's view.
long places_beyond(const View& map) {
    return 60 - std::min(0L, map.span.magnitude());
}

PlaceFinder::Answer snap_to(const MapPlace& place, bool centre, const std::atomic<bool>& cancel) {
    const Landmark found = find_landmark_of(
        place.asked, {.near = place.c,
                      .log_radius = BigFloat(place.map.span).log2() + log_snapping_reach,
                      .preperiod = centre ? std::optional(0U) : std::nullopt,
                      .least_places = places_beyond(place.map),
                      .cancel = &cancel});
    return [place, found](Scene& scene) {
        go_to_c(scene, found.c, place.map_size);
        return fmt::format("Moved c to {}. F frames it.", found.name());
    };
}

int power_for_rays(int power) {
    if (power == 0) throw InputError("Rays need a formula z^n + c, with no projection.");
    return power;
}

void add_rays(Marks& marks, const ExternalAngles& angles) {
    marks.rays = angles_text(parse_angles(marks.rays + " " + angles_text(angles)));
}

PlaceFinder::Answer frame(const MapPlace& place, const std::atomic<bool>& cancel) {
    const Framing framing = views_of_place(place.asked, place.c, &cancel);
    return [place, framing](Scene& scene) {
        scene.c = place.c;
        scene.leave_limit_open();
        scene.max_iter = framing.max_iter;
        set_view(scene, Plane::dynamic, framing.julia);
        if (!framing.copy)
            return fmt::format(
                "Framed the Julia set{}. For a small copy, click on a filament and press N.",
                map_power(scene.formula) > 0 ? " around 0" : "");
        set_view(scene, Plane::parameter, *framing.copy);
        return fmt::format(
            "Framed the small copy of period {}, and its embedded Julia set. Click near the copy's "
            "edge.",
            with_commas(framing.period));
    };
}

template <typename Error>
PlaceFinder::Answer refusal(const Error& reason) {
    return [reason](Scene& /*scene*/) -> std::string { throw Error(reason); };
}

}  // namespace

void PlaceFinder::start(Task task, const Scene& scene, Size map_size) {
    frame_waits_ = task == Task::frame && task_ != Task::frame && serves(scene);
    if (frame_waits_) return;
    const View map = view_of(scene, Plane::parameter);
    const MapPlace place{scene, is_in_view(map, map_size, scene.c) ? scene.c : map.center, map,
                         map_size};
    run(scene, [task, place](const std::atomic<bool>& cancel) {
        return task == Task::frame ? frame(place, cancel)
                                   : snap_to(place, task == Task::centre, cancel);
    });
    task_ = task;
}

void PlaceFinder::follow_ray(const ExternalAngle& angle, const Scene& scene, Size map_size) {
    const int power = power_for_rays(map_power(scene.formula));
    static_cast<void>(angle.in_base(power));  // An angle that is too long is refused at once.
    const long least_places = places_beyond(view_of(scene, Plane::parameter));
    run(scene, [=](const std::atomic<bool>& cancel) -> Answer {
        const Landing landing = landing_of(power, angle, &cancel);
        const long places = std::max(least_places, landing.places);
        const DecimalPoint c = landing.to_places(places + 4, &cancel).to_places(places);
        return [=, name = landing.name()](Scene& changed) {
            add_rays(changed.marks, {angle});
            go_to_c(changed, c, map_size);
            return fmt::format("Drew the ray {}, and moved c to where it lands: {}.",
                               plain_text(angle.text(), 40), name);
        };
    });
}

void PlaceFinder::find_rays(Offset place, double reach, const Scene& scene) {
    const int power = power_for_rays(perturbed_power(scene.formula));
    run(scene, [=](const std::atomic<bool>& cancel) -> Answer {
        const RaysAtPlace found =
            rays_at_place(power, scene.formula.plane, scene.c, point_at(scene.view, place),
                          log_longest_span(scene.view) + std::log2(reach), &cancel);
        return [found](Scene& changed) {
            add_rays(changed.marks, found.angles);
            const bool one = found.angles.size() == 1;
            return fmt::format("The {} {} {} at {}.", one ? "ray" : "rays",
                               plain_text(angles_in_words(found.angles), 100),
                               one ? "lands" : "land", found.point);
        };
    });
}

void PlaceFinder::run(const Scene& scene,
                      std::function<Answer(const std::atomic<bool>& cancel)> work) {
    cancel();
    asked_ = scene;
    task_ = Task::centre;  // Framing waits for whatever may move c.
    worker_.replace([this, task = std::move(work)](const std::atomic<bool>& cancel) {
        // A failure is passed on as an answer, so that any later task replaces it. The Worker would
        // keep a thrown failure until it was taken.
        try {
            answer_.set(task(cancel));
        } catch (const NotFound& reason) {
            answer_.set(refusal(reason));
        } catch (const InputError& reason) {
            answer_.set(refusal(reason));
        }
    });
}

void PlaceFinder::cancel() {
    worker_.cancel();
    asked_.reset();
    frame_waits_ = false;
}

bool PlaceFinder::serves(const Scene& scene) const {
    return asked_ && asked_->c == scene.c &&
           map_formula(asked_->formula) == map_formula(scene.formula);
}

PlaceFinder::Answer PlaceFinder::take_answer(const Scene& scene) {
    if (asked_ && !serves(scene)) cancel();
    if (worker_.busy()) return {};
    const std::optional<std::string> failure = worker_.take_failure();
    if (!std::exchange(asked_, std::nullopt)) return {};
    if (failure) throw std::runtime_error(*failure);
    return answer_.get();
}

}  // namespace juliascope
