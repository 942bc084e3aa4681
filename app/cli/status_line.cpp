#include "app/cli/status_line.h"

#include <cstdio>

#include "app/cli/terminal.h"

namespace juliascope {

StatusLine::StatusLine() : visible_(is_terminal(stderr)) {}

void StatusLine::show(const std::string& text) {
    if (!visible_ || text == shown_) return;
    const std::string line = "\r" + std::string(shown_.size(), ' ') + "\r" + text;
    static_cast<void>(std::fputs(line.c_str(), stderr));
    shown_ = text;
}

}  // namespace juliascope
