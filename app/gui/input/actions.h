// Each action's name and keys. The menu, the keyboard, the search and the help read this one table.
#pragma once

#include <span>

#include "app/gui/platform/window.h"
#include "app/gui/session/action.h"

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
