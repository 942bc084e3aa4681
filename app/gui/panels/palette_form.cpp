#include "app/gui/panels/palette_form.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace juliascope {
namespace {

// Also undoes any reversal or turn of hue, so that the picture matches the palette's button.
void choose(ColourLayer& layer, const Palette& palette) {
    layer.palette = palette;
    layer.style = {layer.style.blend};
}

// The built-in palettes, and then the user's own.
void draw_swatches(const PanelContext& context, ColourLayer& layer) {
    Widgets& ui = context.ui;
    std::vector<const Palette*> all;
    for (const Palette& palette : palettes()) all.push_back(&palette);
    for (const Bookmark& saved : context.session.store.saved(Library::palettes))
        all.push_back(&saved.document.scene.colouring.base().palette);
    const float gap = ui.px(3);
    const std::size_t in_a_row = (palettes().size() + 1) / 2;
    const float pitch = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(in_a_row);
    const ImVec2 size{std::max(1.0F, pitch - gap), ui.px(15)};
    for (std::size_t number = 0; const Palette* palette : all) {
        if (number % in_a_row != 0) ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(number++));
        if (ImGui::InvisibleButton("swatch", size)) choose(layer, *palette);
        ImGui::PopID();
        paint_palette(*palette, {}, 8);
        if (*palette == layer.palette)
            draw_outline(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colours::text, ui.px(2));
        const std::string_view note = palette_note(palette->name);
        ui.describe(palette->name, fmt::format("The palette {}{}{}", palette->name,
                                               note.empty() ? "" : ": ", note));
    }
}

}  // namespace

void PaletteForm::draw(const PanelContext& context, ColourLayer& layer) {
    Widgets& ui = context.ui;
    draw_swatches(context, layer);
    const bool was_open = std::exchange(
        open_,
        ui.fold("Edit the palette", "Edit this layer's gradient, and keep it in your library"));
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
    Colouring kept;
    kept.set_palette(
        {plain_text(trimmed(library_.name())), restyled(layer.palette, layer.style).stops});
    if (library_.draw_save_row(context, kept)) choose(layer, kept.base().palette);

    library_.draw_list(context);
}

}  // namespace juliascope
