// Float against double: the line between the two halves, and what each costs.
#include <fmt/format.h>

#include "app/gui/dialogs/card.h"

namespace juliascope {
namespace {

void draw_side(const PanelContext& context, Precision precision, float corner, ImU32 colour,
               const Viewport& viewport) {
    const std::string name(name_of(precision));
    const Card card(context, name.c_str(), {corner, 0});
    context.ui.text(name, colour, context.ui.theme().title);
    context.ui.text(
        viewport.result_number() > 0 ? duration_text(viewport.timing().compute_ms) : "…",
        viewport.exact() ? colours::text : colours::dim);
}

void draw_line(const PanelContext& context) {
    const Widgets& ui = context.ui;
    const float x = std::lerp(context.picture_min.x, context.picture_max.x,
                              static_cast<float>(context.controls.split));
    const float y = (context.picture_min.y + context.picture_max.y) / 2;
    ImDrawList* draw = ImGui::GetBackgroundDrawList();
    draw->AddLine({x, context.picture_min.y}, {x, context.picture_max.y}, colours::panel, ui.px(5));
    draw->AddLine({x, context.picture_min.y}, {x, context.picture_max.y}, colours::text, ui.px(2));
    draw->AddCircleFilled({x, y}, ui.px(13), colours::text);
    for (const float side : {-1.0F, 1.0F}) {
        draw->AddTriangleFilled({x + side * ui.px(9), y},
                                {x + side * ui.px(3), y + side * ui.px(5)},
                                {x + side * ui.px(3), y - side * ui.px(5)}, colours::panel);
    }
}

void draw_recorded_ratios(const PanelContext& context) {
    Sources& sources = context.session.sources;
    const std::string scene = sources.race_scene();
    for (const Recording* recording : sources.shown()) {
        const std::optional<double> ratio =
            double_over_float(recorded_race(*recording, scene, false));
        if (!ratio) continue;
        std::string text = fmt::format("{:.2f}× on {}", *ratio, scene);
        if (!recording->gpu.empty())
            text += fmt::format(", at a stated {}:1", recording->float_to_double_ratio);
        context.ui.text(text + ". " + recording->label(), colours::dim, context.ui.theme().regular);
    }
}

}  // namespace

void draw_precision_lesson(const PanelContext& context) {
    Widgets& ui = context.ui;
    const PictureArea& picture = context.picture;
    draw_line(context);
    const auto [in_float, in_double] = context.controls.lesson_precisions();
    draw_side(context, in_float, 0, colours::in_float, picture.viewport());
    draw_side(context, in_double, 1, colours::in_double, picture.double_side());

    const Card card(context, "comparison", {0.5F, 1});
    const std::string ratio =
        picture.exact() ? fmt::format("{:.2f}×", picture.double_side().timing().compute_ms /
                                                     picture.viewport().timing().compute_ms)
                        : "…";
    const Gpu* gpu = context.devices.gpu();
    ui.text(fmt::format("{} takes {} as long{}", as_sentence(std::string(name_of(in_double))),
                        ratio, gpu != nullptr ? "" : " on the CPU"));
    if (gpu != nullptr) {
        ui.text(
            fmt::format("This GPU's float:double ratio is {}:1", gpu->info().float_to_double_ratio),
            colours::dim);
    }
    if (!is_deep(in_double)) draw_recorded_ratios(context);
    const std::optional<double> share = picture.lesson_share();
    ui.text(fmt::format("{} of the pixels differ", share ? percent_text(*share) : "…"));
}

}  // namespace juliascope
