#include "tests/window/display.h"

#include "render/base/text.h"

namespace juliascope::test {

Display::Display(const Words& server_options) {
    const char* given = std::getenv("JULIASCOPE_TEST_DISPLAY");
    if (given != nullptr && server_options.empty()) {
        name_ = given;
        return;
    }
    Process& server = server_.emplace(Words{"Xvfb", "-displayfd", "1", "-screen", "0",
                                            "1600x1000x24", "-nolisten", "tcp", "-noreset",
                                            "-nocursor", "-fbdir", screen_.path()} +
                                      server_options);
    if (!eventually([&] { return server.out().ends_with('\n') || !server.running(); }) ||
        !server.running()) {
        throw std::runtime_error("Xvfb did not start: " + server.err());
    }
    name_ = ":" + split(server.out(), '\n').front();
}

Words Display::environment() const {
    Words variables{"DISPLAY=" + name_, "WAYLAND_DISPLAY=none"};
    if (const char* mesa = std::getenv("JULIASCOPE_TEST_OPENGL"); mesa != nullptr && own())
        variables.push_back(std::string("LD_LIBRARY_PATH=") + mesa);
    return variables;
}

Picture Display::screenshot() const {
    return decode_xwd(own() ? read_text(screen_ / "Xvfb_screen0")
                            : run({"xwd", "-root", "-silent"}));
}

std::string Display::run(const Words& command) const {
    const Outcome outcome = Process(command, ".", environment()).wait();
    if (outcome.status != 0) throw std::runtime_error(command.front() + " failed: " + outcome.err);
    return outcome.out;
}

}  // namespace juliascope::test
