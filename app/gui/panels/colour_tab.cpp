#include "app/gui/panels/colour_tab.h"

#include "app/gui/panels/layer_form.h"
#include "app/gui/panels/layer_list.h"
#include "app/gui/panels/parameter_rows.h"

namespace juliascope {

void ColourTab::draw(const PanelContext& context) {
    draw_variable_box(context);
    ImGui::BeginChild("colours");
    looks_.draw(context);
    draw_layer_list(context);

    // The controls edit a copy, which is dropped if the layers would then pass a limit.
    ColourLayer layer = context.controls.chosen_layer();
    draw_layer_source(context, layer);
    if (layer.has_palette()) draw_palette_swatches(context.ui, layer);
    draw_layer_fields(context, "Source", layer);
    draw_layer_mixing(context, layer);
    if (layer.has_palette()) palette_.draw(context, layer);
    if (layer != context.controls.chosen_layer())
        context.session.attempt([&] { context.controls.replace_chosen_layer(layer); });

    if (context.ui.fold("Finish", "Exposure, contrast and saturation, which come after the layers"))
        draw_fields(context, "Finish");
    ImGui::EndChild();
}

}  // namespace juliascope
