#include "app/gui/panels/colour_tab.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/gui/panels/parameter_rows.h"
#include "render/base/text.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// Also undoes any reversal or turn of hue, so that the picture matches the palette's button.
void choose(Colouring& colouring, const Palette& palette) {
    colouring.palette = palette;
    colouring.style = {colouring.style.blend};
}

}  // namespace

void draw_palette_row(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Palette& chosen = context.controls.scene.colouring.palette;
    const float gap = ui.px(3);
    const std::size_t in_a_row = (palettes().size() + 1) / 2;
    const float pitch = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(in_a_row);
    const ImVec2 size{std::max(1.0F, pitch - gap), ui.px(15)};
    for (std::size_t number = 0; const Palette& palette : palettes()) {
        if (number++ % in_a_row != 0) ImGui::SameLine(0, gap);
        if (ImGui::InvisibleButton(palette.name.c_str(), size))
            choose(context.controls.scene.colouring, palette);
        paint_palette(palette, {}, 8);
        if (palette == chosen)
            draw_outline(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colours::text, ui.px(2));
        const std::string_view note = palette_note(palette.name);
        ui.describe(palette.name, fmt::format("The palette {}{}{}", palette.name,
                                              note.empty() ? "" : ": ", note));
    }
}

void ColourTab::draw(const PanelContext& context) {
    draw_variable_box(context);
    ImGui::BeginChild("stack");
    draw_palette_row(context);
    draw_fields(context, "Colour");
    for (const Fold& fold : layer_folds()) {
        if (context.ui.fold(fold.title, fold.help)) draw_fields(context, fold.title);
    }
    draw_palette_fold(context);
    ImGui::EndChild();
}

void ColourTab::draw_palette_fold(const PanelContext& context) {
    Widgets& ui = context.ui;
    Colouring& colouring = context.controls.scene.colouring;
    const bool was_open = std::exchange(
        palette_open_, ui.fold("Palette", "Edit the gradient, and keep it in your library"));
    if (!palette_open_) return;
    if (!was_open) context.session.store.refresh_palettes();

    gradient_.draw(ui, colouring);
    draw_fields(context, "Palette");

    const float half = Widgets::share_of_row(2);
    if (ui.button("Cycle", "Keep moving the offset (C)", half, context.controls.cycling))
        context.session.perform(Action::cycle);
    ImGui::SameLine();
    if (ui.button("Random palette", "A new one each time (P)", half))
        context.session.perform(Action::random_palette);
    draw_library(context);
}

void ColourTab::draw_library(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    Colouring& colouring = context.controls.scene.colouring;
    const float button_width = ui.px(72);
    const float name_width =
        ImGui::GetContentRegionAvail().x - button_width - ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetNextItemWidth(name_width);
    const bool entered = ui.line_box("Palette name", "Name this palette", palette_name_);
    ImGui::SameLine();
    if (ui.button("Save", "Keep it in your library. --palette then takes its name.",
                  button_width) ||
        entered) {
        session.attempt([&] {
            const Palette palette{plain_text(trimmed(palette_name_)),
                                  restyled(colouring.palette, colouring.style).stops};
            const std::string older = plain_text(session.store.save_palette(palette).string());
            choose(colouring, palette);
            session.notices.say(
                fmt::format("Saved the palette {}.", quote(std::exchange(palette_name_, ""))) +
                (older.empty() ? "" : " The one that had that name is now " + older + "."));
        });
    }

    std::filesystem::path doomed;
    for (int number = 0; const Bookmark& saved : session.store.palettes()) {
        const std::string& name = saved.document.name;
        const Palette& palette = saved.document.scene.colouring.palette;
        ImGui::PushID(number);
        bool chosen = ImGui::InvisibleButton("swatch", {button_width, ImGui::GetTextLineHeight()});
        paint_palette(palette, {}, 16);
        ImGui::SameLine();
        chosen |= ui.list_row(name, number++, palette == colouring.palette,
                              name_width - button_width - ImGui::GetStyle().ItemSpacing.x);
        if (chosen) choose(colouring, palette);
        ui.describe("Palette: " + name, "");
        ImGui::SameLine();
        if (ImGui::SmallButton("Remove")) doomed = saved.file;
        ui.describe("Remove: " + name, "");
        ImGui::PopID();
    }
    if (doomed.empty()) return;
    session.attempt([&] {
        session.notices.say(fmt::format("Moved the palette to {}.",
                                        plain_text(session.store.remove_palette(doomed).string())));
    });
}

}  // namespace juliascope
