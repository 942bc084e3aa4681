// Each system's folders, with paths that are absolute here.
#include <gmock/gmock.h>

#include "app/state/user_folders.h"
#include "tests/support/files.h"

namespace juliascope::test {
namespace {

TEST(UserFolders, AreWhereEachSystemExpectsThem) {
    const Folder home;
    const std::string old_home = home_folder();
    setenv("HOME", home.path().c_str(), 1);
    setenv("APPDATA", "/roaming", 1);
    setenv("LOCALAPPDATA", "/local", 1);
    unsetenv("XDG_STATE_HOME");
    unsetenv("XDG_DATA_HOME");

    EXPECT_EQ(data_path("a", System::linux_like), home / ".local/share/juliascope/a");
    EXPECT_EQ(data_path("a", System::windows), "/roaming/juliascope/a");
    EXPECT_EQ(state_path("a", System::windows), "/local/juliascope/a");
    EXPECT_EQ(state_path("a", System::macos), home / "Library/Application Support/juliascope/a");
    write_text(home / ".local/state/juliascope/a", "where Linux has it");
    EXPECT_EQ(state_path("a", System::macos), home / "Library/Application Support/juliascope/a");
    setenv("HOME", old_home.c_str(), 1);
}

}  // namespace
}  // namespace juliascope::test
