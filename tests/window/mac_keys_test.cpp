#include <gmock/gmock.h>

#include "app/gui/platform/keys.h"

namespace juliascope::test {
namespace {

TEST(MacKeys, CmdTakesThePlaceOfCtrl) {
    constexpr int shift = 1;  // As GLFW numbers them.
    constexpr int control = 2;
    constexpr int command = 8;
    EXPECT_EQ(command_modifiers(command | shift, System::macos), control | shift);
    EXPECT_EQ(command_modifiers(control, System::macos), command);
    EXPECT_EQ(command_modifiers(command, System::linux_like), command);
    EXPECT_EQ(key_text("Ctrl + and Ctrl -", System::macos), "Cmd + and Cmd -");
    EXPECT_EQ(key_text("Ctrl+O", System::windows), "Ctrl+O");
}

}  // namespace
}  // namespace juliascope::test
