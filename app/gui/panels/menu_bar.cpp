// The menus at the top of the panel, from the table of actions.
#include "app/gui/input/actions.h"
#include "app/gui/panels/panels.h"
#include "app/gui/platform/keys.h"

namespace juliascope {

void draw_menu_bar(const PanelContext& context) {
    if (!ImGui::BeginMenuBar()) return;
    for (const std::string menu : {"File", "Edit", "Go", "Map", "View", "Help"}) {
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
    ImGui::EndMenuBar();
}

}  // namespace juliascope
