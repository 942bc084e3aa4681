// One line of progress on standard error that rewrites itself. It is silent unless that is a
// terminal, and is wiped at the end.
#pragma once

#include <string>

namespace juliascope {

class StatusLine {
public:
    StatusLine();
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine() { show(""); }

    void show(const std::string& text);

private:
    bool visible_;
    std::string shown_;
};

}  // namespace juliascope
