#include "app/gui/session/actions.h"

#include <array>
#include <cctype>

#include "app/gui/glfw.h"

namespace juliascope {
namespace {

constexpr int control = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;

constexpr std::array table{
    ActionEntry{Action::open, "File", "Open…", "Ctrl+O", 0, GLFW_KEY_O, control},
    ActionEntry{Action::save_scene, "File", "Save scene…", "Ctrl+S", 0, GLFW_KEY_S, control},
    ActionEntry{Action::export_tab, "File", "Export a picture or film", "Ctrl+E", 0, GLFW_KEY_E,
                control},
    ActionEntry{Action::quit, "File", "Quit", "Ctrl+Q", 0, GLFW_KEY_Q, control},
    ActionEntry{Action::undo, "Edit", "Undo", "Ctrl+Z", 0, GLFW_KEY_Z, control},
    ActionEntry{Action::redo, "Edit", "Redo", "Ctrl+Y", 0, GLFW_KEY_Y, control},
    ActionEntry{Action::copy_scene, "Edit", "Copy scene", "Ctrl+C", 0, GLFW_KEY_C, control},
    ActionEntry{Action::copy_command, "Edit", "Copy as command line", "Ctrl+Shift+C", 0, GLFW_KEY_C,
                control | shift},
    ActionEntry{Action::paste, "Edit", "Paste scene", "Ctrl+V", 0, GLFW_KEY_V, control},
    ActionEntry{Action::gallery, "Go", "Gallery", "G", 'g', 0, 0},
    ActionEntry{Action::add_bookmark, "Go", "Bookmark this view", "B", 'b', 0, 0},
    ActionEntry{Action::reset_view, "Go", "Reset the view", "R, Home", 'r', GLFW_KEY_HOME, 0},
    ActionEntry{Action::play, "Go", "Play: move c", "Space", ' ', 0, 0},
    ActionEntry{Action::dive, "Go", "Autopilot", "A", 'a', 0, 0},
    ActionEntry{Action::orbit, "View", "Orbit under the cursor", "O", 'o', 0, 0},
    ActionEntry{Action::random_palette, "View", "Random palette", "P", 'p', 0, 0},
    ActionEntry{Action::cycle, "View", "Cycle the colours", "C", 'c', 0, 0},
    ActionEntry{Action::panel, "View", "Hide the panel", "H", 'h', 0, 0},
    ActionEntry{Action::fullscreen, "View", "Full screen", "F11", 0, GLFW_KEY_F11, 0},
    ActionEntry{Action::larger_text, "View", "Larger text", "Ctrl +", 0, GLFW_KEY_EQUAL, control},
    ActionEntry{Action::smaller_text, "View", "Smaller text", "Ctrl -", 0, GLFW_KEY_MINUS, control},
    ActionEntry{Action::help, "Help", "Keys and gestures", "F1", 0, GLFW_KEY_F1, 0},
};

// GLFW names a key by its place on a US keyboard, but Ctrl+Z means the key that types z.
int key_by_label(const InputEvent& event) {
    const char* label = glfwGetKeyName(event.code, event.scancode);
    const char typed = label != nullptr ? label[0] : '\0';
    if (typed >= 'a' && typed <= 'z') return GLFW_KEY_A + (typed - 'a');
    if (typed == '+') return GLFW_KEY_EQUAL;
    return typed == '-' ? GLFW_KEY_MINUS : event.code;
}

}  // namespace

std::span<const ActionEntry> action_table() {
    return table;
}

std::optional<Action> action_for(const InputEvent& event) {
    const bool typed = event.kind == InputEvent::Kind::text && event.code < 128;
    const bool pressed = event.kind == InputEvent::Kind::key && event.action != GLFW_RELEASE;
    const int key = pressed ? key_by_label(event) : -1;
    int modifiers = event.modifiers & (control | shift);
    if (key == GLFW_KEY_EQUAL) modifiers &= ~shift;
    if (key == GLFW_KEY_Z && modifiers == (control | shift)) return Action::redo;
    for (const ActionEntry& entry : table) {
        if (typed && entry.character == std::tolower(event.code)) return entry.action;
        if (entry.key != 0 && entry.key == key && entry.modifiers == modifiers) return entry.action;
    }
    return std::nullopt;
}

}  // namespace juliascope
