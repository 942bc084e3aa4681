// Keys as the user knows them: by their labels, and with Cmd in the place of Ctrl on a Mac.
#pragma once

#include <string>

#include "render/base/system.h"

namespace juliascope {

// The US key that has the same label as this one.
int label_of(int key, int scancode);

// GLFW's modifiers, with the key that commands use as GLFW_MOD_CONTROL.
int command_modifiers(int modifiers, System system = this_system);

// A text that names keys, with that key's name for "Ctrl".
std::string key_text(std::string text, System system = this_system);

}  // namespace juliascope
