// What the menus and the keys can do. The menu bar, the keyboard and the help sheet read one table.
#pragma once

#include <span>

#include "app/gui/window.h"

namespace juliascope {

enum class Action {
    open,
    save_scene,
    export_tab,
    quit,
    undo,
    redo,
    copy_scene,
    copy_command,
    paste,
    gallery,
    add_bookmark,
    reset_view,
    orbit,
    play,
    dive,
    random_palette,
    cycle,
    panel,
    fullscreen,
    larger_text,
    smaller_text,
    help,
};

struct ActionEntry {
    Action action;
    const char* menu;
    const char* name;
    const char* keys;  // As they are shown.
    int character;     // That is typed, or 0. Letters go by this, since keyboards differ.
    int key;           // GLFW's, or 0, with these modifiers.
    int modifiers;
};

std::span<const ActionEntry> action_table();
std::optional<Action> action_for(const InputEvent& event);

}  // namespace juliascope
