// The Kernel tab. With no GPU, the simulator or a stand-in for a GPU runs the kernels.
#include "tests/support/kernels.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

class KernelTabTest : public WindowTest {
protected:
    void SetUp() override {
        if (!has_nvrtc()) GTEST_SKIP() << "no NVRTC";
    }

    [[nodiscard]] std::filesystem::path draft(const std::string& name) const {
        return home / (".local/share/juliascope/kernels/" + name);
    }
    // The bottom left of the picture, which no card covers.
    [[nodiscard]] Picture corner() const { return picture().part({0, 600, {100, 120}}); }

    const bool real = gpu_if_any() != nullptr;
};

TEST_F(KernelTabTest, ACopyOfARungIsEditedAndKeptAndItsErrorsAreShown) {
    open();
    click("Kernel");
    click("Source");
    click("Source: batched");
    click("Edit a copy");
    ASSERT_TRUE(shows("Every pixel is right."));
    EXPECT_TRUE(shows(real ? "occupancy" : "Simulated on the CPU"));
    const std::string copy = read_text(draft("batched.cu"));
    EXPECT_THAT(copy, testing::HasSubstr("try_batch<16>"));

    click("Code");
    key("ctrl+Home");
    key("Down");
    input({"type", "gap;"});
    key("Return");
    EXPECT_TRUE(shows("Line 2: "));
    key("Escape");  // In other boxes, that undoes the typing.
    click("Close");
    EXPECT_EQ(read_text(draft("batched.cu")),
              std::string(copy).insert(copy.find('\n') + 1, "gap;\n"));

    open();
    click("Kernel");
    EXPECT_FALSE(has_control("Run again"));  // Nothing runs until it is chosen.
    click("Your drafts");
    click("Your drafts: batched.cu");
    EXPECT_TRUE(shows("Line 2: "));
}

TEST_F(KernelTabTest, AWatchedFileDrawsAndNoMistakeCostsThePicture) {
    if (!real) executable += "_failing_gpu";
    const auto save = [&](const char* cue, const char* old, const char* replacement) {
        write_text(folder / "mine.cu", real ? julia_kernel(old, replacement) : cued_kernel(cue));
    };
    write_text(folder / "mine.cu", julia_kernel());
    open({"--kernel-file", "mine.cu", "--colouring", "banded"});
    ASSERT_TRUE(shows("Every pixel is right."));
    EXPECT_TRUE(shows("registers a thread, occupancy"));
    rest();
    const Picture right = corner();

    save("hang", "count < view.max_iter && ", "");
    EXPECT_TRUE(shows("Timed out: "));
    save("fault", "counts[pixel]", wild_store);
    EXPECT_TRUE(shows("Crashed: "));
    EXPECT_TRUE(shows("The last version that ran"));
    rest();
    EXPECT_EQ(largest_difference(corner(), right), 0);

    save("spoil", "view.width * view.height", "view.width * (view.height - 1)");
    EXPECT_TRUE(shows(std::to_string(stage().size.width) + " were never written"));
    rest();
    const Picture spoiled = corner();
    EXPECT_EQ(largest_difference(spoiled.part({0, 0, {100, 119}}), right.part({0, 0, {100, 119}})),
              0);
    EXPECT_EQ(spoiled.part({0, 119, {100, 1}}).colour_count(), 1);
    EXPECT_GT(largest_difference(spoiled, right), 20);

    click("PTX");
    EXPECT_TRUE(has_control("Listing"));
    click("Classroom");
    click("The race");
    EXPECT_TRUE(shows("\nmine.cu\n"));
    EXPECT_TRUE(shows("% differ\n"));
}

TEST_F(KernelTabTest, ALookThatNeedsMoreThanCountsGivesWayToThePlainOne) {
    write_text(folder / "mine.cu", julia_kernel());
    const auto drawn_in = [&](const Words& look) {
        open(Words{"--kernel-file", "mine.cu", "--look"} + look);
        EXPECT_TRUE(shows("Every pixel is right."));
        rest();
        return corner();
    };
    const Picture plain = drawn_in({"plain"});
    EXPECT_GT(plain.colour_count(), 1);
    EXPECT_EQ(largest_difference(drawn_in({"porcelain"}), plain), 0);
    EXPECT_GT(largest_difference(drawn_in({"silk", "--palette", "#ff0000,#ffff00"}), plain), 100);
}

TEST_F(KernelTabTest, TheEditorIndentsByItself) {
    write_text(folder / "a.cu", "");
    open({"--kernel-file", "a.cu"});
    click("Code");
    for (const char* keys :
         {"braceleft", "Return", "a", "Return", "Tab", "b", "Return", "braceright"})
        key(keys);
    EXPECT_TRUE(eventually([&] { return read_text(folder / "a.cu") == "{\n    a\n        b\n}"; }))
        << read_text(folder / "a.cu");
}

TEST_F(KernelTabTest, TheEditorUndoesAnythingAndKeepsTheKeyboard) {
    const std::string source = read_text(source_file("course/05_float_double.cu"));
    const auto holds = [&](const std::string& text) {
        return eventually([&] { return read_text(folder / "a.cu") == text; });
    };
    write_text(folder / "a.cu", source);
    open({"--kernel-file", "a.cu"});
    click("Code");
    for (const char* keys : {"ctrl+a", "x"}) key(keys);
    ASSERT_TRUE(holds("x"));
    key("Escape");
    click("Code");
    key("ctrl+z");
    ASSERT_TRUE(holds(source));

    write_text(folder / "a.cu", "// é\nwrong;\n");
    ASSERT_TRUE(shows("Line 2: "));
    key("ctrl+End");
    key("r");
    EXPECT_TRUE(holds("// é\nwrong;\nr"));
    rest();
    const Spot complaint = middle(place("Complaint 1"));
    drag(complaint, {complaint.x + 4, complaint.y});  // A click with an unsteady hand.
    for (const char* name : {"m", "Tab"}) key(name);
    EXPECT_TRUE(holds("// é\nm   wrong;\nr"));
    EXPECT_EQ(scene(), Scene());
}

TEST_F(KernelTabTest, TheEditorTakesAFileThatGrowsAndKeepsUndoInItsPlace) {
    write_text(folder / "a.cu", "//\n");
    open({"--kernel-file", "a.cu"});
    click("Code");
    const std::string grown = "//" + std::string(20'000, ' ') + "\nwrong;\n";
    write_text(folder / "a.cu", grown);
    ASSERT_TRUE(shows("Line 2: "));
    // GLFW drops a second press of a key, here Ctrl, that comes within the same millisecond.
    input({"key", "--delay", "2", "ctrl+End", "1", "2", "Left", "Right", "3", "ctrl+z", "4"});
    click("Close");
    // A slow frame may pass for a pause in the typing, so that less is taken back.
    EXPECT_THAT(read_text(folder / "a.cu"), testing::AnyOf(grown + "4", grown + "124"));
}

TEST_F(KernelTabTest, AFileThatTheEditorWouldSpoilIsOnlyShown) {
    for (const std::string comment : {"// \xf0\x9f\x98\x80\n", "// Jos\xe9\n"}) {
        write_text(folder / "a.cu", comment + julia_kernel());
        open({"--kernel-file", "a.cu"});
        EXPECT_TRUE(shows("only your own editor"));
        click("Code");
        key("Delete");
        click("Close");
        EXPECT_EQ(read_text(folder / "a.cu"), comment + julia_kernel());
    }
}

// With its folder gone and a file in the way of the drafts, it can be saved nowhere.
TEST_F(KernelTabTest, QuitStopsOnceForTextThatCannotBeSaved) {
    write_text(folder / "mine/a.cu", "//");
    write_text(home / ".local/share/juliascope/kernels", "");
    open({"--kernel-file", "mine/a.cu"});
    std::filesystem::remove_all(folder / "mine");
    click("Code");
    key("x");
    key("Escape");
    key("ctrl+q");
    EXPECT_TRUE(shows("Your kernel is not saved: "));
    display.run({"xdotool", "key", "ctrl+q"});
    EXPECT_TRUE(eventually([&] { return !program->running(); }));
}

TEST_F(KernelTabTest, AKernelThatIsOpenedAsASceneIsNotRun) {
    write_text(folder / "mine.cu", julia_kernel());
    fake_program(home, "zenity", "echo mine.cu");
    open();
    key("ctrl+o");
    EXPECT_TRUE(shows("is a kernel, and was not run"));
    click("Kernel");
    EXPECT_TRUE(has_control("Edit a copy"));
}

}  // namespace
}  // namespace juliascope::test
