#include "app/gui/navigation.h"

#include <algorithm>
#include <cmath>

#include "app/gui/glfw.h"

namespace juliascope {
namespace {

constexpr double zoom_step = 0.8;  // Of the span, for a notch of the wheel or a key press.
constexpr double pan_step = 0.1;   // In spans.

void handle_shortcut(int key, Controls& controls) {
    const bool plus = key == GLFW_KEY_EQUAL || key == GLFW_KEY_KP_ADD;
    const bool minus = key == GLFW_KEY_MINUS || key == GLFW_KEY_KP_SUBTRACT;
    if (plus || minus)
        controls.ui_scale = std::clamp(controls.ui_scale + (plus ? 0.25F : -0.25F), 0.5F, 4.0F);
}

void handle_key(int key, Controls& controls) {
    View& view = controls.scene.view;
    switch (key) {
        case GLFW_KEY_LEFT: view = panned(view, {-pan_step, 0}); break;
        case GLFW_KEY_RIGHT: view = panned(view, {pan_step, 0}); break;
        case GLFW_KEY_UP: view = panned(view, {0, pan_step}); break;
        case GLFW_KEY_DOWN: view = panned(view, {0, -pan_step}); break;
        case GLFW_KEY_PAGE_UP: view = zoomed(view, zoom_step); break;
        case GLFW_KEY_PAGE_DOWN: view = zoomed(view, 1 / zoom_step); break;
        case GLFW_KEY_HOME: view = {}; break;
        case GLFW_KEY_F11: controls.fullscreen = !controls.fullscreen; break;
        case GLFW_KEY_ESCAPE:
            controls.fullscreen = false;
            controls.panel_shown = true;
            break;
        default: break;
    }
}

// Letters and signs go by the character, since keyboards put them in different places.
void handle_character(int character, Controls& controls) {
    View& view = controls.scene.view;
    if (character == '+' || character == '=') view = zoomed(view, zoom_step);
    if (character == '-') view = zoomed(view, 1 / zoom_step);
    if (character == 'r' || character == 'R') view = {};
    if (character == 'h' || character == 'H') controls.panel_shown = !controls.panel_shown;
}

}  // namespace

void Navigation::handle(const InputEvent& event, const InputContext& context, Controls& controls) {
    const Size size = context.stage.size;
    const double x = event.x - context.stage.x;
    const Offset cursor = offset_of(x, event.y - context.stage.y, size);
    const bool on_stage = !context.ui_has_mouse && x >= 0;
    near_split_ = on_stage && controls.lesson == Lesson::precision &&
                  std::abs(x - controls.split * size.width) < 12 * context.ui_scale;

    View& view = controls.scene.view;
    switch (event.kind) {
        case InputEvent::Kind::press:
            if (on_stage && event.code == GLFW_MOUSE_BUTTON_LEFT)
                drag_ = near_split_ ? Drag::split : Drag::pan;
            break;
        case InputEvent::Kind::release:
            if (event.code == GLFW_MOUSE_BUTTON_LEFT) drag_ = Drag::none;
            break;
        case InputEvent::Kind::move:
            if (drag_ == Drag::pan) view = panned(view, {last_.x - cursor.x, last_.y - cursor.y});
            if (drag_ == Drag::split) controls.split = std::clamp(x / size.width, 0.02, 0.98);
            break;
        case InputEvent::Kind::scroll:
            if (on_stage)
                view = zoomed(view, std::pow(zoom_step, std::clamp(event.amount, -50.0, 50.0)),
                              cursor);
            break;
        case InputEvent::Kind::key:
            if (context.ui_has_keys || event.action == GLFW_RELEASE) break;
            ((event.modifiers & GLFW_MOD_CONTROL) != 0 ? handle_shortcut : handle_key)(event.code,
                                                                                       controls);
            break;
        case InputEvent::Kind::text:
            if (!context.ui_has_keys) handle_character(event.code, controls);
            break;
    }
    last_ = cursor;
}

}  // namespace juliascope
