#include "app/gui/panels/map_panel.h"

#include "app/gui/platform/window.h"
#include "render/numbers/big_float.h"
#include "render/scene/named_formulas.h"

namespace juliascope {

MapPanel::MapPanel() : worker_(Window::wake) {}

void MapPanel::draw(const PanelContext& context) {
    Widgets& ui = context.ui;
    // It takes the room that the rest of the tab leaves while that is folded.
    const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x);
    size_ = {width, std::floor(std::clamp(ImGui::GetWindowHeight() - ui.px(300), ui.px(130),
                                          std::max(ui.px(130), 0.85F * width)))};

    // In a window of its own, so that the wheel does not scroll the tab too.
    ImGui::BeginChild("map", size_, {},
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    corner_ = ImGui::GetCursorScreenPos();
    const auto pixels = [](float length) { return static_cast<int>(std::ceil(length)); };
    follow(context.controls.scene);
    if (!has_c_) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner_, {corner_.x + size_.x, corner_.y + size_.y}, colours::fold);
        ImGui::EndChild();
        return ui.paragraph("This formula has no c, and so no map");
    }
    update_texture({pixels(size_.x), pixels(size_.y)});
    if (const auto cause = worker_.take_failure())
        context.session.notices.fail("the map could not be drawn: " + *cause);
    draw_picture(context);
    draw_buttons(context);  // First, so that they get the clicks.
    ImGui::SetCursorScreenPos(corner_);
    ImGui::InvisibleButton("area", size_,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    handle_mouse(context);
    ui.describe(
        "Map",
        "The formula's Mandelbrot set: each point is a value of c. Drag near its edge for the "
        "richest pictures. The wheel zooms it, and the right button pans it.");
    ImGui::EndChild();
    ui.paragraph(context.controls.scene.formula.plane == Plane::dynamic
                     ? description_
                     : "The picture holds every c, as this map does");
}

void MapPanel::follow(const Scene& scene) {
    if (const Scene map = map_scene(scene); map != map_) {
        if (map.formula != map_.formula) view_ = whole_ = whole_map(map);
        map_ = map;
        has_c_ = step_uses(map.formula, Term::c);
        view_changed_ = true;
        worker_.cancel();
        described_.reset();
    }
    if (described_ == scene.c) return;
    described_ = scene.c;
    description_ = describe_map_point(map_, scene.c);
    if (!dragged_) bring_into_view(scene.c);
}

void MapPanel::handle_mouse(const PanelContext& context) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        zoom(std::pow(0.75, std::clamp(io.MouseWheel, -30.0F, 30.0F)), point_at(io.MousePos));
    dragged_ = ImGui::IsItemActive();
    if (!dragged_ || !ImGui::IsMousePosValid()) return;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const Complex<double> c = point_at(io.MousePos);
        const auto place = static_cast<long>(std::floor(std::log10(view_.span / size_.y))) - 1;
        context.session.motion.stop(context.controls);
        set_c(context.controls.scene,
              {BigFloat(c.re).to_place(place), BigFloat(c.im).to_place(place)});
    } else if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0) {
        view_.center = point_at(
            {corner_.x + size_.x / 2 - io.MouseDelta.x, corner_.y + size_.y / 2 - io.MouseDelta.y});
        zoom(1, view_.center);
    }
}

void MapPanel::bring_into_view(const DecimalPoint& c) {
    const Complex<double> point{c.re.to_double(), c.im.to_double()};
    const double reach = view_.span / 2;
    if (std::abs(point.re - view_.center.re) < reach * size_.x / size_.y &&
        std::abs(point.im - view_.center.im) < reach)
        return;
    view_.center = point;
    zoom(1, point);
}

void MapPanel::zoom(double factor, Complex<double> fixed) {
    const double span = std::clamp(view_.span * factor, 1e-11, 2 * whole_.span);
    const auto moved = [&](double center, double still) {
        const double reach = 1.2 * std::max(whole_.span, MapView().span);
        return std::clamp(still + (center - still) * span / view_.span, -reach, reach);
    };
    view_ = {{moved(view_.center.re, fixed.re), moved(view_.center.im, fixed.im)}, span};
    view_changed_ = true;
}

void MapPanel::update_texture(Size size) {
    // A picture that is under way is let finish, so that some arrive during a drag too.
    const bool idle = !worker_.busy();
    finished_.change([&](std::optional<Image>& image) {
        if (!image) return;
        texture_.resize(image->size);
        texture_.upload(image->colours.data());
        texture_view_ = image->view;
        image.reset();
    });
    if (!idle || (!view_changed_ && size == asked_size_)) return;
    view_changed_ = false;
    asked_size_ = size;
    worker_.replace([this, map = map_, view = view_, size](const std::atomic<bool>& cancel) {
        std::vector<Rgb> colours = draw_map(map, view, size, cancel);
        if (!cancel) finished_.set(Image{view, size, std::move(colours)});
    });
}

void MapPanel::draw_picture(const PanelContext& context) const {
    const Widgets& ui = context.ui;
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(corner_, {corner_.x + size_.x, corner_.y + size_.y}, colours::fold);
    if (const Size size = texture_.size(); size.area() > 0) {
        const Complex<double> middle = texture_view_.center;
        const Complex<double> half{texture_view_.span / 2 * size.width / size.height,
                                   texture_view_.span / 2};
        draw->AddImage(imgui_texture(texture_.name()),
                       place_of({middle.re - half.re, middle.im + half.im}),
                       place_of({middle.re + half.re, middle.im - half.im}));
    }
    const DecimalPoint& c = context.controls.shown().c;
    const ImVec2 marker = place_of({c.re.to_double(), c.im.to_double()});
    draw->AddCircle(marker, ui.px(5), colours::panel, 0, ui.px(4));
    draw->AddCircle(marker, ui.px(5), colours::warning, 0, ui.px(2));
}

void MapPanel::draw_buttons(const PanelContext& context) {
    Widgets& ui = context.ui;
    const DecimalPoint& c = context.controls.scene.c;
    ImGui::SetCursorScreenPos({corner_.x + ui.px(4), corner_.y + ui.px(4)});
    if (ui.button("+", "Zoom the map in on c", ui.px(24))) {
        view_.center = {c.re.to_double(), c.im.to_double()};
        zoom(0.25, view_.center);
    }
    if (view_.span == whole_.span && view_.center.re == whole_.center.re) return;
    ImGui::SameLine();
    if (ui.button("Whole map", "Back to the whole Mandelbrot set")) {
        view_ = whole_;
        view_changed_ = true;
    }
}

Complex<double> MapPanel::point_at(ImVec2 place) const {
    const double pixel = view_.span / size_.y;
    return {view_.center.re + pixel * (place.x - corner_.x - size_.x / 2),
            view_.center.im - pixel * (place.y - corner_.y - size_.y / 2)};
}

ImVec2 MapPanel::place_of(Complex<double> point) const {
    const auto pixels = [&](double length) {
        return static_cast<float>(std::clamp(length * size_.y / view_.span, -1e6, 1e6));
    };
    return {corner_.x + size_.x / 2 + pixels(point.re - view_.center.re),
            corner_.y + size_.y / 2 - pixels(point.im - view_.center.im)};
}

}  // namespace juliascope
