// The list of a file's entries, for one that holds several.
#include <fmt/format.h>

#include <algorithm>

#include "app/gui/dialogs/card.h"

namespace juliascope {

void draw_entries_dialog(const PanelContext& context) {
    Widgets& ui = context.ui;
    const std::vector<Entry>& entries = context.session.entries;
    const Card card(context, "entries", {0.5F, 0.5F}, 620, Type::regular);
    if (draw_dialog_title(ui, "Choose an entry")) context.controls.dialog = Dialog::none;
    const auto usable = std::count_if(entries.begin(), entries.end(),
                                      [](const Entry& entry) { return entry.problem.empty(); });
    ui.paragraph(fmt::format("{} of the file's {} entries can be shown.", usable, entries.size()));

    int number = 0;
    for (const bool wanted : {true, false}) {
        for (const Entry& entry : entries) {
            if (entry.problem.empty() != wanted) continue;
            if (ui.list_row(wanted ? entry.name : entry.name + ": " + entry.problem, number++,
                            false, 0, wanted ? colours::text : colours::dim))
                context.session.show(entry);
            ui.describe("Entry: " + entry.name, "");
        }
    }
}

}  // namespace juliascope
