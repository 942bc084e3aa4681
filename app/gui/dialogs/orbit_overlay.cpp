#include "app/gui/dialogs/orbit_overlay.h"

#include <fmt/format.h>

#include "app/gui/dialogs/card.h"
#include "app/gui/platform/window.h"
#include "render/base/text.h"
#include "render/formula/program.h"
#include "render/marks/orbit_points.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

using Points = std::vector<Complex<double>>;

// Draws on the part of the screen between `from` and `to`, which shows `view`.
void draw_orbit(const Widgets& ui, const Points& points, const View& view, ImVec2 from, ImVec2 to) {
    ImDrawList* draw = ImGui::GetBackgroundDrawList();
    const ViewMap to_view = map_between({{}, Decimal("1")}, view);
    const float shorter = std::min(to.x - from.x, to.y - from.y);
    std::vector<ImVec2> places;
    for (const Complex<double> z : points) {
        const Offset offset = to_view({z.re, z.im});
        const double reach = shorter / std::max(1.0, std::hypot(offset.x, offset.y) /
                                                         50);  // Far points keep their direction.
        places.emplace_back((from.x + to.x) / 2 + static_cast<float>(offset.x * reach),
                            (from.y + to.y) / 2 - static_cast<float>(offset.y * reach));
    }
    draw->PushClipRect(from, to, true);
    for (std::size_t i = 1; i < places.size(); ++i)
        draw->AddLine(places[i - 1], places[i], IM_COL32(0, 0, 0, 90), ui.px(3));
    for (std::size_t i = 1; i < places.size(); ++i)
        draw->AddLine(places[i - 1], places[i], IM_COL32(255, 255, 255, 190), ui.px(1));
    for (const ImVec2 place : places) {
        draw->AddCircleFilled(place, ui.px(3.5F), colours::panel, 10);
        draw->AddCircleFilled(place, ui.px(2.5F), colours::good, 10);
    }
    draw->PopClipRect();
}

// An orbit leaves a close view at its first step, so it is also drawn in the whole plane.
void draw_inset(const PanelContext& context, const Points& points) {
    const Widgets& ui = context.ui;
    const float side = std::min(ui.px(240), context.picture_max.y / 2);
    // The inset stays above the corner, where the view's depth is shown.
    const ImVec2 to{context.picture_max.x - ui.px(14), context.picture_max.y - ui.px(64)};
    const ImVec2 from{to.x - side, to.y - side};
    ImDrawList* draw = ImGui::GetBackgroundDrawList();
    draw->AddRectFilled(from, to, colours::card, ui.px(10));
    draw->AddCircle({from.x + side / 2, from.y + side / 2}, side * 2 / 4.4F, colours::field, 0,
                    ui.px(1.5F));
    draw->AddText({from.x + ui.px(8), from.y + ui.px(4)}, colours::dim, "|z| = 2");
    draw_orbit(ui, points, {{}, Decimal("4.4")}, from, to);
}

// At depth only the last digits change as the cursor moves.
std::string digits_text(const Decimal& number) {
    const std::string text = number.text();
    return text.size() <= 36
               ? text
               : fmt::format("{}…{}", text.substr(0, 18), text.substr(text.size() - 14));
}

}  // namespace

OrbitOverlay::OrbitOverlay() : worker_(Window::wake) {}

void OrbitOverlay::draw(const PanelContext& context) {
    Widgets& ui = context.ui;
    const ImGuiIO& io = ImGui::GetIO();
    const Viewport& viewport = context.picture.viewport();
    const Size size = viewport.request().size;
    const double x = std::floor(io.MousePos.x - context.picture_min.x);
    const double y = std::floor(io.MousePos.y - context.picture_min.y);
    if (!context.controls.orbit_shown || io.WantCaptureMouse || x < 0 || y < 0 || x >= size.width ||
        y >= size.height)
        return;

    const Scene& scene = context.controls.scene;
    const DecimalPoint point = point_at(scene.view, offset_of(x + 0.5, y + 0.5, size));
    trace(scene, point);
    if (const auto cause = worker_.take_failure())
        context.session.notices.fail("the orbit could not be traced: " + *cause);
    const Points points = points_.get();
    // Under a projection, the picture's places are not those of the orbit's points.
    const std::shared_ptr<const Program>& program = viewport.newest().job.program;
    const bool projected = program && program->projects;
    if (!projected && scene.view.span.magnitude() > -9)
        draw_orbit(ui, points, scene.view, context.picture_min, context.picture_max);
    if (projected || scene.view.span.magnitude() < 0) draw_inset(context, points);

    const Card card(context, "orbit", {0, 0}, 0, Type::regular);
    if (!viewport.exact()) {
        ui.text("Count …", colours::text, ui.theme().bold);
    } else if (const std::uint32_t steps = viewport.result()
                                               .surface.read_counts({static_cast<int>(y), 1})
                                               .at(static_cast<std::size_t>(x));
               steps < viewport.result().job.max_iter) {
        ui.text("Count " + with_commas(steps), colours::text, ui.theme().bold);
    } else if (const std::optional<Dynamics::Cycle> cycle = cycle_.get()) {
        ui.text(cycle->period == 1 ? "Drawn to a fixed point"
                                   : fmt::format("Drawn to a cycle of period {}", cycle->period),
                colours::text, ui.theme().bold);
        ui.text(fmt::format("Its multiplier has size {:.4f}.", std::abs(cycle->multiplier)),
                colours::dim);
    } else {
        ui.text(fmt::format("Does it {}? Not within {} steps",
                            program && program->settles ? "end" : "escape", with_commas(steps)),
                colours::text, ui.theme().bold);
        ui.text("No attracting cycle was found for it.", colours::dim);
    }
    ui.text("re  " + digits_text(point.re));
    ui.text("im  " + digits_text(point.im));
}

void OrbitOverlay::trace(const Scene& scene, const DecimalPoint& point) {
    Scene wanted = scene;
    wanted.view.center = point;
    wanted.colouring = {};
    if (wanted.chooses_limit)
        wanted.auto_iter = true;  // So that it outlasts a deep view's lead-in.
    if (wanted == traced_) return;
    traced_ = wanted;
    worker_.replace([this, wanted](const std::atomic<bool>& cancel) {
        const Points points = orbit_of(wanted, cancel);
        points_.set(points);
        cycle_.set(cycle_after(points, wanted));
    });
}

}  // namespace juliascope
