#include "app/gui/input/navigation.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "app/gui/controls/panes.h"
#include "app/gui/input/actions.h"
#include "app/gui/platform/glfw.h"
#include "render/base/error.h"
#include "render/camera/two_planes.h"
#include "render/numbers/big_float.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

constexpr double zoom_step = 0.8;  // Of the span, for a notch of the wheel or a key press.
constexpr double pan_step = 0.1;   // In spans.
constexpr double turn_step_deg = 5;

// Stops any motion of the view, and returns the view for the user to move.
View& view_in_hand(Session& session) {
    session.motion.yield_view(session.controls);
    return session.controls.scene.view;
}

// Turns the globe so that the point at the offset `by` comes to its middle. Near a pole that would
// need a very fast spin, so the spin is limited.
void turn_sphere(Sphere& sphere, Offset by) {
    constexpr double degrees = 180 / std::numbers::pi;
    const auto rounded = [](double angle) { return std::round(angle * 1e5) / 1e5; };
    const double parallel_radius = std::max(std::sin(sphere.tilt_deg / degrees), 0.5);
    sphere.spin_deg =
        rounded(std::remainder(sphere.spin_deg - degrees * by.x / parallel_radius, 360));
    sphere.tilt_deg = rounded(std::clamp(sphere.tilt_deg + degrees * by.y, 0.0, 180.0));
}

// A close view of the globe is as good as flat, and is panned like any other.
void pan(Session& session, Offset by) {
    View& view = view_in_hand(session);
    Sphere& sphere = session.controls.scene.formula.sphere;
    if (!sphere.shown || view.span.magnitude() < -1) {
        view = panned(view, by);
        return;
    }
    turn_sphere(sphere, map_between(view, {view.center, Decimal("1")})(by));
}

void turn(Session& session, double degrees) {
    View& view = view_in_hand(session);
    view = rotated(view, degrees);
}

// Whether the picture's points are values of c.
bool is_plain_map(const Scene& scene) {
    return scene.formula.plane == Plane::parameter && !is_projected(scene.formula) &&
           step_uses(scene.formula, Term::c);
}

double distance_between(Offset a, Offset b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

// The orbit overlay shows the orbit of that point.
Offset middle_of_pixel(Offset cursor, Size size) {
    const double x = std::floor(size.width / 2.0 + cursor.x * size.shorter() + 1e-6);
    const double y = std::floor(size.height / 2.0 - cursor.y * size.shorter() + 1e-6);
    return offset_of(x + 0.5, y + 0.5, size);
}

void pin_orbit(Session& session, const DecimalPoint& start) {
    const SceneField& orbits = scene_field("orbit");
    Scene& scene = session.controls.scene;
    if (scene.formula.sphere.shown)
        return session.notices.warn("Marks are not drawn on the sphere.");
    try {
        orbits.set(scene, orbits.get(scene) + "\n" + start.text());
        session.notices.say("Pinned that orbit. The Export tab has it, under Marks.");
    } catch (const InputError&) {
        session.notices.warn(
            "No more orbits can be pinned. Remove one in the Export tab, under Marks.");
    }
}

// Each press of Esc closes or stops just one thing.
void escape(Session& session) {
    Controls& controls = session.controls;
    if (session.chooser.unanswered() != nullptr) {
        session.chooser.cancel();
    } else if (controls.dialog != Dialog::none) {
        controls.dialog = Dialog::none;
    } else if (session.opening()) {
        session.cancel_opening();
    } else if (session.finding()) {
        session.cancel_finding();
    } else if (controls.placing_orbit_trap || controls.drawing_path || controls.picking_rays) {
        controls.placing_orbit_trap = controls.drawing_path = controls.picking_rays = false;
    } else if (session.motion.active(controls)) {
        session.motion.stop(controls);
        controls.cycling = false;
    } else if (session.notices.kind() == Notices::Kind::confirmation) {
        controls.fullscreen = false;
        controls.panel_shown = true;
    }
    session.notices.dismiss();
}

// Signs go by the character, since keyboards put them in different places.
void handle_character(int character, Session& session) {
    if (character == '+' || character == '=') session.motion.zoom(session.controls, zoom_step, {});
    if (character == '-') session.motion.zoom(session.controls, 1 / zoom_step, {});
    if (character == '/') session.perform(Action::find_action);
    if (character == '[') turn(session, -turn_step_deg);
    if (character == ']') turn(session, turn_step_deg);
}

}  // namespace

void Navigation::handle(const InputEvent& event, const InputContext& context, Session& session) {
    Controls& controls = session.controls;
    take_pane_under(event, context, session);
    const Rect picture = Panes(controls, context.stage).picture;
    const Size size = picture.size;
    const double x = event.x - picture.x;
    const Offset cursor = offset_of(x, event.y - picture.y, size);
    const double unit = context.ui_scale / size.shorter();  // Of the interface, in spans.
    const bool on_picture = !context.ui_has_mouse && x >= 0 && event.y < size.height;
    near_split_ = on_picture && controls.lesson == Lesson::precision &&
                  std::abs(x - controls.split * size.width) < 12 * context.ui_scale;

    switch (event.kind) {
        case InputEvent::Kind::press:
            if (!on_picture || drag_ != Drag::none) break;
            session.motion.yield_view(controls);
            controls.dialog = Dialog::none;
            press(event, cursor);
            if (drag_ == Drag::pan && controls.placing_orbit_trap) drag_ = Drag::orbit_trap;
            if (drag_ == Drag::orbit_trap) move(cursor, session);
            if (drag_ == Drag::pan && is_plain_map(controls.scene) &&
                (controls.drawing_path ||
                 distance_between(cursor, place_in(controls.scene.view, controls.scene.c)) <
                     10 * unit))
                drag_ = Drag::c;
            break;
        case InputEvent::Kind::release:
            if (event.code == button_) release(cursor, size, session);
            break;
        case InputEvent::Kind::move:
            if (drag_ == Drag::split) controls.split = std::clamp(x / size.width, 0.02, 0.98);
            moved_ = moved_ || distance_between(cursor, first_) > 3 * unit;
            move(cursor, session);
            break;
        case InputEvent::Kind::scroll:
            if (!on_picture) break;
            session.motion.zoom(controls,
                                std::pow(zoom_step, std::clamp(event.amount, -50.0, 50.0)), cursor);
            since_wheel_.emplace();
            break;
        case InputEvent::Kind::key:
            if (event.action == GLFW_RELEASE) keys_down_.erase(event.scancode);
            if (event.action != GLFW_RELEASE && !context.ui_has_keys) handle_key(event, session);
            break;
        case InputEvent::Kind::text:
            if (!context.ui_has_keys) handle_character(event.code, session);
            break;
        case InputEvent::Kind::drop: session.open(event.path); break;
    }
    if (const std::optional<Action> action = action_for(event); action && !context.ui_has_keys)
        session.perform(*action);
    session.motion.fly(drag_ == Drag::fly_in ? 1 : (drag_ == Drag::fly_out ? -1 : 0), cursor);
    last_ = cursor;
}

// Side by side, a press or the wheel on the other half makes that the picture.
void Navigation::take_pane_under(const InputEvent& event, const InputContext& context,
                                 Session& session) const {
    const bool acts =
        event.kind == InputEvent::Kind::press || event.kind == InputEvent::Kind::scroll;
    if (!acts || context.ui_has_mouse || drag_ != Drag::none) return;
    const std::optional<Rect> beside = Panes(session.controls, context.stage).beside;
    if (beside && event.x >= beside->x && event.x < beside->x + beside->size.width)
        session.swap_planes();
}

void Navigation::press(const InputEvent& event, Offset cursor) {
    const bool shift = (event.modifiers & GLFW_MOD_SHIFT) != 0;
    button_ = event.code;
    first_ = cursor;
    moved_ = false;
    if (button_ == GLFW_MOUSE_BUTTON_LEFT) {
        drag_ = near_split_ ? Drag::split : Drag::pan;
        if (shift) drag_ = Drag::box;
        if ((event.modifiers & GLFW_MOD_CONTROL) != 0) drag_ = Drag::rotate;
    } else if (button_ == GLFW_MOUSE_BUTTON_RIGHT || button_ == GLFW_MOUSE_BUTTON_MIDDLE) {
        drag_ = button_ == GLFW_MOUSE_BUTTON_RIGHT && !shift ? Drag::fly_in : Drag::fly_out;
    }
}

void Navigation::move(Offset cursor, Session& session) const {
    if (drag_ == Drag::pan) pan(session, {last_.x - cursor.x, last_.y - cursor.y});
    // A key may have changed the plane since the ring was taken.
    if (drag_ == Drag::c && is_plain_map(session.controls.scene))
        session.move_c(point_at(session.controls.scene.view, cursor));
    if (drag_ == Drag::orbit_trap) {
        const DecimalPoint point = point_at(session.controls.orbit_trap_view(), cursor);
        session.controls.chosen_layer().orbit_trap = {BigFloat(point.re).to_place(-4),
                                                      BigFloat(point.im).to_place(-4)};
    }
    if (drag_ == Drag::rotate)
        turn(session, (std::atan2(last_.y, last_.x) - std::atan2(cursor.y, cursor.x)) * 180 /
                          std::numbers::pi);
}

// The box comes to fill the picture. That is a zoom about the one point which stays where it is.
void Navigation::release(Offset cursor, Size size, Session& session) {
    Scene& scene = session.controls.scene;
    const bool clicked = (drag_ == Drag::pan || drag_ == Drag::c) && !moved_;
    if (clicked && session.controls.orbit_shown) {
        pin_orbit(session, point_at(scene.view, middle_of_pixel(cursor, size)));
    } else if (clicked && session.controls.picking_rays) {
        session.add_rays_near(cursor);
    } else if (clicked && is_plain_map(scene)) {
        session.move_c(point_at(scene.view, cursor));
    }
    if (std::exchange(drag_, Drag::none) != Drag::box) return;
    const double factor = size.shorter() * std::max(std::abs(cursor.x - first_.x) / size.width,
                                                    std::abs(cursor.y - first_.y) / size.height);
    if (factor * size.shorter() < 4 || factor > 0.98) return;
    const double reach = 1 / (2 * (1 - factor));
    session.motion.zoom(session.controls, factor,
                        {(first_.x + cursor.x) * reach, (first_.y + cursor.y) * reach});
}

void Navigation::handle_key(const InputEvent& event, Session& session) {
    if (event.code < GLFW_KEY_LEFT_SHIFT) keys_down_.insert(event.scancode);
    switch (event.code) {
        case GLFW_KEY_LEFT: return pan(session, {-pan_step, 0});
        case GLFW_KEY_RIGHT: return pan(session, {pan_step, 0});
        case GLFW_KEY_UP: return pan(session, {0, pan_step});
        case GLFW_KEY_DOWN: return pan(session, {0, -pan_step});
        case GLFW_KEY_PAGE_UP: return session.motion.zoom(session.controls, zoom_step, {});
        case GLFW_KEY_PAGE_DOWN: return session.motion.zoom(session.controls, 1 / zoom_step, {});
        default: break;
    }
    if (event.code == GLFW_KEY_ESCAPE && event.action == GLFW_PRESS) escape(session);
    // These keys have such a label only where they type letters of another script.
    if (event.label == GLFW_KEY_LEFT_BRACKET) handle_character('[', session);
    if (event.label == GLFW_KEY_RIGHT_BRACKET) handle_character(']', session);
}

bool Navigation::in_gesture() const {
    return drag_ != Drag::none || !keys_down_.empty() ||
           (since_wheel_ && since_wheel_->elapsed_ms() < wheel_pause_ms);
}

std::optional<std::array<Offset, 2>> Navigation::box() const {
    return drag_ == Drag::box ? std::optional(std::array{first_, last_}) : std::nullopt;
}

}  // namespace juliascope
