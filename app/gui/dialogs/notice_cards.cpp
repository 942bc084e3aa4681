// The messages over the picture.
#include "app/gui/dialogs/card.h"

namespace juliascope {

void draw_notices(const PanelContext& context) {
    const Notices& notices = context.session.notices;
    std::string text = notices.text();
    if (text.empty() && context.session.chooser.waiting_for_desktop())
        text = "Choose a file in the dialog.";
    if (text.empty() && context.session.finding()) text = "Looking for it. Esc cancels.";
    if (text.empty() && context.session.opening()) text = "Opening it. Esc cancels.";
    constexpr std::array shades{colours::text, colours::warning, colours::error, colours::error};
    if (!text.empty())
        draw_message(context, "notice", 1, text,
                     shades.at(static_cast<std::size_t>(notices.kind())));
}

}  // namespace juliascope
