// The gallery's groups, and its search.
#include "app/gui/session/search.h"

#include <gmock/gmock.h>

#include "render/formats/presets.h"

namespace juliascope::test {
namespace {

std::vector<std::string> keys_found(std::span<const Bookmark> bookmarks, std::string_view search) {
    std::vector<std::string> keys;
    for (const GalleryGroup& group : gallery_groups(bookmarks, search)) {
        for (const GalleryItem& item : group.items) keys.push_back(item.key);
    }
    return keys;
}

TEST(GalleryGroups, EveryPresetIsInOneGroupAndEachGroupComesOnce) {
    std::set<std::string> names;
    for (const GalleryGroup& group : gallery_groups({}, "")) {
        EXPECT_NE(group.name, "");
        EXPECT_TRUE(names.insert(group.name).second) << group.name;
    }
    EXPECT_THAT(keys_found({}, ""), testing::UnorderedElementsAreArray(preset_keys()));
    EXPECT_EQ(preset_named("honeycomb").group, preset_named("deep-100").group);
}

TEST(GalleryGroups, ASearchNeedsEachWordAndPutsTheNewestBookmarkFirst) {
    using testing::ElementsAre;
    const std::vector<Bookmark> bookmarks{{"old.toml", {Scene(), "My rabbit"}},
                                          {"other.toml", {Scene(), "Hare"}},
                                          {"new.toml", {Scene(), "Rabbit again"}}};
    EXPECT_THAT(keys_found(bookmarks, " RABBIT"),
                ElementsAre("new.toml", "old.toml", "rabbit", "burrow"));
    EXPECT_THAT(keys_found(bookmarks, "mcmullen deep"),
                ElementsAre("honeycomb"));  // Formula and group.
    EXPECT_THAT(keys_found(bookmarks, "blue spiral"),
                testing::IsSupersetOf({"spiral", "whirlpool"}));
    EXPECT_THAT(keys_found(bookmarks, "toml"), ElementsAre());
}

}  // namespace
}  // namespace juliascope::test
