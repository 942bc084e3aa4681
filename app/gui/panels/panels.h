// The parts of the interface. Each draws itself from a PanelContext, and edits its Controls or asks
// its Session.
#pragma once

#include "app/gui/background/baseline.h"
#include "app/gui/controls/panes.h"
#include "app/gui/experiments/experiment_runner.h"
#include "app/gui/picture/picture_area.h"
#include "app/gui/picture/window_devices.h"
#include "app/gui/session/session.h"
#include "app/gui/widgets/widgets.h"

namespace juliascope {

// What the GPU makes of the launch settings.
struct LaunchCheck {
    std::string problem;  // If there is one, the last settings that could run stay in use.
    std::optional<Occupancy> occupancy;
};

struct FrameHistory {
    std::vector<float> compute_ms;  // Of recent exact pictures, oldest first.
    std::optional<double> frame_ms;
};

struct PanelContext {
    Widgets& ui;
    Session& session;
    Controls& controls;
    const WindowDevices& devices;
    const PictureArea& picture;
    const Baseline& baseline;
    ExperimentRunner& experiments;
    const LaunchCheck& launch;
    const FrameHistory& history;
    ImVec2 picture_min;  // The picture's corners, in window coordinates.
    ImVec2 picture_max;
    Rect stage;  // The room beside the panel and above the timeline. The picture may have half.
    float window_height;
    // Draws the plane that is not the picture, at a place in OpenGL's coordinates.
    std::function<void(Rect area)> paint_other_plane;

    // The same, for what is to lie over another part of the stage than the picture.
    [[nodiscard]] PanelContext over(Rect area) const {
        PanelContext moved = *this;
        moved.picture_min = {static_cast<float>(area.x), static_cast<float>(area.y)};
        moved.picture_max = {static_cast<float>(area.x + area.size.width),
                             static_cast<float>(area.y + area.size.height)};
        return moved;
    }
};

// The controls of the settings whose rows in render/scene/scene_fields.h name that fold.
void draw_fields(const PanelContext& context, std::string_view fold);
// The same for the rows of render/scene/layer_fields.h.
void draw_layer_fields(const PanelContext& context, std::string_view section, ColourLayer& layer);
void draw_antialiasing(Widgets& ui, int& samples, std::string_view help);

// In the side panel.
void draw_toolbar(const PanelContext& context);
// Which of the three paths is at work, and why.
void draw_status(const PanelContext& context);
ImU32 status_colour(const WindowDevices& devices);
// The launch shape in a few words, or what stands in for it with no GPU.
void draw_launch_row(const PanelContext& context);
void draw_export_list(const PanelContext& context);
void draw_launch_tab(const PanelContext& context);
void draw_classroom_tab(const PanelContext& context);
void end_lesson(Controls& controls);
void draw_timing(const PanelContext& context);

// Over the picture.
void draw_help_dialog(const PanelContext& context);
void draw_quitting_dialog(const PanelContext& context);
void draw_entries_dialog(const PanelContext& context);
// It shades what an export of that size leaves out. The crop guide adds thirds and the size.
void draw_crop_guide(const PanelContext& context, Size size);
void draw_pane_marks(const PanelContext& context);
void draw_notices(const PanelContext& context);
void draw_precision_lesson(const PanelContext& context);
void draw_divergence_lesson(const PanelContext& context);
void draw_chart_lesson(const PanelContext& context);
void draw_kernel_card(const PanelContext& context);

}  // namespace juliascope
