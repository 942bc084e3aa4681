// Recordings in the classroom, and slides.
#include <nlohmann/json.hpp>

#include "app/bench/recording.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

class LecturerTest : public WindowTest {
protected:
    void save_slide(const char* button, const std::string& name) {
        fake_program(home, "zenity", "echo " + name);
        click(button);
        ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / name); }));
    }
};

TEST_F(LecturerTest, WithNoGpuTheRecordingFillsEveryLessonAndSaysSo) {
    open({"--backend", "cpu", "--size", "1280x720"});
    click("Classroom");
    for (const auto& [lesson, row] : {std::pair{"Launch sweep", "Fastest: "},
                                      {"Three costs", "\nhost copy\n"},
                                      {"Streams and graphs", "\none graph\n"},
                                      {"The race", "\nshort-steps\n"}}) {
        click(lesson);
        EXPECT_TRUE(shows(row));
        EXPECT_THAT(texts(),
                    testing::ContainsRegex(
                        lesson + std::string("\n(This machine[^\n]*\n)?Recorded: NVIDIA H100")));
    }
    EXPECT_TRUE(shows("This machine: "));
    click("Float and double");
    EXPECT_TRUE(shows("× on spiral, at a stated 2:1. Recorded: NVIDIA H100"));
}

TEST_F(LecturerTest, RecordingsAreComparedAndTheChartGoesOnASlide) {
    nlohmann::json run = nlohmann::json::parse(read_text(source_file("assets/h100.json")));
    write_text(folder / "a.json", run.dump());
    run["machine"]["gpu"] = "Card <2> ##%s";
    run["results"].back()["scene"] = "##name";
    write_text(folder / "b.json", run.dump());
    open({"a.json", "b.json", "--size", "1280x720"});
    click("This machine");
    EXPECT_TRUE(shows("(a.json)\nRecorded: Card <2> ##%s (b.json)\nOn spiral"));
    click("in double");
    EXPECT_TRUE(shows("in double."));

    save_slide("Save as SVG…", "race.svg");
    EXPECT_THAT(read_text(folder / "race.svg"), testing::HasSubstr("Card &lt;2&gt; ##%s"));
    save_slide("Save as PNG…", "race.png");
    const Picture slide = read_png(folder / "race.png");
    EXPECT_EQ(slide.size, (Size{1920, 1080}));
    EXPECT_GT(slide.part({0, 0, {400, 130}}).colour_count(), 50);  // The title's smooth letters.

    // As a label, ImGui would show nothing of this name.
    click("Scene");
    click("Scene: ##name");
    EXPECT_TRUE(shows("On ##name"));
    const Rect box = place("Scene");
    const Rect letters{box.x + 10, box.y + 4, {40, box.size.height - 8}};
    EXPECT_GT(display.screenshot().part(letters).colour_count(), 10);

    write_text(folder / "c.json", "{}");
    fake_program(home, "zenity", "echo c.json");
    click("Open a recording…");
    EXPECT_TRUE(shows("Cannot open 'c.json'"));
}

TEST_F(LecturerTest, TheSplitsSlideHasEachPrecisionsOwnPicture) {
    const Words view{"--c",    "-0.8,0.156", "--center",   "-0.5275031186,0.0759121784",
                     "--span", "3e-6",       "--max-iter", "500"};
    open(view);
    click("Classroom");
    click("Float and double");
    save_slide("Save as PNG…", "split.png");
    const Picture slide = read_png(folder / "split.png");
    for (const auto& [precision, left] : {std::pair{"float", 0}, {"double", 980}}) {
        ASSERT_EQ(
            run_juliascope(Words{"render", "-o", "a.png", "--precision", precision} + view, home)
                .status,
            0);
        const Rect half{left, 200, {940, 700}};
        EXPECT_EQ(largest_difference(slide.part(half), read_png(home / "a.png").part(half)), 0)
            << precision;
    }
    click("Divergence");
    save_slide("Save as PNG…", "lanes.png");
    EXPECT_GT(largest_difference(read_png(folder / "lanes.png"), slide), 100);
}

TEST_F(LecturerTest, StreamsAndGraphsAreMeasuredOnAGpu) {
    if (!gpu_if_any()) GTEST_SKIP() << "no GPU";
    open({"--size", "1280x720"});
    click("Classroom");
    click("Streams and graphs");
    EXPECT_TRUE(shows("Streams and graphs\nThis machine: "));
    EXPECT_TRUE(shows("\nseparate launches\n"));
}

}  // namespace
}  // namespace juliascope::test
