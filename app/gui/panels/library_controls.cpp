#include "app/gui/panels/library_controls.h"

#include <fmt/format.h>

namespace juliascope {
namespace {

const char* noun_for(Library library) {
    return library == Library::palettes ? "palette" : "look";
}

}  // namespace

bool draw_save_row(const PanelContext& context, Library library, std::string& name,
                   const Colouring& colouring) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    const char* const noun = noun_for(library);
    const float button_width = ui.px(72);
    ImGui::PushID(noun);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - button_width -
                            ImGui::GetStyle().ItemSpacing.x);
    bool asked = ui.line_box(library == Library::palettes ? "Palette name" : "Look name",
                             fmt::format("Name this {}", noun).c_str(), name);
    ImGui::SameLine();
    asked |=
        ui.button("Save", fmt::format("Keep it in your library. --{} then takes its name.", noun),
                  button_width);
    ImGui::PopID();
    bool saved = false;
    if (!asked) return saved;
    session.attempt([&] {
        const std::string older =
            plain_text(session.store.save(library, plain_text(trimmed(name)), colouring).string());
        session.notices.say(
            fmt::format("Saved the {} {}.", noun, quote(std::exchange(name, ""))) +
            (older.empty() ? "" : " The one that had that name is now " + older + "."));
        saved = true;
    });
    return saved;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the store drops its own copy of the path.
void remove_from_library(const PanelContext& context, Library library, std::filesystem::path file) {
    Session& session = context.session;
    session.attempt([&] {
        session.notices.say(fmt::format("Moved the {} to {}.", noun_for(library),
                                        plain_text(session.store.remove(library, file).string())));
    });
}

void heading_with_icons(Widgets& ui, const char* title, int icons) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ui.text(title, colours::text, ui.theme().bold);
    ImGui::SameLine(right - static_cast<float>(icons) * ImGui::GetFrameHeight());
}

}  // namespace juliascope
