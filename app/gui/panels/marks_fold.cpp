// The fold of the Export tab for what is drawn over the picture.
#include "app/gui/panels/panels.h"
#include "render/scene/scene_fields.h"

namespace juliascope {

void draw_marks_fold(const PanelContext& context) {
    Widgets& ui = context.ui;
    Marks& marks = context.controls.scene.marks;
    if (!ui.fold("Marks", "An orbit, the fixed points, axes and a scale, as for lecture notes"))
        return;
    ui.checkbox("Axes", scene_field("axes").help, marks.axes);
    ImGui::SameLine();
    ui.checkbox("Scale", scene_field("scale").help, marks.scale);
    ImGui::SameLine();
    ui.checkbox("Fixed points", scene_field("fixed-points").help, marks.fixed_points);

    ui.label("Orbit of");
    const float button_width = ui.px(60);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - button_width -
                            ImGui::GetStyle().ItemSpacing.x);
    scene_box(context, "Orbit of", "orbit");
    if (!ui.shows_error("Orbit of")) ImGui::SameLine();
    if (ui.button("Clear", "To pin another, press O and click on the picture.", button_width))
        marks.orbit.reset();
}

}  // namespace juliascope
