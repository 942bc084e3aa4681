// A student's kernel in the window, with no window: its file, and its runs on a stand-in GPU.
#include "app/gui/lab/kernel_lab.h"

#include <gmock/gmock.h>

#include <cstring>

#include "tests/support/kernels.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

class DraftTest : public testing::Test {
protected:
    DraftTest() {
        use_as_home(home);
        write_text(path, "one");
        draft.emplace(path, [] {});
    }

    Folder home;
    Folder folder;
    std::filesystem::path path = folder / "a.cu";
    std::optional<Draft> draft;
};

TEST_F(DraftTest, AnEditReachesTheFileAndAChangedFileReachesTheText) {
    draft->edit("two");
    ASSERT_TRUE(eventually([&] { return draft->update().empty() && read_text(path) == "two"; }));

    // As an editor that saves by renaming.
    std::filesystem::remove(path);
    draft->update();
    write_text(folder / "new", "three\r\n");
    std::filesystem::rename(folder / "new", path);
    EXPECT_TRUE(eventually([&] { return draft->update().empty() && draft->text() == "three\n"; }));
    EXPECT_EQ(read_text(path), "three\r\n");
}

TEST_F(DraftTest, ASecondSaveWithinTheSameWholeSecondIsSeen) {
    const auto second =
        std::chrono::floor<std::chrono::seconds>(std::filesystem::last_write_time(path));
    for (const char* text : {"two", "six"}) {
        write_text(folder / "new", text);
        std::filesystem::last_write_time(folder / "new", second);
        std::filesystem::rename(folder / "new", path);
        EXPECT_TRUE(eventually([&] { return draft->update().empty() && draft->text() == text; }));
    }
}

TEST_F(DraftTest, WhenBothHaveChangedNeitherIsLost) {
    draft->edit("typed here");
    write_text(path, "saved elsewhere");
    EXPECT_THAT(draft->update(true), testing::HasSubstr((drafts_folder() / "a.cu").string()));
    EXPECT_EQ(draft->text(), "saved elsewhere");
    EXPECT_EQ(read_text(path), "saved elsewhere");
    EXPECT_EQ(read_text(drafts_folder() / "a.cu"), "typed here");
}

TEST_F(DraftTest, AnEditThatCannotBeSavedGoesOnAsADraft) {
    std::filesystem::remove_all(folder.path());
    draft->edit("kept");
    EXPECT_THAT(draft->update(true), testing::HasSubstr("Your kernel is now"));
    EXPECT_EQ(read_text(saved_drafts().at(0)), "kept");
    EXPECT_EQ(draft->path(), saved_drafts().at(0));
}

TEST_F(DraftTest, UndoTakesBackAnEditOfAnySizeAndAnotherProgramsChange) {
    const std::string long_text(5000, 'a');
    write_text(path, long_text);
    ASSERT_TRUE(eventually([&] { return draft->update().empty() && draft->text() == long_text; }));
    draft->edit("x");
    draft->update(true);
    draft->undo();
    draft->update(true);
    EXPECT_EQ(read_text(path), long_text);
    draft->undo();
    draft->undo();
    EXPECT_EQ(draft->text(), "one");
    draft->redo();
    draft->redo();
    EXPECT_EQ(draft->text(), "x");
}

TEST_F(DraftTest, AFileThatHasGoneStaysGoneAndItsTextIsKept) {
    std::filesystem::remove(path);
    EXPECT_THAT(draft->update(true), testing::StartsWith("'a.cu' has gone."));
    EXPECT_FALSE(std::filesystem::exists(path));
    EXPECT_EQ(read_text(saved_drafts().at(0)), "one");
}

TEST_F(DraftTest, AnEditOfAFileThatCannotBeReadGoesOnAsADraft) {
    write_text(path, std::string(max_text_file_bytes + 1, 'a'));
    draft->edit("kept");
    EXPECT_THAT(draft->update(true), testing::HasSubstr("over the limit"));
    EXPECT_EQ(read_text(saved_drafts().at(0)), "kept");
    EXPECT_EQ(std::filesystem::file_size(path), max_text_file_bytes + 1);
}

TEST_F(DraftTest, SavingChangesOnlyWhatWasTyped) {
    for (const auto& [before, after] : {std::pair{"a\r\nb", "a\r\nb\r\n"},
                                        {"\xef\xbb\xbfx\n", "\xef\xbb\xbfx\n\n"},
                                        {"\xef\xbb\xbfx\r\n", "\xef\xbb\xbfx\r\n\r\n"}}) {
        write_text(path, before);
        draft.emplace(path, [] {});
        EXPECT_TRUE(draft->can_be_saved());
        draft->edit(draft->text() + "\n");
        EXPECT_EQ(draft->update(true), "");
        EXPECT_EQ(read_text(path), after);
    }
    for (const std::string& bytes :
         std::vector<std::string>{"x\x1ay", "a\r\nb\n", "a\rb", {"\xff\xfex\0", 4}}) {
        write_text(path, bytes);
        EXPECT_FALSE(Draft(path, [] {}).can_be_saved()) << bytes;
    }
}

TEST_F(DraftTest, WindowsLineEndsOutlastATextOfOneLine) {
    write_text(path, "a\r\nb");
    draft.emplace(path, [] {});
    for (const char* text : {"x", "x\ny"}) {
        draft->edit(text);
        draft->update(true);
    }
    EXPECT_EQ(read_text(path), "x\r\ny");
}

TEST_F(DraftTest, AnEditNeverReplacesWhatItCouldNotKeep) {
    draft->edit("typed");
    write_text(path, "one\x1ax");
    EXPECT_THAT(draft->update(true), testing::HasSubstr("Another program"));
    EXPECT_EQ(read_text(path), "one\x1ax");
    EXPECT_EQ(read_text(draft->path()), "typed");

    EXPECT_THROW(draft->edit(std::string(max_text_file_bytes + 1, 'a')), InputError);
    EXPECT_EQ(draft->text(), "typed");
}

TEST(LabView, IsNeverSheared) {
    for (const char* shear : {"none", "2,30"}) {
        const Scene scene = scene_of({{"shear", shear}});
        const Job job = make_job(scene, {8, 8}, Precision::float32, true);
        EXPECT_NE(lab_view_of({scene, {}, {8, 8}}, job).has_value(), scene.view.shear.exists());
    }
}

class KernelLabTest : public testing::Test {
protected:
    void SetUp() override {
        if (!has_nvrtc()) GTEST_SKIP() << "no NVRTC";
        use_as_home(home);
        lab.open_copy("a.cu", julia_kernel());
        look_at(Scene());
    }

    void look_at(const Scene& scene) {
        const Job job = make_job(scene, size, Precision::float32, true);
        surroundings = {0, true, lab_view_of({scene, {}, size}, job)};
        settle();
    }
    void type(const std::string& text) {
        lab.draft()->edit(text);
        lab.draft()->update(true);
        settle();
    }
    void settle() {
        lab.update(surroundings);
        ASSERT_TRUE(eventually([&] { return !lab.busy(); }));
    }
    [[nodiscard]] Words32 drawn() const {
        Words32 counts(size.area());
        const std::string& bytes = lab.state().picture->result.counts;
        std::memcpy(counts.data(), bytes.data(), bytes.size());
        return counts;
    }

    static constexpr Size size{40, 30};
    Folder home;
    KernelLab lab{built_file("juliascope_failing_gpu"), [] {}, [](const std::string&) {}};
    KernelLab::Surroundings surroundings;
};

TEST_F(KernelLabTest, TheLastGoodKernelStaysAndFollowsTheView) {
    ASSERT_TRUE(lab.state().picture) << lab.state().problem;
    EXPECT_EQ(drawn(), reference_counts({}, size, Precision::float32));
    const auto good = lab.state().compilation;

    type("nonsense");
    EXPECT_TRUE(lab.state().compilation->binaries.empty());
    EXPECT_EQ(lab.state().picture->compilation, good);
    type(cued_kernel("fault"));
    EXPECT_EQ(lab.state().result->grade, Grade::crashed);

    const Scene moved = scene_of({{"c", "-0.8,0.156"}, {"rotate", "20"}});
    look_at(moved);
    EXPECT_EQ(lab.state().result->grade, Grade::crashed);
    EXPECT_EQ(lab.state().picture->compilation, good);
    EXPECT_EQ(drawn(), reference_counts(moved, size, Precision::float32));
}

TEST_F(KernelLabTest, AKernelThatIsTooSlowForOneViewDrawsTheNext) {
    type(cued_kernel("slow"));
    look_at(scene_of({{"max-iter", "7777"}}));
    EXPECT_THAT(lab.state().result->problem, testing::StartsWith("on this view"));
    look_at(scene_of({{"max-iter", "50"}}));
    ASSERT_EQ(lab.state().result->grade, Grade::right);
    EXPECT_EQ(lab.state().picture->view.scene.max_iter, 50);
}

TEST_F(KernelLabTest, AWrongKernelsPictureHasItsMistakesMarked) {
    type(cued_kernel("spoil"));
    ASSERT_EQ(lab.state().result->grade, Grade::wrong);
    const auto row = [](std::size_t rows, Mark mark) {
        return std::string(rows * size.width, static_cast<char>(mark));
    };
    EXPECT_EQ(lab.state().picture->result.marks,
              row(1, Mark::wrong) + row(28, Mark::right) + row(1, Mark::unwritten));
    EXPECT_EQ(drawn().back(), Scene().max_iter);
}

TEST_F(KernelLabTest, ClosingSavesTheEditAndACopyNeverReplacesADraft) {
    lab.draft()->edit("unsaved");
    lab.close();
    lab.open_copy("a.cu", "another");
    EXPECT_EQ(read_text(drafts_folder() / "a.cu"), "unsaved");
    EXPECT_EQ(lab.draft()->name(), "a-2.cu");
}

}  // namespace
}  // namespace juliascope::test
