#include "app/gui/motion/motion.h"

#include <utility>

#include "render/camera/two_planes.h"
#include "render/numbers/big_float.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

constexpr double ease_ms = 180;
constexpr double flight_decades_per_second = 0.9;
constexpr double seconds_per_cycle = 12;

// The circle is a small one, which tries the neighbours of c. The line goes to -c and back.
CPath path_from(const DecimalPoint& c, CPath::Shape shape) {
    const auto moved = [](const Decimal& part, double by) {
        return (BigFloat(part) + BigFloat(by)).to_place(-15);
    };
    if (shape == CPath::Shape::circle) return {shape, {moved(c.re, -0.02), c.im}};
    return {shape, {moved(c.re, -2 * c.re.to_double()), moved(c.im, -2 * c.im.to_double())}};
}

}  // namespace

void Motion::zoom(Controls& controls, double factor, Offset fixed) {
    // If the cursor has not moved, the rest of the last zoom is added to this one. Otherwise the
    // last zoom jumps to its goal.
    const bool joins = zoom_ && zoom_->reached == controls.scene.view &&
                       std::hypot(fixed.x - zoom_->fixed.x, fixed.y - zoom_->fixed.y) < 0.05;
    if (joins) {
        factor = std::clamp(factor * std::pow(zoom_->factor, 1 - zoom_->share), 1e-100, 1e100);
        zoom_.reset();
    }
    yield_view(controls);
    zoom_ = {controls.scene.view, controls.scene.view, factor, fixed};
}

void Motion::fly(int direction, Offset cursor) {
    if (direction != flight_) flight_speed_ = 0;
    flight_ = direction;
    cursor_ = cursor;
}

void Motion::yield_view(Controls& controls) {
    if (zoom_ && zoom_->reached == controls.scene.view)
        controls.scene.view = zoomed(zoom_->from, zoom_->factor, zoom_->fixed);
    zoom_.reset();
    controls.diving = false;
    controls.film_playing = false;
}

void Motion::stop(Controls& controls) {
    yield_view(controls);
    flight_ = 0;
    controls.playing = false;
}

void Motion::advance(Controls& controls, const ShownPicture& sight, Notices& notices) {
    // After a sleep or a slow frame, it does not leap to catch up.
    const double seconds = std::min(std::exchange(since_last_, {}).elapsed_ms() / 1000, 0.1);
    View& view = controls.scene.view;
    ease(view);
    if (flight_ != 0) {
        flight_speed_ = std::min(1.0, flight_speed_ + 3 * seconds);
        view = zoomed(view,
                      std::pow(10, -flight_ * flight_speed_ * flight_decades_per_second * seconds),
                      cursor_);
    }

    if (!controls.diving) autopilot_.reset();
    if (controls.diving && !autopilot_) autopilot_.emplace();
    if (const auto end = autopilot_ ? autopilot_->advance(view, sight, seconds) : std::nullopt) {
        controls.diving = false;
        notices.say(*end, Notices::Kind::warning);
    }

    play(controls, seconds);
    if (controls.cycling) controls.scene.colouring.turn_palettes(seconds / seconds_per_cycle);
}

void Motion::ease(View& view) {
    if (zoom_ && zoom_->reached != view) zoom_.reset();  // Something else has set the view.
    if (!zoom_) return;
    const double left = std::max(0.0, 1 - zoom_->age.elapsed_ms() / ease_ms);
    zoom_->share = 1 - left * left;
    view = zoom_->reached =
        zoomed(zoom_->from, std::pow(zoom_->factor, zoom_->share), zoom_->fixed);
    if (left == 0) zoom_.reset();
}

void Motion::play(Controls& controls, double seconds) {
    Scene& scene = controls.scene;
    if (play_ && play_->reached != scene.c) controls.playing = false;  // The user has taken over.
    if (!controls.playing || (play_ && play_->path.shape != controls.play_shape)) play_.reset();
    if (!controls.playing) return;
    if (!play_) play_ = {path_from(scene.c, controls.play_shape), scene.c, {}};

    play_->turns += seconds / (controls.play_shape == CPath::Shape::circle ? 10 : 60);
    const double share = play_->turns - std::floor(play_->turns);
    const DecimalPoint c =
        play_->path.at(play_->start, play_->path.closed() ? share : 1 - std::abs(1 - 2 * share));
    // Rounding would take c off the cardioid, to where orbits crawl for millions of steps and
    // escape.
    const long place = controls.play_shape == CPath::Shape::cardioid ? -15 : -7;
    play_->reached = {BigFloat(c.re).to_place(place), BigFloat(c.im).to_place(place)};
    scene.c = play_->reached;
    if (!step_uses(scene.formula, Term::c)) return;
    leave_close_view(scene, Plane::dynamic);
    leave_close_view(scene, Plane::parameter);
}

}  // namespace juliascope
