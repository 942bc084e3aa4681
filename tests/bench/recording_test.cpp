// Reading `bench --json` back.
#include "app/bench/recording.h"

#include <nlohmann/json.hpp>

#include "app/gui/charts/sources.h"
#include "render/base/error.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

TEST_F(Command, ARunOfBenchOpensWithItsTimesEvenAsPowerShellSavesIt) {
    const std::string text =
        succeed({"bench", "--json", "--quick", "--backends", "cpu", "--size", "64x48"}).out;
    std::string wide = "\xff\xfe";
    for (const char c : text) wide += c == '\n' ? std::string("\r\0\n\0", 4) : std::string{c, 0};
    write_text(folder / "run.json", wide);
    const Recording recording = open_recording(folder / "run.json");
    const nlohmann::json results = nlohmann::json::parse(text)["results"];
    ASSERT_EQ(recording.rows.size(), results.size());
    EXPECT_EQ(recording.rows.back().time.median_ms, results.back()["median_ms"]);
    EXPECT_EQ(recording.rows.back().size, (Size{64, 48}));
    EXPECT_EQ(recording.label(), "Recorded: " + recording.cpu + " (run.json)");
    write_text(folder / "run.json.txt", wide);
    EXPECT_TRUE(is_recording(folder / "run.json.txt"));
    expect_failure(run({"render", "--scene", "run.json", "-o", "a.png"}), 2, "holds no scene");
}

TEST(Recording, TheShippedOneIsOfAnH100AndFillsEveryLesson) {
    const Recording recording = shipped_recording();
    EXPECT_THAT(recording.label(), testing::StartsWith("Recorded: NVIDIA H100"));
    EXPECT_EQ(recorded_part(recording, Part::sweep).size(), 33);
    EXPECT_EQ(recorded_part(recording, Part::costs).size(), 6);
    EXPECT_EQ(recorded_part(recording, Part::streams).size(), 7);
    for (const bool shortcuts : {false, true}) {
        const std::vector<Measurement> race = recorded_race(recording, "spiral", shortcuts);
        ASSERT_EQ(race.size(), 2 * 9);
        EXPECT_EQ(race.back().label, "tuned");
        EXPECT_EQ(race.back().settings.shortcuts, shortcuts);
        EXPECT_EQ(double_over_float(race), race[17].time.median_ms / race[8].time.median_ms);
    }
}

TEST(Recording, IsKnownByItsContentWhateverItIsCalled) {
    const Folder folder;
    for (const auto& [text, is_one] : {std::pair{"\n{\n  \"machine\": {", true},
                                       {"juliascope: timed only the CPU\n{", true},
                                       {"span = 1", false},
                                       {"Name { type=julia }", false}}) {
        write_text(folder / "run.txt", text);
        EXPECT_EQ(is_recording(folder / "run.txt"), is_one) << text;
    }
    EXPECT_FALSE(is_recording(folder / "missing.txt"));
}

TEST(Recording, WhatIsNotOneIsRefusedWithItsCause) {
    const std::string seed = read_text(sample("seeds/bench")).substr(1);
    const auto with = [&](const char* key, const nlohmann::json& value) {
        nlohmann::json report = nlohmann::json::parse(seed);
        report["results"][1][key] = value;
        return report.dump();
    };
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"part,cost\nrace,", "not JSON"},
             {seed.substr(0, 200), "not JSON"},
             {"juliascope: timed only the CPU\n" + seed, "standard error"},
             {"[1]", "not what `juliascope bench --json` writes"},
             {R"({"machine": {"cpu": "a"}, "results": []})", "no race"},
             {with("median_ms", 0), R"(row 2 of "results", "median_ms")"},
             {with("width", "wide"), R"("width" must be a number)"},
             {with("precision", "half"), "one of auto, float"}}) {
        const auto read = [json = text] { read_recording(json); };
        EXPECT_THAT(read, testing::ThrowsMessage<InputError>(HasSubstr(cause)));
    }
}

}  // namespace
}  // namespace juliascope::test
