#include "app/gui/panels/layer_list.h"

#include <fmt/format.h>

#include "app/gui/panels/layer_form.h"
#include "app/gui/panels/library_controls.h"
#include "render/scene/layer_fields.h"

namespace juliascope {
namespace {

using Layers = std::vector<ColourLayer>;

struct NewLayer {
    const char* name;
    const char* help;
    const char* text;
};

// clang-format off
constexpr auto new_layers = std::to_array<NewLayer>({
    {"Gradient", "A palette along the time that a point takes to escape", "smooth palette=ember opacity=0.5"},
    {"Stripes", "Ripples in the colours of the layer below", "stripe"},
    {"Orbit trap", "Colour where an orbit comes near a shape", "circle mode=screen opacity=1 palette=ember"},
    {"Formula", "A colouring that you type", "shade=0.5+mean(sin(5*arg(z)))/2 steps=12 palette=lagoon"},
    {"Light", "Lights the layers below as a raised surface", "light"},
    {"Metal", "A palette along the way that the surface faces", "metal palette=copper"},
    {"Outline", "Ink along the edge of the set", "solid mask=near"},
    {"Glow", "A haze around the edge of the set", "solid colour=ffb060 mode=add mask=near width=0.02 softness=1"},
    {"Inside", "Rings that show what attracts the points inside the set", "rings"},
    {"Flat colour", "One colour, as for paper or a tint", "solid colour=f4ecd8 opacity=0.5"},
});
// clang-format on

// Nothing changes if the new list passes a limit. `edit` returns the layer to choose.
void change_layers(const PanelContext& context,
                   const std::function<std::size_t(Layers&, std::size_t chosen)>& edit) {
    Controls& controls = context.controls;
    context.session.attempt([&] {
        Layers layers = controls.scene.colouring.layers;
        const std::size_t chosen = edit(layers, controls.chosen_layer_number());
        with_name("this change", [&] { check_layers(layers); });
        controls.scene.colouring.layers = layers;
        controls.layer = chosen;
    });
}

void add_above_chosen(const PanelContext& context, const ColourLayer& layer) {
    change_layers(context, [&](Layers& layers, std::size_t chosen) {
        layers.insert(layers.begin() + static_cast<std::ptrdiff_t>(chosen) + 1, layer);
        return chosen + 1;
    });
}

void move_layer(const PanelContext& context, std::size_t to) {
    change_layers(context, [&](Layers& layers, std::size_t chosen) {
        std::swap(layers[chosen], layers[to]);
        return to;
    });
}

void draw_buttons(const PanelContext& context) {
    Widgets& ui = context.ui;
    const std::size_t count = context.controls.scene.colouring.layers.size();
    const std::size_t chosen = context.controls.chosen_layer_number();
    const auto button = [&](Icon icon, const char* name, const std::string& help, bool enabled) {
        ImGui::BeginDisabled(!enabled);
        const bool pressed = ui.icon_button(icon, name, help);
        ImGui::EndDisabled();
        if (icon != Icon::trash) ImGui::SameLine(0, 0);
        return pressed;
    };
    heading_with_icons(ui, "Layers", 5);
    if (button(Icon::plus, "Add layer",
               fmt::format("Add a layer above the chosen one. There can be {}.", max_layers),
               count < max_layers))
        ImGui::OpenPopup("new layer");
    if (button(Icon::copy, "Copy layer", "Copy the chosen layer", count < max_layers))
        add_above_chosen(context, context.controls.chosen_layer());
    if (button(Icon::arrow_up, "Raise layer", "Move the chosen layer up", chosen + 1 < count))
        move_layer(context, chosen + 1);
    if (button(Icon::arrow_down, "Lower layer", "Move the chosen layer down", chosen > 0))
        move_layer(context, chosen - 1);
    if (button(Icon::trash, "Remove layer", "Remove the chosen layer", count > 1)) {
        change_layers(context, [](Layers& layers, std::size_t doomed) {
            layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(doomed));
            return doomed > 0 ? doomed - 1 : 0;
        });
    }

    if (!ImGui::BeginPopup("new layer")) return;
    for (int number = 0; const NewLayer& one : new_layers) {
        if (ui.list_row(one.name, number++, false, ui.px(130)))
            add_above_chosen(context, parse_layer(one.text));
        ui.describe(fmt::format("Add: {}", one.name), one.help);
    }
    ImGui::EndPopup();
}

// What the row's name leaves out.
std::string note_on(const ColourLayer& layer) {
    std::string note;
    if (layer.mode != BlendMode::normal) note += layer_field("mode").get(layer) + "  ";
    if (layer.mask == Mask::inside && layer.source != Source::rings) note += "inside  ";
    return note + fmt::format("{:.0f}%", 100 * layer.opacity);
}

void draw_swatch(Widgets& ui, const ColourLayer& layer) {
    const float side = ImGui::GetFrameHeight();
    ImGui::Dummy({ui.px(30), side});
    if (layer.has_palette()) return paint_palette(layer.palette, layer.style, 10);
    if (layer.source != Source::solid)
        return ui.draw_icon(layer.is_lighting() ? Icon::lamp : Icon::wand, item_centre(),
                            colours::dim);
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              imgui_colour(layer.colour));
    draw_outline(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colours::hovered, ui.px(1));
}

void draw_row(const PanelContext& context, std::size_t number) {
    Widgets& ui = context.ui;
    const ColourLayer layer = context.controls.scene.colouring.layers[number];
    ImGui::PushID(static_cast<int>(number));
    if (ui.icon_button(layer.visible ? Icon::eye : Icon::eye_slash,
                       fmt::format("Show layer {}", number + 1),
                       layer.visible ? "Hide this layer" : "Show this layer")) {
        change_layers(context, [&](Layers& layers, std::size_t chosen) {
            layers[number].visible = !layer.visible;
            return chosen;
        });
    }
    ImGui::SameLine(0, ui.px(2));
    draw_swatch(ui, layer);
    ImGui::SameLine();
    if (!layer.visible) ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 0.5F);
    if (ui.wide_row(name_of(layer), note_on(layer),
                    number == context.controls.chosen_layer_number()))
        context.controls.layer = number;
    if (!layer.visible) ImGui::PopStyleVar();
    ui.describe(fmt::format("Layer {}", number + 1), "");
    ImGui::PopID();
}

}  // namespace

void draw_layer_list(const PanelContext& context) {
    draw_buttons(context);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        {ImGui::GetStyle().ItemSpacing.x, context.ui.px(2)});
    for (std::size_t number = context.controls.scene.colouring.layers.size(); number-- > 0;)
        draw_row(context, number);
    ImGui::PopStyleVar();
    ImGui::Dummy({0, context.ui.px(2)});
}

}  // namespace juliascope
