// What else release 1 offered: the benchmark's fields, the build, and the recipe for a kernel.
#include "app/bench/report.h"
#include "tests/release/released.h"

namespace juliascope::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::IsSupersetOf;

class Release1 : public Command {};

// No one run fills in every field, and some need a GPU.
TEST_F(Release1, BenchHasItsFields) {
    BenchReport report;
    report.machine.gpu.emplace();
    Measurement& row = report.rows.emplace_back();
    row.cost = "literal";
    row.speedup = row.peak_fraction = row.scene_to_counts_ms = row.occupancy = row.lane_use =
        row.differs_from_exact = row.differs_from_double = 1;

    const json fields = released(1, "bench");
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
        EXPECT_THAT(names, IsSupersetOf(released(1, "cmake")["presets"].get<Words>()));
    }
    for (const std::string& option : released(1, "cmake")["options"].get<Words>())
        EXPECT_THAT(read_text(source_file("CMakeLists.txt")), HasSubstr("(" + option + " "));
    for (const std::string& name : released(1, "folders").get<Words>())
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
