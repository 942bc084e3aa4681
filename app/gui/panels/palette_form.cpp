#include "app/gui/panels/palette_form.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "app/gui/panels/library_controls.h"

namespace juliascope {
namespace {

// Also undoes any reversal or turn of hue, so that the picture matches the palette's button.
void choose(ColourLayer& layer, const Palette& palette) {
    layer.palette = palette;
    layer.style = {layer.style.blend};
}

}  // namespace

void draw_palette_swatches(Widgets& ui, ColourLayer& layer) {
    const float gap = ui.px(3);
    const std::size_t in_a_row = (palettes().size() + 1) / 2;
    const float pitch = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(in_a_row);
    const ImVec2 size{std::max(1.0F, pitch - gap), ui.px(15)};
    for (std::size_t number = 0; const Palette& palette : palettes()) {
        if (number++ % in_a_row != 0) ImGui::SameLine(0, gap);
        if (ImGui::InvisibleButton(palette.name.c_str(), size)) choose(layer, palette);
        paint_palette(palette, {}, 8);
        if (palette == layer.palette)
            draw_outline(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colours::text, ui.px(2));
        const std::string_view note = palette_note(palette.name);
        ui.describe(palette.name, fmt::format("The palette {}{}{}", palette.name,
                                              note.empty() ? "" : ": ", note));
    }
}

void PaletteForm::draw(const PanelContext& context, ColourLayer& layer) {
    Widgets& ui = context.ui;
    const bool was_open = std::exchange(
        open_, ui.fold("Palette", "Edit this layer's gradient, and keep it in your library"));
    if (!open_) return;
    if (!was_open) context.session.store.refresh(Library::palettes);

    gradient_.draw(ui, layer);
    draw_layer_fields(context, "Palette", layer);

    const float half = Widgets::share_of_row(2);
    if (ui.button(Icon::refresh, "Cycle", "Keep moving the colours (C)", half,
                  context.controls.cycling))
        context.session.perform(Action::cycle);
    ImGui::SameLine();
    if (ui.button(Icon::random, "Random palette", "A new one each time (P)", half))
        layer.palette = random_palette(std::random_device()());
    draw_library(context, layer);
}

void PaletteForm::draw_library(const PanelContext& context, ColourLayer& layer) {
    Widgets& ui = context.ui;
    Colouring kept;
    kept.set_palette({plain_text(trimmed(name_)), restyled(layer.palette, layer.style).stops});
    if (draw_save_row(context, Library::palettes, name_, kept)) choose(layer, kept.base().palette);

    std::filesystem::path doomed;
    for (int number = 0; const Bookmark& saved : context.session.store.saved(Library::palettes)) {
        const std::string& name = saved.document.name;
        const Palette& palette = saved.document.scene.colouring.base().palette;
        ImGui::PushID(number);
        bool chosen = ImGui::InvisibleButton("swatch", {ui.px(72), ImGui::GetFrameHeight()});
        paint_palette(palette, {}, 16);
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        chosen |= ui.list_row(name, number++, palette == layer.palette,
                              ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() -
                                  ImGui::GetStyle().ItemSpacing.x);
        if (chosen) choose(layer, palette);
        ui.describe("Palette: " + name, "");
        ImGui::SameLine();
        if (ui.icon_button(Icon::trash, "Remove: " + name, "Take it out of your library"))
            doomed = saved.file;
        ImGui::PopID();
    }
    if (!doomed.empty()) remove_from_library(context, Library::palettes, doomed);
}

}  // namespace juliascope
