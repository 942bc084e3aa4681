// What a typed search finds: among the gallery's pictures, or in any other list.
#pragma once

#include <span>

#include "app/state/store.h"

namespace juliascope {

// Whether each word of the search is somewhere in the text, in any letter case.
bool matches_search(std::string_view text, std::string_view search);

// It points into the presets or the bookmarks, so it lasts only until the bookmarks change.
struct GalleryItem {
    std::string key;  // No other item has it.
    const Document* document;
    const Bookmark* bookmark = nullptr;  // Null for a preset.
};

struct GalleryGroup {
    std::string name;
    std::vector<GalleryItem> items;
};

constexpr std::string_view bookmarks_group = "Bookmarks";

// The bookmarks come first, from the newest, and then the presets' groups. An item is found by its
// name, its group, its formula or its name for --preset. Empty groups are left out.
std::vector<GalleryGroup> gallery_groups(std::span<const Bookmark> bookmarks,
                                         std::string_view search);

}  // namespace juliascope
