#include "app/gui/input/actions.h"

#include <array>

#include "app/gui/platform/glfw.h"

namespace juliascope {
namespace {

constexpr int control_key = GLFW_MOD_CONTROL;
constexpr int shift_key = GLFW_MOD_SHIFT;
constexpr int no_key = GLFW_KEY_LAST + 1;

constexpr std::array table{
    ActionEntry{Action::open, "File", "Open…", "Ctrl+O", GLFW_KEY_O, control_key},
    ActionEntry{Action::save_scene, "File", "Save scene…", "Ctrl+S", GLFW_KEY_S, control_key},
    ActionEntry{Action::export_tab, "File", "Export a picture or film", "Ctrl+E", GLFW_KEY_E,
                control_key},
    ActionEntry{Action::cancel_exports, "File", "Cancel all exports", "", no_key, 0},
    ActionEntry{Action::quit, "File", "Quit", "Ctrl+Q", GLFW_KEY_Q, control_key},
    ActionEntry{Action::undo, "Edit", "Undo", "Ctrl+Z", GLFW_KEY_Z, control_key},
    ActionEntry{Action::redo, "Edit", "Redo", "Ctrl+Y", GLFW_KEY_Y, control_key},
    ActionEntry{Action::copy_scene, "Edit", "Copy scene", "Ctrl+C", GLFW_KEY_C, control_key},
    ActionEntry{Action::copy_command, "Edit", "Copy as command line", "Ctrl+Shift+C", GLFW_KEY_C,
                control_key | shift_key},
    ActionEntry{Action::paste, "Edit", "Paste scene", "Ctrl+V", GLFW_KEY_V, control_key},
    ActionEntry{Action::gallery, "Go", "Gallery", "G", GLFW_KEY_G, 0},
    ActionEntry{Action::add_bookmark, "Go", "Bookmark this view", "B", GLFW_KEY_B, 0},
    ActionEntry{Action::reset_view, "Go", "Reset the view", "R, Home", GLFW_KEY_R, 0},
    ActionEntry{Action::unshear, "Go", "Unshear the picture", "U", GLFW_KEY_U, 0},
    ActionEntry{Action::play, "Go", "Play: move c, or the film", "Space", GLFW_KEY_SPACE, 0},
    ActionEntry{Action::dive, "Go", "Dive: autopilot", "A", GLFW_KEY_A, 0},
    ActionEntry{Action::swap_planes, "Map", "Swap map and Julia set", "M", GLFW_KEY_M, 0},
    ActionEntry{Action::side_by_side, "Map", "Both side by side", "S", GLFW_KEY_S, 0},
    ActionEntry{Action::snap_to_centre, "Map", "Nearest nucleus (centre)", "N", GLFW_KEY_N, 0},
    ActionEntry{Action::snap_to_tip, "Map", "Nearest tip (Misiurewicz point)", "T", GLFW_KEY_T, 0},
    ActionEntry{Action::frame, "Map", "Frame the small copy at c", "F", GLFW_KEY_F, 0},
    ActionEntry{Action::timeline, "Film", "Timeline", "L", GLFW_KEY_L, 0},
    ActionEntry{Action::add_view, "Film", "Add this view to the film", "K", GLFW_KEY_K, 0},
    ActionEntry{Action::put_view, "Film", "Set it at the playhead", "J", GLFW_KEY_J, 0},
    ActionEntry{Action::copy_key, "Film", "Copy the chosen key", "Ctrl+D", GLFW_KEY_D, control_key},
    ActionEntry{Action::remove_key, "Film", "Remove the chosen key", "Delete", GLFW_KEY_DELETE, 0},
    ActionEntry{Action::draw_path, "Film", "Draw a path for c", "", no_key, 0},
    ActionEntry{Action::zoom_film, "Film", "New zoom to this view", "", no_key, 0},
    ActionEntry{Action::tour_film, "Film", "New tour of the bookmarks", "", no_key, 0},
    ActionEntry{Action::circle_film, "Film", "Take c around a circle", "", no_key, 0},
    ActionEntry{Action::cardioid_film, "Film", "Take c along the cardioid", "", no_key, 0},
    ActionEntry{Action::cycle_film, "Film", "Add a cycle of the colours", "", no_key, 0},
    ActionEntry{Action::spin_film, "Film", "Add a spin", "", no_key, 0},
    ActionEntry{Action::globe_film, "Film", "Add a turn of the sphere", "", no_key, 0},
    ActionEntry{Action::even_out, "Film", "Even out the camera's speed", "", no_key, 0},
    ActionEntry{Action::new_film, "Film", "New empty film", "", no_key, 0},
    ActionEntry{Action::save_film, "Film", "Save film…", "", no_key, 0},
    ActionEntry{Action::orbit, "View", "Orbit under the cursor", "O", GLFW_KEY_O, 0},
    ActionEntry{Action::rays, "View", "External rays at a click", "E", GLFW_KEY_E, 0},
    ActionEntry{Action::sphere, "View", "Riemann sphere", "I", GLFW_KEY_I, 0},
    ActionEntry{Action::random_palette, "View", "Random palette", "P", GLFW_KEY_P, 0},
    ActionEntry{Action::cycle, "View", "Cycle the colours", "C", GLFW_KEY_C, 0},
    ActionEntry{Action::crop_guide, "View", "Crop guide", "X", GLFW_KEY_X, 0},
    ActionEntry{Action::panel, "View", "Hide or show the panel", "H", GLFW_KEY_H, 0},
    ActionEntry{Action::fullscreen, "View", "Full screen", "F11", GLFW_KEY_F11, 0},
    ActionEntry{Action::larger_text, "View", "Larger text", "Ctrl +", GLFW_KEY_EQUAL, control_key},
    ActionEntry{Action::smaller_text, "View", "Smaller text", "Ctrl -", GLFW_KEY_MINUS,
                control_key},
    ActionEntry{Action::find_action, "Help", "Find an action", "/ or Ctrl+K", GLFW_KEY_K,
                control_key},
    ActionEntry{Action::help, "Help", "Keys and gestures", "F1", GLFW_KEY_F1, 0},
};

// Whether the action repeats while its key is held. A toggle must not, or it would flicker on and
// off.
bool repeats(Action action) {
    return action == Action::undo || action == Action::redo || action == Action::larger_text ||
           action == Action::smaller_text;
}

}  // namespace

std::span<const ActionEntry> action_table() {
    return table;
}

std::optional<Action> action_for(const InputEvent& event) {
    if (event.kind != InputEvent::Kind::key || event.action == GLFW_RELEASE) return std::nullopt;
    const int key = event.label == GLFW_KEY_HOME ? GLFW_KEY_R : event.label;
    int modifiers = event.modifiers & (control_key | shift_key | GLFW_MOD_ALT | GLFW_MOD_SUPER);
    if (key == GLFW_KEY_EQUAL || modifiers == shift_key) modifiers &= ~shift_key;
    if (key == GLFW_KEY_Z && modifiers == (control_key | shift_key)) return Action::redo;
    for (const ActionEntry& entry : table) {
        if (entry.key == key && entry.modifiers == modifiers &&
            (event.action == GLFW_PRESS || repeats(entry.action)))
            return entry.action;
    }
    return std::nullopt;
}

}  // namespace juliascope
