// For a desktop that puts the window where it likes.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/window/fixture.h"

namespace juliascope::test {

class PlacedWindowTest : public WindowTest {
protected:
    // Waits until the window shows, finds its corner by the menu bar, and puts the pointer in it.
    void find_window();

    // The cursor is where the screen has it, and the wheel zooms about that point.
    void expect_exact_cursor();

    // Leaves the screen in the folder that JULIASCOPE_SCREENSHOTS names, to be looked at.
    void keep_screenshot(const std::string& name) const;
};

}  // namespace juliascope::test
