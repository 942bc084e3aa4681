// All that the search over actions can find: the menus' actions, and the tabs, precisions, named
// formulas, looks, palettes, new layers, bookmarks and presets.
#pragma once

#include "app/gui/session/session.h"

namespace juliascope {

struct NamedCommand {
    std::string name;
    std::string kind;  // Its menu, or what else it is. The search reads this too.
    std::string keys;
    std::function<void(Session&)> run;
};

// The commands that match the search, and first those whose names begin with it. They are valid
// until the session's store changes.
std::vector<NamedCommand> find_commands(const Session& session, std::string_view search);

}  // namespace juliascope
