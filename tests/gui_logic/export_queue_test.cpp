// The window's queue of exports.
#include "app/gui/export/export_queue.h"

#include <gmock/gmock.h>

#include <future>

#include "tests/support/files.h"
#include "tests/support/films.h"
#include "tests/support/picture.h"
#include "tests/support/process.h"

namespace juliascope::test {
namespace {

class ExportQueueTest : public testing::Test {
protected:
    using State = ExportQueue::State;

    // The first export holds the others up until finish().
    ExportQueueTest() {
        settings.backend = BackendChoice::cpu;
        queue.add(folder / "first.png", {8, 8}, settings,
                  [released = release.get_future().share()](ExportPool& /*pool*/) {
                      released.wait();
                      return ExportQueue::Written{};
                  });
    }

    int add(const std::string& name, int width = 8, IfExists if_exists = IfExists::refuse) {
        return queue.add(ExportRequest{}, {width, 8}, folder / name, if_exists, settings);
    }

    void finish() {
        release.set_value();
        ASSERT_TRUE(queue.wait(60'000));
    }

    static std::vector<State> states(const std::vector<ExportQueue::Status>& list) {
        std::vector<State> all;
        all.reserve(list.size());
        for (const ExportQueue::Status& status : list) all.push_back(status.state);
        return all;
    }

    Folder folder;
    ComputeSettings settings;
    ExportQueue queue{[] {}};
    std::promise<void> release;  // It goes before the queue, so a failed test cannot hang.
};

TEST_F(ExportQueueTest, ACancelOrAFailureLeavesTheOthersAloneAndEachEndingIsReportedOnce) {
    const int doomed = add("cancelled.png");
    const int failing = add("missing/failed.png");
    add("last.png");
    ASSERT_TRUE(eventually([&] { return queue.list().front().state == State::running; }));
    queue.cancel(doomed);
    queue.dismiss(failing);  // It has not ended, so it stays.
    EXPECT_EQ(states(queue.list()),
              (std::vector{State::running, State::cancelled, State::waiting, State::waiting}));
    EXPECT_EQ(queue.unfinished(), 3);
    finish();
    EXPECT_EQ(folder.names(), Words{"last.png"});
    EXPECT_EQ(states(queue.take_endings()),
              (std::vector{State::cancelled, State::saved, State::failed, State::saved}));
    EXPECT_TRUE(queue.take_endings().empty());

    add("later.png");
    ASSERT_EQ(queue.list().size(), 2);
    EXPECT_THAT(queue.list().front().message, testing::HasSubstr("Not saved ('failed.png')"));
    queue.dismiss(failing);
    EXPECT_EQ(queue.list().size(), 1);
}

TEST_F(ExportQueueTest, ANameInTheQueueIsTakenHoweverItIsSpelt) {
    write_text(folder / "a-2.png", "old");
    const int id = add("a.png");
    add("a-3.png");
    EXPECT_TRUE(queue.will_write(folder / "./a.png"));
    EXPECT_EQ(queue.free_name(folder / "a.png", false), folder / "a-4.png");
    queue.cancel(id);
    EXPECT_EQ(queue.free_name(folder / "a.png", false), folder / "a.png");

    queue.add({cycle_of(Scene(), 2, {8, 8}), folder / "film/%d.png"}, settings);
    EXPECT_EQ(queue.free_name(folder / "film/%d.png", true), folder / "film-2/%d.png");
}

// Its workers share the plates, so ThreadSanitizer should see it.
TEST_F(ExportQueueTest, AZoomFromAStripIsTheSameOnAnyNumberOfThreads) {
    Scene scene;
    scene.fix_limit_at_any_depth(30);
    for (const int threads : {1, 5}) {
        settings.threads = threads;
        queue.add({.film = zoom_of(scene, "12", 40, {8, 6}),
                   .output = folder / (std::to_string(threads) + "/%d.ppm"),
                   .from_strip = true},
                  settings);
    }
    finish();
    for (int frame = 0; frame < 40; ++frame) {
        const std::string name = std::to_string(frame) + ".ppm";
        const std::string alone = read_text(folder / ("1/" + name));
        EXPECT_TRUE(!alone.empty() && alone == read_text(folder / ("5/" + name))) << frame;
    }
}

TEST_F(ExportQueueTest, ASecondExportToOneNameReplacesTheFirstOnlyIfItMay) {
    add("kept.png", 8);
    add("kept.png", 16);
    add("replaced.png", 8);
    add("replaced.png", 16, IfExists::replace);
    finish();
    EXPECT_EQ(queue.list().at(2).state, State::failed);
    EXPECT_EQ(read_png(folder / "kept.png").size.width, 8);
    EXPECT_EQ(read_png(folder / "replaced.png").size.width, 16);
}

}  // namespace
}  // namespace juliascope::test
