// What the window shows when it is closed before its exports are written.
#include "app/gui/dialogs/card.h"

namespace juliascope {

void draw_quitting_dialog(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Card card(context, "quitting", {0.5F, 0.4F}, 440, Type::regular);
    ui.text("Finishing the exports", colours::text, ui.theme().title);
    ui.paragraph("The window closes when they are saved, and stays if one fails.");
    draw_export_list(context);
    ImGui::Dummy({0, ui.px(2)});
    const float half = Widgets::share_of_row(2);
    if (ui.button("Cancel them and quit", "No unfinished file is kept.", half))
        context.session.perform(Action::cancel_exports);
    ImGui::SameLine();
    if (ui.button("Stay", "The exports go on, and the window stays open (Esc)", half))
        context.controls.dialog = Dialog::none;
}

}  // namespace juliascope
