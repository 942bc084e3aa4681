#include "app/gui/panels/file_form.h"

#include "render/scene/scene_fields.h"

namespace juliascope {

FileOptions FileForm::draw(Widgets& ui, ImageFormat format) {
    if (format == ImageFormat::npy) {
        ui.label("Numbers");
        ui.enum_segments(field_names,
                         "Whole or smooth counts, the distance to the set, or each point's basin",
                         field_);
        return {.field = field_};
    }
    if (format == ImageFormat::jpeg) {
        ui.slider("Quality", "Above 90, colours keep all their detail.", quality_, 1, 100);
        return {.quality = static_cast<int>(quality_)};
    }
    ui.label("Bits");
    std::size_t bits = pixels_.bits == 8 ? 0 : 1;
    if (ui.segments(bits_names, "16 leave room for editing, and make a larger file.", bits))
        pixels_.bits = 8 << bits;
    if (format == ImageFormat::ppm) return {{pixels_.bits}};
    ui.label("Leave out");
    ui.enum_segments(transparent_names, "That part of the picture is transparent.",
                     pixels_.transparent);
    return {pixels_};
}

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
