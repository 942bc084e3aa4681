// What else release 2 offered: students' kernels, the lab's result, recordings, the files that the
// window keeps, exit statuses, and the build.
#include "app/bench/recording.h"
#include "app/bench/report.h"
#include "app/lab/result_text.h"
#include "app/state/preferences.h"
#include "app/state/store.h"
#include "render/formats/open.h"
#include "tests/release/released.h"
#include "tests/support/kernels.h"

namespace juliascope::test {
namespace {

class Release2 : public Command {};

TEST_F(Release2, AStudentsKernelsAreRightOnAGpuOrSimulated) {
    if (is_sanitized) GTEST_SKIP() << "the simulator is too slow in this build";
    if (!has_nvrtc()) GTEST_SKIP() << "no NVRTC";
    for (const std::string name : {"plain.cu", "short_steps.cu", "shuffles.cu"}) {
        const Outcome outcome = run(
            {"lab", "check", "--json", "--time-limit", "600", released_file(2, "kernel/" + name)});
        EXPECT_EQ(nlohmann::json::parse(outcome.out)["grade"], "right") << name;
    }
}

TEST_F(Release2, TheLabsResultHasItsFields) {
    if (!has_nvrtc()) GTEST_SKIP() << "no NVRTC";
    const nlohmann::json result =
        nlohmann::json::parse(Process({built_file("juliascope_failing_gpu"), "lab", "check",
                                       "--json", released_file(2, "kernel/plain.cu")})
                                  .wait()
                                  .out);
    const nlohmann::json fields = released(2, "lab");
    EXPECT_THAT(keys_of(result), testing::IsSupersetOf(fields["keys"].get<Words>()));
    EXPECT_THAT(keys_of(result.at("cases").back()),
                testing::IsSupersetOf(fields["case"].get<Words>()));
}

// Its kernel uses every name in lab.cuh.
TEST_F(Release2, AResultThatWasHandedInIsCheckedAgain) {
    if (!has_nvrtc()) GTEST_SKIP() << "no NVRTC";
    EXPECT_THAT(succeed({"lab", "ptx", "--arch", "sm_80", "--precision", "double",
                         released_file(2, "handed-in.json")})
                    .out,
                HasSubstr("fma.rn.f64"));
}

TEST_F(Release2, TheLabHasItsExercisesGradesAndRarerFields) {
    const nlohmann::json exercises = in_manual_2("exercises");
    for (const auto& item : exercises.items()) {
        const Exercise& exercise = exercise_of("// exercise: " + item.key() + "\n");
        EXPECT_EQ(std::string(exercise.kernel) + "(" + std::string(exercise.parameters) + ")",
                  item.value().get<std::string>());
    }
    EXPECT_THAT(Words(grade_names.begin(), grade_names.end()),
                testing::IsSupersetOf(in_manual_2("grades").get<Words>()));

    LabReport report;
    report.compilation.diagnostics.emplace_back();
    CaseResult& timed = report.result.cases.emplace_back();
    timed.is_measured = true;
    timed.time.runs = 1;
    timed.lane_use = 1;
    const nlohmann::json printed = nlohmann::json::parse(as_json(report));
    EXPECT_THAT(keys_of(printed.at("diagnostics").at(0)),
                testing::IsSupersetOf(in_manual_2("diagnostic").get<Words>()));
    EXPECT_TRUE(printed.at("cases").at(0).contains("lane_use"));
}

// The scenes are those of its pictures, whose look another test holds.
TEST_F(Release2, WhatItsWindowKeptOpensWhole) {
    std::filesystem::copy(released_file(2, "home"), folder.path(),
                          std::filesystem::copy_options::recursive);
    use_as_home(folder);
    const auto scene_in = [](const std::string& picture) {
        return open_scene(released_file(2, "pictures/" + picture)).scene;
    };
    Store store([](const std::string& complaint) { ADD_FAILURE() << complaint; });
    EXPECT_EQ(store.load_last_view(), scene_in("brooch.png"));
    store.refresh_bookmarks();
    ASSERT_EQ(store.bookmarks().size(), 2);
    EXPECT_EQ(store.bookmarks()[0].document.name, "Petals, \"é\"");
    EXPECT_EQ(store.bookmarks()[0].document.scene, scene_in("petals.png"));
    EXPECT_EQ(store.bookmarks()[1].document.scene, scene_in("newton.png"));

    store.refresh(Library::palettes);
    const Bookmark* saved = store.named(Library::palettes, "Dusk");
    ASSERT_NE(saved, nullptr);
    EXPECT_EQ(
        saved->document.scene.colouring.base().palette.stops,
        scene_of({{"palette", "#102030,0.3:#ff8800,0.8:#ffffff"}}).colouring.base().palette.stops);

    const Preferences preferences = load_preferences();
    EXPECT_EQ(preferences.window_size, (Size{900, 650}));
    EXPECT_TRUE(preferences.baseline_paused && preferences.timings_folded &&
                preferences.side_by_side);
}

// The operand is refused only after every flag's value has been read and accepted.
TEST_F(Release2, TheValuesInItsManualAreTaken) {
    const nlohmann::json commands = in_manual_2("names");
    for (const auto& command : commands.items()) {
        Words arguments{command.key()};
        for (const auto& flag : command.value().items()) {
            for (const std::string& value : flag.value().get<Words>())
                arguments = arguments + Words{flag.key(), value};
            EXPECT_THAT(run({command.key(), flag.key(), "unheard-of", "operand"}).err,
                        testing::StartsWith("juliascope: " + flag.key()));
        }
        expect_failure(run(arguments + Words{"operand"}), 2, "'operand' belongs to no option");
    }
}

TEST_F(Release2, FindAndTheLabKeepTheirOutputAndExitStatuses) {
    EXPECT_EQ(succeed({"find", "--near", "-0.12,0.75"}).out,
              "-0.12256116687665361998,0.74486176661974423659\n");
    EXPECT_EQ(succeed({"find", "--angle", "golden", "--digits", "4"}).out, "-0.3905,-0.5868\n");
    EXPECT_EQ(run({"find", "--near", "i", "--preperiod", "1"}).status, 1);
    EXPECT_EQ(run({"find"}).status, 2);
    EXPECT_EQ(run({"lab", "start", "course"}).status, 0);
    EXPECT_EQ(run({"lab", "check", "missing.cu"}).status, 2);
    if (!has_nvrtc()) return;
    write_text(folder / "a.cu", "nonsense");
    EXPECT_EQ(run_without_gpu({"lab", "check", "a.cu"}).status, 2);
    EXPECT_EQ(run_without_gpu({"lab", "check", "course/01_indices.cu"}).status, 1);
}

TEST_F(Release2, TheBuildHasItsPresetsOptionsAndScripts) {
    const nlohmann::json presets =
        nlohmann::json::parse(read_text(source_file("CMakePresets.json")));
    const nlohmann::json cmake = in_manual_2("cmake");
    for (const char* kind : {"configurePresets", "buildPresets", "testPresets", "packagePresets"}) {
        Words names;
        for (const nlohmann::json& preset : presets.at(kind)) names.push_back(preset.at("name"));
        EXPECT_THAT(names, testing::IsSupersetOf(cmake.at(kind).get<Words>())) << kind;
    }
    for (const std::string& option : cmake.at("options").get<Words>())
        EXPECT_THAT(read_text(source_file("CMakeLists.txt")), HasSubstr("(" + option + " "));
    for (const std::string& script : in_manual_2("scripts").get<Words>())
        EXPECT_TRUE(std::filesystem::is_regular_file(source_file("scripts/" + script))) << script;
}

TEST_F(Release2, BenchHasItsFieldsAndItsRecordingOpens) {
    const nlohmann::json fields = released(2, "bench");
    EXPECT_THAT(keys_of(nlohmann::json::parse(as_json(BenchReport()))),
                testing::IsSupersetOf(fields["keys"].get<Words>()));
    EXPECT_THAT(split(trimmed(as_csv({})), ','), testing::IsSupersetOf(fields["row"].get<Words>()));
    EXPECT_EQ(open_recording(released_file(2, "bench.json")).rows.size(), 2);
}

}  // namespace
}  // namespace juliascope::test
