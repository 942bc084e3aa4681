// What the mouse and the keys do to the picture.
#pragma once

#include "app/gui/controls.h"
#include "app/gui/window.h"
#include "render/core/view.h"

namespace juliascope {

struct InputContext {
    Rect stage;  // In window coordinates.
    double ui_scale = 1;
    bool ui_has_mouse = false;
    bool ui_has_keys = false;
};

class Navigation {
public:
    void handle(const InputEvent& event, const InputContext& context, Controls& controls);

    // Whether the cursor is on, or is dragging, the line between float and double.
    [[nodiscard]] bool on_split_line() const { return drag_ == Drag::split || near_split_; }

private:
    enum class Drag { none, pan, split };

    Drag drag_ = Drag::none;
    Offset last_;
    bool near_split_ = false;
};

// One line for each gesture, for the panel.
struct Gesture {
    const char* input;
    const char* effect;
};

inline constexpr std::array gestures{
    Gesture{"Drag, arrow keys", "Pan"},     Gesture{"Wheel, + and -", "Zoom"},
    Gesture{"R or Home", "Reset the view"}, Gesture{"H", "Hide the panel"},
    Gesture{"F11", "Full screen"},          Gesture{"Ctrl + and Ctrl -", "Size of the text"},
};

}  // namespace juliascope
