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
    } else if (const Job& job = viewport.result().job;
               viewport.exact() && !controls.scene.auto_iter && job.lead_in > 0.5 * job.max_iter &&
               controls.lesson == Lesson::none) {
        draw_message(
            context, "warning", 0,
            "The iteration limit is low for this depth. Raise it, or tick \"Rise with depth\".",
            colours::warning);
    }
    if (controls.diving) {
        const Card card(context, "depth", {1, 0});
        context.ui.text("1e" + std::to_string(controls.scene.view.span.magnitude()), colours::text,
                        context.ui.theme().title);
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
