#include "render/formats/presets.h"

#include <fmt/format.h>
#include "render/formats/scene_file.h"
#include "render/numbers/typed_values.h"

namespace juliascope {

namespace embedded {
std::string_view presets_toml();
}  // namespace embedded

std::vector<Preset> read_presets(std::string_view text) {
    // A scene file that lacks these keys looks as it did in format 1.
    const std::string head =
        fmt::format("format = {}\nblend = \"oklab\"\nsteady = true\ndither = true\n", scene_format);
    std::vector<Preset> list;
    std::string group;
    for (std::size_t at = text.find("\n["); at != std::string_view::npos;) {
        const std::size_t body = text.find("]\n", at);
        const std::size_t next = text.find("\n[", body);
        std::string_view keys = text.substr(body + 2, next - body - 2);
        const auto take = [&](std::string_view opening, std::string& value) {
            if (!keys.starts_with(opening)) return;
            const std::size_t end = keys.find('"', opening.size());
            value = keys.substr(opening.size(), end - opening.size());
            keys.remove_prefix(end + 2);
        };
        std::string words;
        take("group = \"", group);
        take("words = \"", words);
        list.push_back({std::string(text.substr(at + 2, body - at - 2)),
                        read_scene_text(head + std::string(keys)), group, words});
        Scene& scene = list.back().document.scene;
        scene.inherited = {scene.formula.start, scene.formula.ending, scene.escape_radius,
                           scene.tolerance};
        at = next;
    }
    return list;
}

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all = read_presets(embedded::presets_toml());
    return all;
}

std::vector<std::string_view> preset_keys() {
    std::vector<std::string_view> keys;
    for (const Preset& preset : presets()) keys.emplace_back(preset.key);
    return keys;
}

const Preset& preset_named(std::string_view key) {
    return presets()[parse_choice(key, preset_keys())];
}

}  // namespace juliascope
