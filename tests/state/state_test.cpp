#include <gmock/gmock.h>

#include "app/state/history.h"
#include "app/state/store.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

Scene numbered(int number) {
    return scene_of({{"max-iter", std::to_string(number)}});
}

TEST(History, ANewStepDropsWhatCouldBeRedone) {
    History history(numbered(1));
    for (const int number : {2, 2, 3}) history.record(numbered(number));
    EXPECT_TRUE(history.undo() && history.undo());
    EXPECT_FALSE(history.undo());
    EXPECT_TRUE(history.redo());
    EXPECT_EQ(history.current(), numbered(2));
    history.record(numbered(4));
    EXPECT_FALSE(history.redo());
}

class Stored : public testing::Test {
protected:
    Stored() {
        setenv("XDG_STATE_HOME", (folder / "state").c_str(), 1);
        setenv("XDG_DATA_HOME", (folder / "data").c_str(), 1);
    }

    Store copy() {
        return Store([this](const std::string& sentence) { complaints.push_back(sentence); });
    }

    Words names() {
        Store store = copy();
        store.refresh_bookmarks();
        Words all;
        for (const Bookmark& bookmark : store.bookmarks()) all.push_back(bookmark.document.name);
        return all;
    }

    Folder folder;
    Words complaints;
};

TEST_F(Stored, TwoCopiesKeepEachOthersBookmarks) {
    Store first = copy();
    Store second = copy();
    first.add_bookmark("../one", numbered(1));
    second.add_bookmark("same", numbered(2));
    first.add_bookmark("same", numbered(3));
    const fs::path removed = second.remove_bookmark(second.bookmarks().front().file);
    EXPECT_THAT(names(), ElementsAre("same", "same"));
    EXPECT_FALSE(fs::is_empty(removed));
    EXPECT_THAT(complaints, ElementsAre());
}

TEST_F(Stored, ADamagedFileIsSetAsideAndANewerOneLeftAlone) {
    const fs::path last = folder / "state/juliascope/last-view.toml";
    Store store = copy();
    EXPECT_FALSE(store.load_last_view());
    write_text(last, "c = [");
    EXPECT_FALSE(store.load_last_view());
    write_text(last, "span = 0");
    store.save_last_view(numbered(5));
    EXPECT_EQ(copy().load_last_view(), numbered(5));
    EXPECT_EQ(read_text(last.string() + ".damaged"), "c = [");
    EXPECT_EQ(read_text(last.string() + "-2.damaged"), "span = 0");
    write_text(last, "format = 99");
    store.save_last_view(numbered(6));
    EXPECT_EQ(read_text(last), "format = 99");
    EXPECT_THAT(complaints,
                ElementsAre(HasSubstr("set aside"), HasSubstr("set aside"), HasSubstr("newer")));

    write_text(folder / "data/juliascope/bookmarks/bad.toml", "span = 0");
    write_text(folder / "data/juliascope/bookmarks/old.toml",
               read_text(sample("format-1/bookmark.toml")));
    EXPECT_THAT(names(), ElementsAre("Tête \"1\""));
    EXPECT_EQ(read_text(folder / "data/juliascope/bookmarks/bad.toml.damaged"), "span = 0");
}

}  // namespace
}  // namespace juliascope::test
