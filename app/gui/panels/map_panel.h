// The top of the Explore tab: a small view of the plane that is not the picture, which is usually
// the map. Below it is a line on c.
#pragma once

#include "app/gui/background/c_describer.h"
#include "app/gui/panels/panels.h"

namespace juliascope {

class MapPanel {
public:
    MapPanel();
    void draw(const PanelContext& context);

    [[nodiscard]] bool busy() const { return describer_.busy(); }
    // Whether the mouse wheel has just turned over the small view.
    [[nodiscard]] bool in_gesture() const {
        return since_wheel_ && since_wheel_->elapsed_ms() < wheel_pause_ms;
    }
    // The size at which the small view was drawn since the last call, if it was.
    std::optional<Size> take_size() { return std::exchange(drawn_size_, std::nullopt); }

private:
    void draw_small_view(const PanelContext& context);
    void draw_buttons(const PanelContext& context, Plane plane) const;
    void handle_mouse(const PanelContext& context, Plane plane);
    void draw_line(const PanelContext& context);
    static void paint(const ImDrawList* list, const ImDrawCmd* command);

    Rect area_;
    std::optional<Size> drawn_size_;
    std::function<void(Rect area)> paint_;
    std::optional<Stopwatch> since_wheel_;
    CDescriber describer_;
};

// A ring at c, and the film's path of c, on a part of the screen that shows `map`.
void draw_c_marker(const PanelContext& context, ImDrawList* draw, const View& map, Rect area);

}  // namespace juliascope
