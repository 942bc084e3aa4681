// The queue of exports: those that wait, the one that runs, and how the last ones ended.
#include <cmath>

#include "app/gui/panels/panels.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

void draw_unfinished(Widgets& ui, ExportQueue& queue, const ExportQueue::Status& status) {
    const std::string name = plain_text(status.path.filename().string());
    const bool running = status.state == ExportQueue::State::running;
    const ImVec2 from = ImGui::GetCursorScreenPos();
    ImGui::Dummy({Widgets::room_beside_icons(1), ImGui::GetFrameHeight()});
    const ImVec2 to = ImGui::GetItemRectMax();
    ui.describe("Queued: " + name, plain_text(status.path.string(), 4096));
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(from, to, colours::well, ui.px(5));
    if (status.progress > 0)
        draw.AddRectFilled(from,
                           {std::lerp(from.x, to.x, static_cast<float>(status.progress)), to.y},
                           colours::lit, ui.px(5));

    std::string note = running ? status.message : "waiting";
    if (note.empty()) note = "starting";
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::PushFont(ui.theme().caption);
    const float note_left = to.x - padding.x - ImGui::CalcTextSize(note.c_str()).x;
    ui.draw_text(note, {note_left, item_centre().y - ImGui::GetFontSize() / 2}, to.x, colours::dim);
    ImGui::PopFont();
    ui.draw_text(name, {from.x + padding.x, from.y + padding.y}, note_left - padding.x,
                 colours::text);

    ImGui::SameLine();
    if (ui.icon_button(Icon::close, "Cancel: " + name,
                       "Cancel this export, and keep no unfinished file"))
        queue.cancel(status.id);
}

void draw_ended(Widgets& ui, ExportQueue& queue, const ExportQueue::Status& status) {
    ImU32 colour = status.state == ExportQueue::State::saved ? colours::good : colours::dim;
    if (status.kind == Notices::Kind::warning) colour = colours::warning;
    if (status.state == ExportQueue::State::failed) colour = colours::error;
    const float end = ImGui::GetCursorPosX() + Widgets::room_beside_icons(1);
    ImGui::PushTextWrapPos(end);
    ui.text(status.message, colour, ui.theme().caption);
    ImGui::PopTextWrapPos();
    ImGui::SameLine(end + ImGui::GetStyle().ItemSpacing.x);
    if (ui.icon_button(Icon::close, "Dismiss: " + plain_text(status.path.filename().string()),
                       "Take this off the list"))
        queue.dismiss(status.id);
}

}  // namespace

void draw_export_list(const PanelContext& context) {
    ExportQueue& queue = context.session.exports;
    for (const ExportQueue::Status& status : queue.list()) {
        ImGui::PushID(status.id);
        status.ended() ? draw_ended(context.ui, queue, status)
                       : draw_unfinished(context.ui, queue, status);
        ImGui::PopID();
    }
}

}  // namespace juliascope
