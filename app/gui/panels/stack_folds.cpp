// The folds of the Colour tab for what goes on top of the base colouring.
#include "app/gui/panels/panels.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

void draw_texture(const PanelContext& context, Texturing& texture) {
    Widgets& ui = context.ui;
    auto kind = static_cast<std::size_t>(texture.kind);
    if (ui.menu("Kind", texture_names, scene_field("texture").help, kind))
        texture.kind = static_cast<TextureKind>(kind);
    if (texture.kind == TextureKind::none) return;
    scene_slider(ui, "Strength", "texture-strength", texture.strength, 0, 1);
    if (texture.kind == TextureKind::stripe) {
        constexpr std::array<std::string_view, max_stripe_waves> names{"1", "2", "3", "4"};
        auto chosen = static_cast<std::size_t>(texture.waves - 1);
        ui.label("Stripes");
        if (ui.segments(names, scene_field("stripes").help, chosen))
            texture.waves = static_cast<int>(chosen) + 1;
    }
    if (!is_orbit_trap(texture.kind)) return;

    scene_slider(ui, "Trap size", "trap-size", texture.trap_size, 0.02, 5, true);
    ui.label("Trap");
    const float button_width = ui.px(60);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - button_width -
                            ImGui::GetStyle().ItemSpacing.x);
    scene_box(context, "Trap", "trap");
    if (!ui.shows_error("Trap")) ImGui::SameLine();
    bool& placing = context.controls.placing_trap;
    if (ui.button("Place", "Drag on the picture to move the trap. Esc ends that.", button_width,
                  placing))
        placing = !placing;
}

void draw_light(Widgets& ui, Colouring& colouring) {
    Lighting& lighting = colouring.lighting;
    scene_slider(ui, "Light", "light", lighting.strength, 0, 1);
    ImGui::BeginDisabled(lighting.strength == 0);
    scene_slider(ui, "Angle", "light-angle", lighting.angle_deg, -180, 180);
    scene_slider(ui, "Height", "light-height", lighting.height_deg, 5, 90);
    scene_slider(ui, "Gloss", "gloss", lighting.gloss, 0, 1);
    ImGui::EndDisabled();
    scene_slider(ui, "Relief", "relief", colouring.relief, 0, 1);
}

void draw_edge(Widgets& ui, Outline& outline) {
    const double before = 1000 * outline.width;
    double thousandths = before;
    ui.slider("Width", "Of the set's edge, in thousandths of the picture's shorter side",
              thousandths, 0, 20, true);
    if (thousandths != before) outline.width = std::round(100 * thousandths) / 1e5;
    ui.label("Ink");
    ui.colour_box("Ink", scene_field("outline-colour").help, outline.colour);
}

void draw_inside(Widgets& ui, Colouring& colouring) {
    Inside& inside = colouring.inside;
    ui.enum_segments(inside_names, scene_field("inside").help, inside.mode);
    ui.label("Interior");
    ui.colour_box("Interior", scene_field("interior").help, colouring.interior);
    if (inside.mode == InsideMode::flat) return;
    scene_slider(ui, "Spread", "inside-density", inside.density, 0.05, 20, true);
    scene_slider(ui, "Start", "inside-offset", inside.offset, 0, 1);
}

}  // namespace

void draw_stack_folds(const PanelContext& context) {
    Widgets& ui = context.ui;
    Colouring& colouring = context.controls.scene.colouring;
    if (ui.fold("Texture", "Stripes, orbit traps and other patterns that the orbits draw"))
        draw_texture(context, colouring.texture);
    if (ui.fold("Lighting", "Light the picture as a carved surface")) draw_light(ui, colouring);
    if (ui.fold("Outline", "Draw the edge of the set")) draw_edge(ui, colouring.outline);
    if (ui.fold("Inside", "The points that never escape")) draw_inside(ui, colouring);
}

}  // namespace juliascope
