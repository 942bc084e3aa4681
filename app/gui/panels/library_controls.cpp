#include "app/gui/panels/library_controls.h"

#include <fmt/format.h>

namespace juliascope {

bool LibraryControls::save(Session& session, const std::string& name,
                           const Colouring& colouring) const {
    bool saved = false;
    session.attempt([&] {
        const std::string older =
            plain_text(session.store.save(library_, name, colouring).string());
        session.notices.say(
            fmt::format("Saved the {} {}.", noun(), quote(name)) +
            (older.empty() ? "" : " The one that had that name is now " + older + "."));
        saved = true;
    });
    return saved;
}

bool LibraryControls::draw_save_row(const PanelContext& context, const Colouring& colouring,
                                    bool takes_focus) {
    Widgets& ui = context.ui;
    const float button_width = ui.px(72);
    ImGui::PushID(noun());
    if (takes_focus) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - button_width -
                            ImGui::GetStyle().ItemSpacing.x);
    bool asked = ui.line_box(library_ == Library::palettes ? "Palette name" : "Look name",
                             fmt::format("Name this {}", noun()).c_str(), name_);
    ImGui::SameLine();
    ImGui::BeginDisabled(name_.empty());
    asked |=
        ui.button("Save", fmt::format("Keep it in your library. --{} then takes its name.", noun()),
                  button_width);
    ImGui::EndDisabled();
    ImGui::PopID();
    if (!asked || !save(context.session, plain_text(trimmed(name_)), colouring)) return false;
    name_.clear();
    return true;
}

void LibraryControls::draw_list(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    ImGui::PushID(noun());
    std::optional<Bookmark> doomed;
    for (const Bookmark& saved : session.store.saved(library_)) {
        ImGui::PushID(saved.file.string().c_str());
        if (ui.icon_button(Icon::trash, "Remove: " + saved.document.name,
                           "Take it out of your library"))
            doomed = saved;
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        ui.text(saved.document.name, colours::dim);
        ImGui::PopID();
    }
    if (removed_ &&
        ui.button("Put back",
                  fmt::format("The {} {}, which you removed", noun(), quote(removed_->name)), -1) &&
        save(session, removed_->name, removed_->scene.colouring))
        removed_.reset();
    ImGui::PopID();
    if (!doomed) return;
    session.attempt([&] {
        session.notices.say(
            fmt::format("Moved the {} to {}.", noun(),
                        plain_text(session.store.remove(library_, doomed->file).string())));
        removed_ = doomed->document;
    });
}

void heading_with_icons(Widgets& ui, const char* title, int icons) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ui.text(title, colours::text, ui.theme().bold);
    ImGui::SameLine(right - static_cast<float>(icons) * ImGui::GetFrameHeight());
}

}  // namespace juliascope
