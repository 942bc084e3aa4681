// The window of the Windows program, under Wine. JULIASCOPE_EXE names it, and WINEPREFIX a Wine of
// the check's own.
#include "render/base/text.h"
#include "render/formats/open.h"
#include "tests/platforms/placed_window.h"

namespace juliascope::test {
namespace {

namespace fs = std::filesystem;

class Wine : public PlacedWindowTest {
protected:
    void SetUp() override {
        const char* exe = std::getenv("JULIASCOPE_EXE");
        const char* prefix = std::getenv("WINEPREFIX");
        ASSERT_TRUE(exe != nullptr && prefix != nullptr) << "run scripts/check-platforms windows";
        fake_program(home, "juliascope", "exec wine " + shell_word(exe) + " \"$@\"");
        executable = home / "bin/juliascope";
        app_data = fs::path(prefix) / "drive_c/users/root/AppData";
        for (const char* kind : {"Local", "Roaming"})
            fs::remove_all(app_data / kind / "juliascope");
        set_dpi(96);
    }

    void TearDown() override {
        keep_screenshot(std::string("wine-") +
                        testing::UnitTest::GetInstance()->current_test_info()->name());
        WindowTest::TearDown();
        program.reset();
        display.run({"wineserver", "--wait"});
    }

    void set_dpi(int dpi) {
        display.run({"wine", "reg", "add", R"(HKCU\Control Panel\Desktop)", "/v", "LogPixels", "/t",
                     "REG_DWORD", "/d", std::to_string(dpi), "/f"});
        display.run({"wineserver", "--wait"});
    }

    void answer_dialog(const std::string& keys, const std::string& title, const std::string& name) {
        display.run({"xdotool", "key", keys, "search", "--sync", "--onlyvisible", "--name", title,
                     "sleep", "1"});
        keep_screenshot("wine-dialog");
        display.run({"xdotool", "key", "ctrl+a", "type", "--delay", "200", name});
        display.run({"xdotool", "key", "Return", "sleep", "2"});  // For the focus to return.
    }

    // With no window manager, Wine gives no window the keyboard.
    Process manager{
        {"openbox"}, home.path(), display.environment() + Words{"HOME=" + home.path().string()}};
    fs::path app_data;
};

TEST_F(Wine, ShowsTheExactPictureAndKeepsItsStateInAppData) {
    open({"--preset", "spiral"});
    find_window();
    expect_exact_cursor();
    expect_exact_picture(2);
    key("b");
    const Scene last = scene();
    display.run({"xdotool", "key", "ctrl+q"});
    EXPECT_EQ(program->wait().status, 0);
    EXPECT_FALSE(fs::is_empty(app_data / "Roaming/juliascope/bookmarks"));
    EXPECT_EQ(open_scene(app_data / "Local/juliascope/last-view.toml").scene, last);
    open_with_only({});
    EXPECT_EQ(scene(), last);
    rest();
}

TEST_F(Wine, SavesAndOpensThroughWindowsOwnDialogs) {
    open({"--preset", "spiral"});
    find_window();
    const Scene saved = scene();
    answer_dialog("ctrl+s", "^Save", "çà Жюлиа");
    EXPECT_TRUE(shows("Saved the scene"));
    EXPECT_EQ(open_scene(folder / "çà Жюлиа.toml").scene, saved);
    key("Right");
    EXPECT_NE(scene(), saved);
    answer_dialog("ctrl+o", "^Open", "çà Жюлиа.toml");
    EXPECT_TRUE(eventually([&] { return scene() == saved; }, 20));
}

TEST_F(Wine, ScalesWithTheMonitor) {
    set_dpi(144);
    open_with_only({"--samples", "1"});
    find_window();
    EXPECT_EQ(stage().x, 510);
    EXPECT_LE(origin.x + stage().x + stage().size.width, 1600);
    expect_exact_cursor();
    expect_exact_picture(2);
}

}  // namespace
}  // namespace juliascope::test
