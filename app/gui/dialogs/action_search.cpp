#include "app/gui/dialogs/action_search.h"

#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "app/gui/dialogs/card.h"
#include "app/gui/input/actions.h"
#include "app/gui/platform/glfw.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr std::size_t longest_search = 60;
constexpr std::size_t rows_in_sight = 10;

void run_command(const NamedCommand& command, Session& session) {
    session.controls.dialog = Dialog::none;
    session.attempt([&] { command.run(session); });
}

std::string without_last_character(std::string text) {
    auto end = text.end();
    if (!text.empty()) utf8::unchecked::prior(end);
    text.erase(end, text.end());
    return text;
}

}  // namespace

bool ActionSearch::handle(const InputEvent& event, Session& session) {
    if (session.controls.dialog != Dialog::actions) {
        set_search("");
        return false;
    }
    if (event.kind == InputEvent::Kind::text) {
        std::string longer = search_;
        utf8::unchecked::append(static_cast<char32_t>(event.code), std::back_inserter(longer));
        if (longer.size() <= longest_search) set_search(longer);
        return true;
    }
    if (event.kind != InputEvent::Kind::key || event.action == GLFW_RELEASE) return false;
    handle_key(event, session);
    return true;
}

void ActionSearch::handle_key(const InputEvent& event, Session& session) {
    if (event.code == GLFW_KEY_ESCAPE || action_for(event) == Action::find_action) {
        session.controls.dialog = Dialog::none;
        return;
    }
    // Ctrl+A clears the search, since in a real text box the next key would replace all the text.
    if (event.code == GLFW_KEY_A && (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0)
        return set_search("");
    if (event.code == GLFW_KEY_BACKSPACE)
        return set_search(
            (event.modifiers & GLFW_MOD_CONTROL) != 0 ? "" : without_last_character(search_));

    const std::vector<NamedCommand> found = find_commands(session, search_);
    if (found.empty()) return;
    if (event.code == GLFW_KEY_DOWN) ++chosen_;
    if (event.code == GLFW_KEY_UP) chosen_ += found.size() - 1;
    chosen_ %= found.size();
    scroll_to_chosen_ = true;
    if (event.code == GLFW_KEY_ENTER || event.code == GLFW_KEY_KP_ENTER)
        run_command(found[chosen_], session);
}

void ActionSearch::set_search(std::string search) {
    search_ = std::move(search);
    chosen_ = 0;
    scroll_to_chosen_ = true;
}

void ActionSearch::draw_box(Widgets& ui) const {
    const ImVec2 from = ImGui::GetCursorScreenPos();
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, ui.px(30)});
    const float middle = item_centre().y;
    ui.draw_icon(Icon::search, {from.x + ui.px(15), middle}, colours::dim);
    ImGui::PushFont(ui.theme().large);
    const ImVec2 corner{from.x + ui.px(34), middle - ImGui::GetFontSize() / 2};
    const float right = ImGui::GetItemRectMax().x;
    const float caret = std::min(right, corner.x + ImGui::CalcTextSize(search_.c_str()).x);
    ui.draw_text(search_.empty() ? "Find an action, a look, a preset or a bookmark" : search_,
                 corner, right, search_.empty() ? colours::dim : colours::text);
    ImGui::PopFont();
    ImGui::GetWindowDrawList()->AddRectFilled({caret - ui.px(1), middle - ui.px(10)},
                                              {caret + ui.px(1), middle + ui.px(10)},
                                              colours::accent);
    ImGui::Separator();
}

void ActionSearch::draw(const PanelContext& context) {
    Widgets& ui = context.ui;
    Rect below_top = context.stage;
    below_top.y = below_top.size.height / 8;
    below_top.size.height -= below_top.y;
    const Card card(context.over(below_top), "actions", {0.5F, 0}, 520, Type::regular);
    draw_box(ui);
    const std::vector<NamedCommand> found = find_commands(context.session, search_);
    if (found.empty()) return ui.paragraph("Nothing matches " + quote(search_) + ".");

    const float pitch = ImGui::GetFrameHeightWithSpacing();
    const float wanted = pitch * static_cast<float>(std::min(found.size(), rows_in_sight));
    const float room = static_cast<float>(below_top.size.height) - ui.px(100);
    ImGui::BeginChild("found", {0, std::max(pitch, std::min(wanted, room))});
    const NamedCommand* clicked = nullptr;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const NamedCommand& command = found[i];
        ImGui::PushID(static_cast<int>(i));
        if (ui.wide_row(command.name, command.keys.empty() ? command.kind : command.keys,
                        i == chosen_))
            clicked = &command;
        ImGui::PopID();
        ui.describe("Found: " + command.name, "");
        if (i == chosen_ && std::exchange(scroll_to_chosen_, false)) ImGui::SetScrollHereY();
    }
    ImGui::EndChild();
    if (clicked != nullptr) run_command(*clicked, context.session);
}

}  // namespace juliascope
