// The top row of the panel: the menus, from the table of actions, and the actions that every tab
// needs.
#include <algorithm>

#include "app/gui/input/actions.h"
#include "app/gui/panels/panels.h"
#include "app/gui/platform/keys.h"

namespace juliascope {
namespace {

void draw_menus(const PanelContext& context) {
    for (const std::string menu : {"File", "Edit", "Go", "Map", "Film", "View", "Help"}) {
        if (!ImGui::BeginMenu(menu.c_str())) {
            context.ui.describe(menu + " menu", "");
            continue;
        }
        for (const ActionEntry& entry : action_table()) {
            if (entry.menu != menu) continue;
            if (ImGui::MenuItem(entry.name, key_text(entry.keys).c_str(),
                                context.session.is_on(entry.action)))
                context.session.perform(entry.action);
            context.ui.describe(menu + ": " + entry.name, "");
        }
        ImGui::EndMenu();
    }
}

}  // namespace

void draw_toolbar(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    const float gap = ui.px(2);
    const auto tool = [&](Icon icon, const char* name, const char* help, Action action) {
        if (ui.icon_button(icon, name, key_text(help), session.is_on(action)))
            session.perform(action);
    };

    if (ui.icon_button(Icon::menu, "Menu", "Files, undo and every other action"))
        ImGui::OpenPopup("menus");
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + ui.px(4)});
    ImGui::SetNextWindowSize({ui.px(130), 0});
    if (ImGui::BeginPopup("menus")) {
        draw_menus(context);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (ui.button(Icon::gallery, "Gallery", "Your bookmarks, famous sets and fine zooms (G)", 0,
                  session.is_on(Action::gallery)))
        session.perform(Action::gallery);

    ImGui::SameLine();
    tool(session.is_on(Action::play) ? Icon::pause : Icon::play, "Play",
         "Play: move c along a path, which you choose under \"c and view\" (Space)", Action::play);
    ImGui::SameLine(0, gap);
    tool(Icon::dive, "Dive", "Dive: the autopilot zooms along the edge of the set (A)",
         Action::dive);
    ImGui::SameLine(0, gap);
    tool(Icon::orbit, "Orbit", "Orbit: show the orbit of the point under the cursor (O)",
         Action::orbit);
    ImGui::SameLine(0, gap);
    tool(Icon::crop, "Crop guide", "Crop guide: show what an export will hold (X)",
         Action::crop_guide);
    ImGui::SameLine(0, gap);
    tool(Icon::film, "Film timeline", "Timeline: make a film (L)", Action::timeline);

    const float after_tools = ImGui::GetItemRectMax().x + gap;
    ImGui::SameLine(std::max(
        after_tools, ImGui::GetWindowContentRegionMax().x - 2 * ImGui::GetFrameHeight() - gap));
    tool(Icon::search, "Find an action", "Find an action by its name (/ or Ctrl+K)",
         Action::find_action);
    ImGui::SameLine(0, gap);
    tool(Icon::hide_panel, "Hide the panel", "Hide the panel (H)", Action::panel);
}

}  // namespace juliascope
