#include "app/gui/platform/keys.h"

#include "app/gui/platform/glfw.h"

namespace juliascope {

// A keyboard for Cyrillic, Greek or another script has the US letters as its second labels.
int label_of(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    if (name == nullptr) return key;
    const auto first = static_cast<unsigned char>(name[0]);
    constexpr unsigned char beyond_latin = 0xce;  // As the first byte of UTF-8.
    if (first >= beyond_latin) return key;
    if (first >= 'a' && first <= 'z') return GLFW_KEY_A + (first - 'a');
    if (first == '+' || first == '=') return GLFW_KEY_EQUAL;
    return first == '-' ? GLFW_KEY_MINUS : GLFW_KEY_UNKNOWN;
}

int command_modifiers(int modifiers, System system) {
    constexpr int both = GLFW_MOD_CONTROL | GLFW_MOD_SUPER;
    const bool just_one = (modifiers & both) != 0 && (modifiers & both) != both;
    return system == System::macos && just_one ? modifiers ^ both : modifiers;
}

std::string key_text(std::string text, System system) {
    for (std::size_t at = 0;
         system == System::macos && (at = text.find("Ctrl")) != std::string::npos;)
        text.replace(at, 4, "Cmd");
    return text;
}

}  // namespace juliascope
