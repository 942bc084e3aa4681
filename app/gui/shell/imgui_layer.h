// Dear ImGui's context and back ends, at the right scale for the screen.
#pragma once

#include <deque>
#include <span>

#include "app/gui/platform/window.h"
#include "app/gui/widgets/theme.h"

namespace juliascope {

class ImGuiLayer {
public:
    explicit ImGuiLayer(Window& window);
    ImGuiLayer(const ImGuiLayer&) = delete;
    ImGuiLayer& operator=(const ImGuiLayer&) = delete;
    ~ImGuiLayer();

    void begin_frame(std::span<const InputEvent> events, float user_scale);

    // Ends the frame, and draws it over whatever is in the framebuffer.
    static void draw();

    [[nodiscard]] const Theme& theme() const { return theme_; }
    [[nodiscard]] bool has_waiting_input() const;

    // Returns whether the event was Escape, and has closed a menu, a list or the colour picker.
    static bool close_popup_on_escape(const InputEvent& event);

private:
    void pass_on_typing();

    Window& window_;
    Theme theme_;
    std::deque<InputEvent> typed_;
};

}  // namespace juliascope
