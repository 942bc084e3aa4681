#include "app/gui/panels/layer_list.h"

#include <fmt/format.h>

#include "app/gui/controls/new_layers.h"
#include "app/gui/panels/layer_form.h"
#include "app/gui/panels/library_controls.h"
#include "render/scene/layer_fields.h"

namespace juliascope {
namespace {

using Layers = std::vector<ColourLayer>;

// Nothing changes if the new list passes a limit. `edit` returns the layer to choose.
void change_layers(const PanelContext& context, const Controls::LayerEdit& edit) {
    context.session.attempt([&] { context.controls.change_layers(edit); });
}

void add_above_chosen(const PanelContext& context, const ColourLayer& layer) {
    context.session.attempt([&] { context.controls.add_layer(layer); });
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
    if (layer.mask != ColourLayer(layer.source).mask) note += layer_field("mask").get(layer) + "  ";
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

}  // namespace

void LayerList::draw(const PanelContext& context) {
    draw_buttons(context);
    const float gap = context.ui.px(2);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, gap});
    const float top = ImGui::GetCursorScreenPos().y;
    const std::size_t count = context.controls.scene.colouring.layers.size();
    bool is_dragged = false;
    for (std::size_t number = count; number-- > 0;)
        is_dragged = draw_row(context, number) || is_dragged;
    ImGui::PopStyleVar();
    ImGui::Dummy({0, gap});
    if (!is_dragged) return;

    // The chosen layer follows the mouse, a row in each frame.
    const float row = (ImGui::GetIO().MousePos.y - top) / (ImGui::GetFrameHeight() + gap);
    const std::size_t chosen = context.controls.chosen_layer_number();
    const auto own_row = static_cast<float>(count - 1 - chosen);
    if (row < own_row && chosen + 1 < count) move_layer(context, chosen + 1);
    if (row >= own_row + 1 && chosen > 0) move_layer(context, chosen - 1);
}

bool LayerList::draw_row(const PanelContext& context, std::size_t number) {
    Widgets& ui = context.ui;
    const ColourLayer layer = context.controls.scene.colouring.layers[number];
    const bool is_chosen = number == context.controls.chosen_layer_number();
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
    bool is_dragged = false;
    if (naming_ && is_chosen) {
        draw_name_box(context);
    } else {
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, layer.visible ? 1 : 0.5F);
        ui.wide_row(name_of(layer), note_on(layer), is_chosen);
        ImGui::PopStyleVar();
        if (ImGui::IsItemActivated()) context.controls.layer = number;
        if (ImGui::IsItemActivated() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            naming_ = {layer.name};
        is_dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
        ui.describe(fmt::format("Layer {}", number + 1),
                    "Drag it to move it, or double-click to name it.");
    }
    ImGui::PopID();
    return is_dragged;
}

// It takes the keyboard once the double click is over.
void LayerList::draw_name_box(const PanelContext& context) {
    if (!naming_->has_focus && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        ImGui::SetKeyboardFocusHere();
        naming_->has_focus = true;
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    context.ui.line_box("Layer name", "Name this layer", naming_->text);
    if (!ImGui::IsItemDeactivated()) return;
    context.session.attempt(
        [&] { layer_field("name").set(context.controls.chosen_layer(), naming_->text); });
    naming_.reset();
}

}  // namespace juliascope
