// What release 1 offered must keep working. tests/samples/release-1 was made by that release, and
// must never be changed.
#include <nlohmann/json.hpp>

#include "app/bench/report.h"
#include "render/base/text.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::IsSupersetOf;

json released(const char* part) {
    return json::parse(read_text(sample("release-1/interface.json"))).at(part);
}

Words keys_of(const json& object) {
    Words keys;
    for (const auto& item : object.items()) keys.push_back(item.key());
    return keys;
}

class Release1 : public Command {};

TEST_F(Release1, ItsPicturesReopenToTheSameCountsAndColours) {
    int pictures = 0;
    for (const auto& file : fs::directory_iterator(sample("release-1/pictures"))) {
        if (file.path().extension() != ".png") continue;
        SCOPED_TRACE(file.path().stem());
        EXPECT_THAT(succeed({"render", "--scene", file.path(), "-o", "a.png"}).err,
                    testing::MatchesRegex("(juliascope: used the CPU[^\n]*\n)?"));
        succeed({"render", "--scene", file.path(), "-o", "a.npy"});
        EXPECT_LE(largest_difference(read_png(folder / "a.png"), read_png(file)), 2);
        EXPECT_EQ(read_npy(folder / "a.npy", {32, 24}),
                  read_npy(fs::path(file).replace_extension(".npy"), {32, 24}));
        ++pictures;
    }
    EXPECT_EQ(pictures, 16);
}

TEST_F(Release1, EachCommandHasItsFlags) {
    const json commands = released("flags");
    for (const auto& command : commands.items()) {
        std::string help = succeed(words_of(command.key() + " --help")).out;
        std::ranges::replace(help, ',', ' ');
        EXPECT_THAT(words_of(help, 10'000), IsSupersetOf(command.value().get<Words>()))
            << command.key();
    }
}

// The operand is refused only after every flag's value has been read and accepted.
TEST_F(Release1, EachFlagTakesItsNames) {
    const json commands = released("names");
    for (const auto& command : commands.items()) {
        Words arguments{command.key()};
        for (const auto& flag : command.value().items()) {
            for (const std::string& name : flag.value().get<Words>())
                arguments = arguments + Words{flag.key(), name};
            expect_failure(run({command.key(), flag.key(), "unheard-of", "operand"}), 2,
                           "'unheard-of'");
        }
        expect_failure(run(arguments + Words{"operand"}), 2, "'operand' belongs to no option");
    }
}

// No one run fills in every field, and some need a GPU.
TEST_F(Release1, BenchHasItsFields) {
    BenchReport report;
    report.machine.gpu.emplace();
    Measurement& row = report.rows.emplace_back();
    row.cost = "literal";
    row.speedup = row.peak_fraction = row.scene_to_counts_ms = row.occupancy = row.lane_use =
        row.differs_from_exact = row.differs_from_double = 1;

    const json fields = released("bench");
    const json printed = json::parse(as_json(report));
    const Words of_row = fields["row"].get<Words>();
    const Words of_machine = fields["machine"].get<Words>() + fields["gpu"].get<Words>();
    EXPECT_THAT(keys_of(printed), IsSupersetOf(fields["keys"].get<Words>()));
    EXPECT_THAT(keys_of(printed.at("results").at(0)), IsSupersetOf(of_row));
    EXPECT_THAT(keys_of(printed.at("machine")), IsSupersetOf(of_machine));
    EXPECT_THAT(split(split(as_csv(report), '\n').front(), ','), IsSupersetOf(of_row + of_machine));
}

TEST_F(Release1, ItsExitStatusesStay) {
    EXPECT_EQ(run({"render", "--size", "8x8", "-o", "a.png"}).status, 0);
    EXPECT_EQ(run_without_gpu({"render", "--backend", "cuda", "-o", "a.png"}).status, 1);
    EXPECT_EQ(run({"render", "--span", "0", "-o", "a.png"}).status, 2);
}

TEST_F(Release1, TheBuildHasItsPresetsOptionsAndFolders) {
    const json presets = json::parse(read_text(source_file("CMakePresets.json")));
    for (const char* kind : {"configurePresets", "buildPresets"}) {
        Words names;
        for (const json& preset : presets.at(kind)) names.push_back(preset.at("name"));
        EXPECT_THAT(names, IsSupersetOf(released("cmake")["presets"].get<Words>()));
    }
    for (const std::string& option : released("cmake")["options"].get<Words>())
        EXPECT_THAT(read_text(source_file("CMakeLists.txt")), HasSubstr("(" + option + " "));
    for (const std::string& name : released("folders").get<Words>())
        EXPECT_TRUE(fs::is_directory(source_file(name))) << name;
}

// A table with the student's rows lies first on the include path, as if they had been appended.
TEST_F(Release1, AStudentsKernelsAndTheirRowsCompile) {
    const std::string nvcc = JULIASCOPE_NVCC;
    if (nvcc.empty()) GTEST_SKIP() << "this build has no CUDA";
    write_text(folder / "cuda/kernels/table.inc",
               read_text(source_file("cuda/kernels/table.inc")) +
                   read_text(sample("release-1/kernel/rows.inc")));
    const auto expect_compiled = [&](const Words& compiler, const fs::path& file,
                                     const char* text) {
        const Outcome outcome = Process(compiler + Words{"-I", folder.path(), "-I", source_file(""),
                                                         "-c", file, "-o", "a.o"},
                                        folder.path())
                                    .wait();
        ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
        EXPECT_NE(read_text(folder / "a.o").find(text), std::string::npos) << file;
    };
    const Words cuda{nvcc, "-std=c++17", "-ccbin", JULIASCOPE_CUDA_HOST};
    expect_compiled(cuda, sample("release-1/kernel/mine.cu"), "mine_kernel");
    expect_compiled(cuda, sample("release-1/kernel/mine_exact.cu"), "mine_exact_kernel");
    expect_compiled({JULIASCOPE_CXX, "-std=c++20", "-idirafter", JULIASCOPE_FMT_HEADERS},
                    source_file("cuda/launch/kernel_table.cpp"), "My exact kernel.");
}

}  // namespace
}  // namespace juliascope::test
