// What --report writes: a JSON account of the frame on screen, and beside it, as FILE.npy, the
// counts that OpenGL holds. Tests read these to find controls and to know when to look.
#pragma once

#include "app/gui/panels/panels.h"
#include "app/gui/platform/window.h"

namespace juliascope {

class WindowReport {
public:
    explicit WindowReport(std::string path) : path_(std::move(path)) {}

    // The report counts presses of the Pause key, which does nothing else. So a test can send one
    // after its real input, and know when all of that has arrived.
    void note(const InputEvent& event);

    // Does nothing if there is no path. `settled` tells that all input has taken effect, and `idle`
    // that the window will now sleep until woken.
    void write(const PanelContext& context, bool settled, bool idle);

private:
    std::string path_;
    int frames_ = 0;
    int pauses_ = 0;
    int first_picture_frame_ = 0;
    int timed_frame_ = 0;  // That the "Frame" time comes from.
    std::optional<double> frame_ms_;
    std::pair<const Viewport*, int> result_written_;
};

}  // namespace juliascope
