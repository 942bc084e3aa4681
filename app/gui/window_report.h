// What --report writes: a JSON account of the frame on screen, and beside it, as FILE.npy, the
// counts that OpenGL holds. Tests read these to find controls and to know when to look.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

class WindowReport {
public:
    explicit WindowReport(std::string path) : path_(std::move(path)) {}

    // Does nothing if there is no path. `idle` tells that the window will now sleep until woken.
    void write(const PanelContext& context, int inputs_seen, bool idle);

private:
    std::string path_;
    int frames_ = 0;
    int result_written_ = 0;
};

}  // namespace juliascope
