// Float against double: the line between the two halves, and what each costs.
#include <fmt/core.h>

#include "app/gui/sheets/card.h"

namespace juliascope {
namespace {

void draw_side(const PanelContext& context, const char* name, float corner, ImU32 colour,
               const Canvas& canvas) {
    const Card card(context, name, {corner, 0});
    context.ui.text(name, colour, context.ui.theme().title);
    context.ui.text(canvas.result_number() > 0 ? duration_text(canvas.timing().compute_ms) : "…",
                    canvas.exact() ? colours::text : colours::dim);
}

void draw_line(const PanelContext& context) {
    const Widgets& ui = context.ui;
    const float x = std::lerp(context.stage_min.x, context.stage_max.x,
                              static_cast<float>(context.controls.split));
    const float y = (context.stage_min.y + context.stage_max.y) / 2;
    ImDrawList* draw = ImGui::GetBackgroundDrawList();
    draw->AddLine({x, context.stage_min.y}, {x, context.stage_max.y}, colours::panel, ui.px(5));
    draw->AddLine({x, context.stage_min.y}, {x, context.stage_max.y}, colours::text, ui.px(2));
    draw->AddCircleFilled({x, y}, ui.px(13), colours::text);
    for (const float side : {-1.0F, 1.0F}) {
        draw->AddTriangleFilled({x + side * ui.px(9), y},
                                {x + side * ui.px(3), y + side * ui.px(5)},
                                {x + side * ui.px(3), y - side * ui.px(5)}, colours::panel);
    }
}

}  // namespace

void draw_precision_lesson(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Stage& stage = context.stage;
    draw_line(context);
    draw_side(context, "float", 0, colours::in_float, stage.canvas());
    draw_side(context, "double", 1, colours::in_double, stage.double_side());

    const Card card(context, "comparison", {0.5F, 1});
    const std::string ratio = stage.exact()
                                  ? fmt::format("{:.2f}×", stage.double_side().timing().compute_ms /
                                                               stage.canvas().timing().compute_ms)
                                  : "…";
    const Gpu* gpu = context.engine.gpu();
    ui.text(fmt::format("Double takes {} as long{}", ratio, gpu != nullptr ? "" : " on the CPU"));
    if (gpu != nullptr) {
        ui.text(
            fmt::format("This GPU's float:double ratio is {}:1", gpu->info().float_to_double_ratio),
            colours::dim);
    }
    const std::optional<double> share = stage.lesson_share();
    ui.text(fmt::format("{} of the pixels differ", share ? percent_text(*share) : "…"));
}

}  // namespace juliascope
