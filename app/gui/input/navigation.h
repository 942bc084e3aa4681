// What the mouse and the keys do to the picture.
#pragma once

#include <set>

#include "app/gui/platform/window.h"
#include "app/gui/session/session.h"

namespace juliascope {

struct InputContext {
    Rect stage;  // The room beside the panel, in pixels.
    double ui_scale = 1;
    bool ui_has_mouse = false;
    bool ui_has_keys = false;
};

class Navigation {
public:
    void handle(const InputEvent& event, const InputContext& context, Session& session);

    // Whether a button or a key is down, or the wheel has just turned.
    [[nodiscard]] bool in_gesture() const;
    // Whether the cursor is on, or is dragging, the line between float and double.
    [[nodiscard]] bool on_split_line() const { return drag_ == Drag::split || near_split_; }
    // Two opposite corners of the box that is being drawn, if one is.
    [[nodiscard]] std::optional<std::array<Offset, 2>> box() const;

private:
    enum class Drag { none, pan, box, rotate, fly_in, fly_out, split, orbit_trap, c };

    void press(const InputEvent& event, Offset cursor);
    void move(Offset cursor, Session& session) const;
    void release(Offset cursor, Size size, Session& session);
    void take_pane_under(const InputEvent& event, const InputContext& context,
                         Session& session) const;
    void handle_key(const InputEvent& event, Session& session);

    Drag drag_ = Drag::none;
    int button_ = 0;
    Offset first_;
    Offset last_;
    bool near_split_ = false;
    // Whether the cursor has moved since the press, by more than a hand shakes.
    bool moved_ = false;
    std::set<int> keys_down_;
    std::optional<Stopwatch> since_wheel_;
};

// One line for each gesture, for the help dialog.
struct Gesture {
    const char* input;
    const char* effect;
};
inline constexpr std::array gestures{
    Gesture{"Drag, arrow keys", "Pan, or turn the sphere"},
    Gesture{"Wheel, + -, PgUp PgDn", "Zoom"},
    Gesture{"Hold the right button", "Fly in"},
    Gesture{"Middle, or Shift+right", "Fly out"},
    Gesture{"Shift+drag", "Zoom to a box"},
    Gesture{"Ctrl+drag, [ and ]", "Rotate"},
    Gesture{"Click, with Orbit on", "Pin that orbit"},
    Gesture{"Click the map, drag its ring", "Set c"},
    Gesture{"Drag on the small map", "Set c"},
    Gesture{"Wheel, right-drag", "Move the small map"},
    Gesture{"Drop a file", "Open it"},
    Gesture{"Esc", "Close, stop, go back"},
};

}  // namespace juliascope
