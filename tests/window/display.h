// An X display of the test's own, with a real mouse and keyboard.
#pragma once

#include "tests/support/picture.h"
#include "tests/support/process.h"

namespace juliascope::test {

// Starts Xvfb, unless JULIASCOPE_TEST_DISPLAY names a display to use. That is for machines where
// OpenGL on the GPU needs a special server. It must have no window manager.
class Display {
public:
    explicit Display(const Words& server_options = {});

    [[nodiscard]] bool own() const { return server_.has_value(); }
    // For a program that draws there. JULIASCOPE_TEST_OPENGL may name a folder that has Mesa.
    [[nodiscard]] Words environment() const;

    // Returns the command's output, and throws if it fails.
    std::string run(const Words& command) const;  // NOLINT(modernize-use-nodiscard)

    [[nodiscard]] Picture screenshot() const;

private:
    Folder screen_;  // Xvfb keeps its screen in a file here.
    std::optional<Process> server_;
    std::string name_;
};

}  // namespace juliascope::test
