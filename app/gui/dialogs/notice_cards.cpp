// The messages over the picture.
#include "app/gui/dialogs/card.h"

namespace juliascope {
namespace {

void draw_message(const PanelContext& context, const char* name, float height,
                  const std::string& text, ImU32 colour) {
    const Card card(context, name, {0.5F, height}, 0, Type::regular);
    ImGui::PushTextWrapPos(std::min(
        context.ui.px(760), context.picture_max.x - context.picture_min.x - context.ui.px(50)));
    context.ui.text(text, colour);
    ImGui::PopTextWrapPos();
}

}  // namespace

void draw_notices(const PanelContext& context) {
    const Viewport& viewport = context.picture.viewport();
    const Controls& controls = context.controls;
    // People take the blocks at the end of a precision for a bug, so the picture itself says why.
    if (!viewport.warning().empty() && controls.lesson != Lesson::precision) {
        draw_message(context, "warning", 0, viewport.warning(), colours::warning);
    }

    const long depth = controls.shown().view.span.magnitude();
    if (controls.diving ||
        (depth < -1 && controls.panel_shown && controls.lesson == Lesson::none)) {
        const Card card(context, "depth", {1, 1}, 0, Type::regular);
        context.ui.text("1e" + std::to_string(depth), colours::text,
                        controls.diving ? context.ui.theme().title : context.ui.theme().bold);
        context.ui.record_window("Depth");
    }

    const Notices& notices = context.session.notices;
    std::string text = notices.text();
    if (text.empty() && context.session.chooser.waiting_for_desktop())
        text = "Choose a file in the dialog.";
    constexpr std::array shades{colours::text, colours::warning, colours::error};
    if (!text.empty())
        draw_message(
            context, "notice", 1, text,
            shades.at(notices.text().empty() ? 0 : static_cast<std::size_t>(notices.kind())));
}

}  // namespace juliascope
