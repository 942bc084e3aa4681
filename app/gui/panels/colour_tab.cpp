#include "app/gui/panels/colour_tab.h"

#include <utility>

#include "app/gui/panels/parameter_rows.h"

namespace juliascope {

void ColourTab::draw(const PanelContext& context) {
    Controls& controls = context.controls;
    draw_variable_box(context);
    // If the scrollbar came and went, the buttons would move under the mouse.
    ImGui::BeginChild("colours", {}, {}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    looks_.draw(context);
    layers_.draw(context);

    // The controls edit a copy, which is dropped if the layers would then pass a limit.
    ColourLayer layer = controls.chosen_layer();
    form_.draw_source(context, layer);
    draw_layer_fields(context, "Source", layer);
    draw_layer_mixing(context, layer);
    if (layer.has_palette()) palette_.draw(context, layer);
    if (layer != controls.chosen_layer())
        context.session.attempt([&] { controls.replace_chosen_layer(layer); });

    if (context.ui.fold("Exposure and contrast",
                        "What is done to the whole picture, after its layers",
                        std::exchange(controls.seeks_exposure, false)))
        draw_fields(context, "Finish");
    ImGui::EndChild();
}

}  // namespace juliascope
