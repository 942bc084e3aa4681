// Each action's name and keys. The menu bar, the keyboard and the help sheet read this one table.
#pragma once

#include <span>

#include "app/gui/session/action.h"
#include "app/gui/window.h"

namespace juliascope {

struct ActionEntry {
    Action action;
    const char* menu;
    const char* name;
    const char* keys;  // As they are shown.
    int key;           // As InputEvent::label has it.
    int modifiers;
};

std::span<const ActionEntry> action_table();
std::optional<Action> action_for(const InputEvent& event);

}  // namespace juliascope
