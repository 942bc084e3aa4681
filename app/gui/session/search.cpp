#include "app/gui/session/search.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/base/text.h"
#include "render/formats/presets.h"

namespace juliascope {

bool matches_search(std::string_view text, std::string_view search) {
    const std::string lower = lower_case(text);
    return std::ranges::all_of(words_of(lower_case(search)), [&](const std::string& word) {
        return lower.find(word) != std::string::npos;
    });
}

std::vector<GalleryGroup> gallery_groups(std::span<const Bookmark> bookmarks,
                                         std::string_view search) {
    std::vector<GalleryGroup> groups;
    const auto offer = [&](std::string_view group, const GalleryItem& item,
                           const std::string& more_words) {
        const Document& document = *item.document;
        const std::string words = fmt::format("{} {} {} {}", document.name, group,
                                              document.scene.formula.step, more_words);
        if (!matches_search(words, search)) return;
        auto found = std::ranges::find(groups, group, &GalleryGroup::name);
        if (found == groups.end()) found = groups.insert(found, {std::string(group), {}});
        found->items.push_back(item);
    };
    for (std::size_t i = bookmarks.size(); i-- > 0;)
        offer(bookmarks_group, {bookmarks[i].file.string(), &bookmarks[i].document, &bookmarks[i]},
              "");
    for (const Preset& preset : presets())
        offer(preset.group, {preset.key, &preset.document}, preset.key + " " + preset.words);
    return groups;
}

}  // namespace juliascope
