// The messages over the picture.
#include "app/gui/dialogs/card.h"

namespace juliascope {

void draw_message(const PanelContext& context, const char* name, float height,
                  const std::string& text, ImU32 colour) {
    const Card card(context, name, {0.5F, height}, 0, Type::regular);
    ImGui::PushTextWrapPos(std::min(
        context.ui.px(760), context.picture_max.x - context.picture_min.x - context.ui.px(50)));
    context.ui.text(text, colour);
    ImGui::PopTextWrapPos();
}

void draw_notices(const PanelContext& context) {
    const Notices& notices = context.session.notices;
    std::string text = notices.text();
    if (text.empty() && context.session.chooser.waiting_for_desktop())
        text = "Choose a file in the dialog.";
    if (text.empty() && context.session.finder.busy()) text = "Looking for it. Esc cancels.";
    constexpr std::array shades{colours::text, colours::warning, colours::error};
    if (!text.empty())
        draw_message(
            context, "notice", 1, text,
            shades.at(notices.text().empty() ? 0 : static_cast<std::size_t>(notices.kind())));
}

}  // namespace juliascope
