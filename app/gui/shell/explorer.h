// The window's frame loop: input, then the picture, then the panels, then sleep.
#pragma once

#include "app/gui/gui.h"
#include "app/gui/input/navigation.h"
#include "app/gui/shell/imgui_layer.h"
#include "app/gui/shell/layout.h"
#include "app/gui/shell/window_report.h"

namespace juliascope {

class Explorer {
public:
    Explorer(const WindowOptions& options, const Preferences& preferences);

    // Returns when the window is closed.
    void run();

private:
    void loop();
    bool may_quit();
    void finish();
    void step();
    void take_input(std::span<const InputEvent> events, Rect stage);
    void time_frame(bool changed, double ms);
    bool compute(const Panes& panes);
    void update_lab();
    void update_experiments(bool may_start);
    void check_launch(Size size);
    void announce_fallback();
    void draw(const Controls& computed, const Panes& panes);

    [[nodiscard]] bool works_in_background() const;
    // How long the loop may sleep; with no value, until it is woken.
    [[nodiscard]] std::optional<double> sleep_seconds() const;

    // Members go in reverse order, so the OpenGL context outlives all that uses it.
    Window window_;
    ImGuiLayer imgui_{window_};
    WindowDevices devices_;
    PictureArea picture_{devices_.host()};
    Baseline baseline_{Window::wake};
    ExperimentRunner experiments_;
    Session session_;
    Widgets widgets_;
    ScreenLayout layout_;
    Navigation navigation_;
    WindowReport report_;

    Controls& controls_ = session_.controls;
    LaunchSettings runnable_launch_;
    LaunchCheck launch_check_;
    FrameHistory history_;
    int last_result_ = 0;
    bool warmed_up_ = false;
    Size last_size_ = window_.size();
    std::optional<Size> small_view_;  // As the panel last drew it.
    std::string announced_;
    std::string announced_decline_;
    int frames_owed_ = 0;
    bool was_busy_ = false;
    bool in_gesture_ = false;
};

}  // namespace juliascope
