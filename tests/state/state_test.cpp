#include <gmock/gmock.h>

#include "app/state/history.h"
#include "app/state/preferences.h"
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
    for (const int number : {2, 2, 3}) history.record({numbered(number), {}});
    EXPECT_TRUE(history.undo() && history.undo());
    EXPECT_FALSE(history.undo());
    EXPECT_TRUE(history.redo());
    EXPECT_EQ(history.current().scene, numbered(2));
    history.record({numbered(4), {}});
    EXPECT_FALSE(history.redo());
}

class Stored : public testing::Test {
protected:
    Stored() { use_as_home(folder); }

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
    store.last_view_writer(numbered(5))();
    EXPECT_EQ(copy().load_last_view(), numbered(5));
    EXPECT_EQ(read_text(last.string() + ".damaged"), "c = [");
    EXPECT_EQ(read_text(last.string() + "-2.damaged"), "span = 0");
    write_text(last, "format = 99");
    store.last_view_writer(numbered(6))();
    EXPECT_EQ(read_text(last), "format = 99");
    EXPECT_THAT(complaints,
                ElementsAre(HasSubstr("set aside"), HasSubstr("set aside"), HasSubstr("newer")));

    write_text(folder / "data/juliascope/bookmarks/bad.toml", "span = 0");
    write_text(folder / "data/juliascope/bookmarks/old.toml",
               read_text(sample("format-1/bookmark.toml")));
    EXPECT_THAT(names(), ElementsAre("Tête \"1\""));
    EXPECT_EQ(read_text(folder / "data/juliascope/bookmarks/bad.toml.damaged"), "span = 0");
}

TEST_F(Stored, ANewerFileIsLeftAloneHoweverItIsWritten) {
    const fs::path bookmarks = folder / "data/juliascope/bookmarks";
    const Words texts{"# my note\nformat = 4\n",
                      "\ufeffformat = 4",
                      "format=4",
                      "name = 'a'\r\n'FORMAT' = 4 # b\r\n",
                      "format = 4\nno TOML at all",
                      "# format = 1\nname = 'format = 2'\nformat = '4'"};
    for (std::size_t i = 0; i < texts.size(); ++i)
        write_text(bookmarks / (std::to_string(i) + ".toml"), texts[i]);
    Store store = copy();
    store.refresh_bookmarks();
    store.refresh_bookmarks();
    EXPECT_THAT(complaints,
                testing::AllOf(testing::SizeIs(texts.size()), testing::Each(HasSubstr("newer"))));
    for (std::size_t i = 0; i < texts.size(); ++i)
        EXPECT_EQ(read_text(bookmarks / (std::to_string(i) + ".toml")), texts[i]);
}

#ifdef __linux__
// Reading the start of /proc/self/mem fails as a faulty disk does, even for root.
TEST_F(Stored, AFileThatCannotBeReadNowIsLeftAloneAndTriedAgain) {
    const fs::path file = folder / "data/juliascope/bookmarks/a.toml";
    fs::create_directories(file.parent_path());
    fs::create_symlink("/proc/self/mem", file);
    Store store = copy();
    store.refresh_bookmarks();
    EXPECT_THAT(complaints, ElementsAre(HasSubstr("left as it is")));
    ASSERT_TRUE(fs::remove(file));
    write_text(file, "c = 'i'");
    store.refresh_bookmarks();
    EXPECT_EQ(store.bookmarks().size(), 1);
}
#endif

TEST_F(Stored, ARefreshMergesWhatOthersAddedAndRemoved) {
    const fs::path bookmarks = folder / "data/juliascope/bookmarks";
    for (const char* name : {"b.toml", "d.toml", "f.toml"}) write_text(bookmarks / name, "c = 'i'");
    Store store = copy();
    store.refresh_bookmarks();
    for (const char* name : {"a.toml", "e.toml", "g.toml"}) write_text(bookmarks / name, "c = 'i'");
    fs::remove(bookmarks / "d.toml");
    store.refresh_bookmarks();
    std::string found;
    for (const Bookmark& bookmark : store.bookmarks()) found += bookmark.document.name;
    EXPECT_EQ(found, "abefg");
}

TEST_F(Stored, PreferencesReturnAndDamagedOnesTakeTheirDefaults) {
    EXPECT_EQ(load_preferences(), Preferences{});
    const Preferences chosen{Size{900, 650}, true};
    save_preferences(chosen);
    EXPECT_EQ(load_preferences(), chosen);
    write_text(folder / "state/juliascope/window.toml", "size = '0x0'");
    EXPECT_EQ(load_preferences(), Preferences{});
    write_text(folder / "state/juliascope/window.toml", read_text(sample("format-1/window.toml")));
    EXPECT_EQ(load_preferences(), chosen);
}

TEST_F(Stored, ThePanelsWidthsReturnAndStayUsable) {
    Preferences chosen;
    chosen.panel_widths = {400, 900};
    save_preferences(chosen);
    EXPECT_EQ(load_preferences(), chosen);
    write_text(folder / "state/juliascope/window.toml",
               "panel_width = -5\ncode_panel_width = 'wide'");
    EXPECT_EQ(load_preferences().panel_widths, (PanelWidths{PanelWidths::least}));
}

}  // namespace
}  // namespace juliascope::test
