#include "app/state/preferences.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/state/user_folders.h"
#include "render/base/atomic_file.h"
#include "render/formats/text_file.h"
#include "render/formats/toml_text.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr const char* file_name = "window.toml";

void read_width(const toml::table& table, std::string_view key, int& width) {
    width = std::clamp(table[key].value_or(width), PanelWidths::least, PanelWidths::most);
}

}  // namespace

Preferences load_preferences() {
    try {
        const TomlText toml(read_text_file(state_path(file_name)));
        const toml::table& table = toml.table();
        Preferences preferences{{},
                                table["baseline_paused"].value_or(false),
                                table["timings_folded"].value_or(false),
                                table["side_by_side"].value_or(false)};
        preferences.timeline_shown = table["timeline"].value_or(false);
        read_width(table, "panel_width", preferences.panel_widths.usual);
        read_width(table, "code_panel_width", preferences.panel_widths.for_code);
        if (const auto size = table["size"].value<std::string>())
            preferences.window_size = parse_size(*size, max_window_side);
        return preferences;
    } catch (const std::runtime_error&) {
        return {};
    }
}

void save_preferences(const Preferences& preferences) {
    std::string text = fmt::format("baseline_paused = {}\ntimings_folded = {}\nside_by_side = {}\n",
                                   preferences.baseline_paused, preferences.timings_folded,
                                   preferences.side_by_side);
    text += fmt::format("panel_width = {}\ncode_panel_width = {}\n", preferences.panel_widths.usual,
                        preferences.panel_widths.for_code);
    text += fmt::format("timeline = {}\n", preferences.timeline_shown);
    if (const auto& size = preferences.window_size)
        text += fmt::format("size = \"{}x{}\"\n", size->width, size->height);
    const std::filesystem::path file = state_path(file_name);
    make_user_folder(file.parent_path());
    write_file(file, text, IfExists::replace);
}

}  // namespace juliascope
