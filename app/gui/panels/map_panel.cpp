#include "app/gui/panels/map_panel.h"

#include "app/gui/platform/window.h"
#include "render/scene/named_formulas.h"
#include "render/scene/parameter_text.h"

namespace juliascope {
namespace {

constexpr float room_below = 246;  // For the rows of the Explore tab that are under the small view.
constexpr float least_height = 150;

// Rounds off the corners of what OpenGL has painted, by covering them with the panel's colour.
void round_corners(ImDrawList& draw, ImVec2 from, ImVec2 to, float radius) {
    const float half = radius / 2;
    draw.AddRect({from.x - half, from.y - half}, {to.x + half, to.y + half}, colours::panel,
                 radius + half, 0, radius - 1);
}

void draw_tools(const PanelContext& context) {
    const float width = Widgets::share_of_row(4);
    const auto button = [&](const char* name, const char* help, Action action) {
        if (action != Action::snap_to_centre) ImGui::SameLine();
        if (context.ui.button(name, help, width, context.session.is_on(action)))
            context.session.perform(action);
    };
    button("Nucleus", "Move c to the centre of the nearest bulb or small copy (N)",
           Action::snap_to_centre);
    button("Tip", "Move c to the nearest Misiurewicz point: a tip, a fork or a spiral's eye (T)",
           Action::snap_to_tip);
    button("Frame it", "Zoom to the small copy at c, and to its embedded Julia set (F)",
           Action::frame);
    button("Both", "The map and the Julia set side by side (S)", Action::side_by_side);
}

}  // namespace

MapPanel::MapPanel() : describer_(Window::wake) {}

void MapPanel::draw(const PanelContext& context) {
    const Scene& scene = context.controls.scene;
    const bool both = shows_both(context.controls);
    if (!both) draw_small_view(context);
    if (!step_uses(scene.formula, Term::c))
        return context.ui.caption("This formula has no c, and so no map");
    draw_line(context);
    if (both || scene.formula.plane == Plane::parameter) draw_tools(context);
}

void MapPanel::draw_small_view(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Scene& scene = context.controls.scene;
    const Plane plane = other(scene.formula.plane);
    // It takes the room that the rest of the tab leaves while that is folded. Its height takes
    // no notice of a scrollbar, or the two could switch each other on and off for ever.
    const float width = std::floor(std::max(1.0F, ImGui::GetContentRegionAvail().x));
    const ImVec2 size{width, std::floor(std::clamp(
                                 ImGui::GetWindowHeight() - ui.px(room_below), ui.px(least_height),
                                 std::max(ui.px(least_height), 0.85F * ImGui::GetWindowWidth())))};

    // In a window of its own, so that the wheel does not scroll the tab too.
    ImGui::BeginChild("map", size, {},
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    area_ = {static_cast<int>(corner.x),
             static_cast<int>(corner.y),
             {static_cast<int>(size.x), static_cast<int>(size.y)}};
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, colours::well);
    if (!step_uses(scene.formula, Term::c)) return ImGui::EndChild();

    drawn_size_ = area_.size;
    paint_ = context.paint_other_plane;
    draw->AddCallback(paint, this);
    draw->AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(*-int-to-ptr)
    round_corners(*draw, corner, {corner.x + size.x, corner.y + size.y}, ui.px(6));
    const View view = view_of(scene, plane);
    if (plane == Plane::parameter) draw_c_marker(context, draw, view, area_);

    draw_buttons(context, plane);  // First, so that they get the clicks.
    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton("area", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    handle_mouse(context, plane);
    if (plane == Plane::parameter) {
        ui.describe(
            "Map",
            naming_variable("The formula's Mandelbrot set: each point is a value of c. Drag near "
                            "its edge for the richest pictures. The wheel zooms it, and the right "
                            "button pans it.",
                            scene.formula));
    } else {
        ui.describe("Small Julia set",
                    naming_variable("The Julia set of c. Click on the map to choose another c.",
                                    scene.formula));
    }
    ImGui::EndChild();
}

// ImGui calls this in the middle of its own drawing. OpenGL counts rows from the bottom.
void MapPanel::paint(const ImDrawList* /*list*/, const ImDrawCmd* command) {
    const auto& panel = *static_cast<const MapPanel*>(command->UserCallbackData);
    const auto height = static_cast<int>(ImGui::GetIO().DisplaySize.y);
    const ImVec4 clip = command->ClipRect;
    if (clip.z <= clip.x || clip.w <= clip.y) return;
    glScissor(static_cast<int>(clip.x), height - static_cast<int>(clip.w),
              static_cast<int>(clip.z - clip.x), static_cast<int>(clip.w - clip.y));
    const Rect area = panel.area_;
    panel.paint_({area.x, height - area.y - area.size.height, area.size});
    glActiveTexture(GL_TEXTURE0);
}

void MapPanel::draw_buttons(const PanelContext& context, Plane plane) const {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    const View view = view_of(scene, plane);
    const float top = static_cast<float>(area_.y) + ui.px(4);
    const float side = ImGui::GetFrameHeight();
    // A dark plate keeps each icon legible on any colours.
    const auto button = [&](float left, Icon icon, const char* name, const std::string& help) {
        ImGui::GetWindowDrawList()->AddRectFilled({left, top}, {left + side, top + side},
                                                  IM_COL32(18, 19, 21, 200), ui.px(5));
        ImGui::SetCursorScreenPos({left, top});
        return ui.icon_button(icon, name, help);
    };
    if (button(static_cast<float>(area_.x + area_.size.width) - side - ui.px(4), Icon::swap, "Swap",
               "Swap this with the picture (M). S shows both side by side."))
        context.session.perform(Action::swap_planes);

    float left = static_cast<float>(area_.x) + ui.px(4);
    if (plane == Plane::parameter) {
        if (button(left, Icon::zoom_in, "+", "Zoom the map in on c"))
            set_view(scene, plane,
                     zoomed({scene.c, view.span, view.rotation_deg, view.shear}, 0.25));
        left += side + ui.px(4);
    }
    if (scene.other_view &&
        button(left, Icon::expand, plane == Plane::parameter ? "Whole map" : "Whole set",
               "Back out to the whole set, from a span of " + view.span.text()))
        scene.other_view.reset();
}

void MapPanel::handle_mouse(const PanelContext& context, Plane plane) {
    const ImGuiIO& io = ImGui::GetIO();
    Scene& scene = context.controls.scene;
    if (!ImGui::IsMousePosValid() || plane == scene.formula.plane) return;
    const View view = view_of(scene, plane);
    const Size size = area_.size;
    const Offset cursor =
        offset_of(std::clamp<double>(double{io.MousePos.x} - area_.x, 0, size.width),
                  std::clamp<double>(double{io.MousePos.y} - area_.y, 0, size.height), size);
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        set_view(scene, plane,
                 zoomed(view, std::pow(0.75, std::clamp(io.MouseWheel, -30.0F, 30.0F)), cursor));
        since_wheel_.emplace();
    } else if (!ImGui::IsItemActive()) {
        return;
    } else if (plane == Plane::parameter && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        context.session.move_c(point_at(view, cursor));
    } else if (!ImGui::IsItemActivated()) {
        const double pixels = size.shorter();
        set_view(scene, plane, panned(view, {-io.MouseDelta.x / pixels, io.MouseDelta.y / pixels}));
    }
}

// It always takes two lines, so that the controls below stay put during a drag.
void MapPanel::draw_line(const PanelContext& context) {
    Widgets& ui = context.ui;
    const float end =
        ImGui::GetCursorPosY() + 2 * std::round(ui.px(14)) + ImGui::GetStyle().ItemSpacing.y;
    const std::string line = naming_variable(describer_.line_for(context.controls.scene),
                                             context.controls.scene.formula);
    ui.caption(describer_.busy() ? "Following the critical orbit…" : line);
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), end));
    const std::string warning = context.picture.other_viewport().warnings().text();
    if (drawn_size_ && !warning.empty()) ui.caption(warning, colours::warning);
}

void draw_c_marker(const PanelContext& context, ImDrawList* draw, const View& map, Rect area) {
    const Widgets& ui = context.ui;
    const auto on_screen = [&](const DecimalPoint& point) {
        const Offset place = place_in(map, point);
        const auto pixels = [&](double spans) {
            return std::clamp(spans, -50.0, 50.0) * area.size.shorter();
        };
        return ImVec2{static_cast<float>(area.x + area.size.width / 2.0 + pixels(place.x)),
                      static_cast<float>(area.y + area.size.height / 2.0 - pixels(place.y))};
    };
    if (context.controls.timeline_shown) {
        std::vector<ImVec2> path;
        for (const DecimalPoint& point : context.session.film.path_of_c())
            path.push_back(on_screen(point));
        const PanelContext over = context.over(area);
        draw->PushClipRect(over.picture_min, over.picture_max, true);
        for (const auto& [colour, width] :
             {std::pair{colours::panel, 4.0F}, std::pair{colours::warning, 2.0F}}) {
            for (std::size_t i = 1; i < path.size(); ++i)
                draw->AddLine(path[i - 1], path[i], colour, ui.px(width));
        }
        draw->PopClipRect();
    }
    if (!is_in_view(map, area.size, context.controls.scene.c)) return;
    const ImVec2 marker = on_screen(context.controls.scene.c);
    draw->AddCircle(marker, ui.px(7), colours::panel, 0, ui.px(6));
    draw->AddCircle(marker, ui.px(7), colours::good, 0, ui.px(2.5F));
}

}  // namespace juliascope
