// The course, and the copies of the ladder's kernels.
#include "app/lab/exercise.h"
#include "app/lab/lab_files.h"
#include "app/lab/ladder.h"
#include "cuda/launch/kernel_table.h"
#include "tests/lab/lab_test.h"

namespace juliascope::test {
namespace {

Words skeletons() {
    Words names;
    for (const auto& file : std::filesystem::directory_iterator(source_file("course"))) {
        if (file.path().extension() == ".cu") names.push_back(file.path().filename());
    }
    return names;
}

// Every file that should be right, by its path in the folder.
Words write_right_kernels(const Folder& folder) {
    write_course(folder.path(), true);
    Words names{"plain.cu"};
    write_text(folder / "plain.cu", julia_kernel());
    for (const std::string& name : skeletons()) names.push_back("solutions/" + name);
    for (const KernelInfo& kernel : all_kernels()) {
        if (!kernel.exact() || !can_copy(kernel)) continue;
        write_text(folder / names.emplace_back(kernel.file + ".cu"), rung_copy(kernel));
        write_headers_for(rung_copy(kernel), folder.path());
    }
    EXPECT_GE(names.size(), 20);
    return names;
}

TEST_F(Command, LabStartWritesTheCourseAndNeverOverwrites) {
    const std::filesystem::path course = folder / "my lab";
    succeed({"lab", "start", "my lab"});
    EXPECT_EQ(read_text(course / "03_julia.cu"), read_text(source_file("course/03_julia.cu")));
    EXPECT_FALSE(std::filesystem::exists(course / "solutions"));

    write_text(course / "03_julia.cu", "my work");
    std::filesystem::remove(course / "01_indices.cu");
    std::filesystem::remove(course / "02_vector_add.cu");
    std::filesystem::create_symlink(folder / "elsewhere", course / "02_vector_add.cu");
    const Outcome again = succeed({"lab", "start", "my lab", "--solutions"});
    EXPECT_EQ(read_text(course / "03_julia.cu"), "my work");
    EXPECT_FALSE(std::filesystem::exists(folder / "elsewhere"));
    EXPECT_THAT(again.out, HasSubstr("kept   03_julia.cu\n"));
    EXPECT_THAT(again.out, HasSubstr("wrote  01_indices.cu\n"));
    EXPECT_THAT(again.out, HasSubstr("'my lab/01_indices.cu'"));

    const std::string answers = read_text(course / "solutions/ANSWERS.md");
    for (const std::string& name : skeletons()) {
        EXPECT_THAT(answers, HasSubstr(name));
        EXPECT_THAT(read_text(course / "README.md"), HasSubstr(name));
        EXPECT_EQ(exercise_of(read_text(source_file("course/" + name))).name,
                  exercise_of(read_text(course / "solutions" / name)).name);
    }
    expect_failure(run({"lab", "start", "my lab/README.md"}), 2, "README.md");
}

TEST_F(Lab, SimulatedEverySolutionAndRungIsRightWithNoWarningAndNoFinding) {
    if (is_sanitized) GTEST_SKIP() << "the simulator is too slow in this build";
    for (const std::string& name : write_right_kernels(folder)) {
        const Outcome outcome = run({"lab", "check", "--simulate", name});
        EXPECT_EQ(outcome.status, 0) << name << outcome.out;
        EXPECT_EQ(outcome.err, "") << name;
        EXPECT_THAT(outcome.out, testing::Not(HasSubstr("The simulator found"))) << name;
    }
}

TEST_F(Lab, SimulatedEverySkeletonIsWrongWithNoWarning) {
    if (is_sanitized) GTEST_SKIP() << "the simulator is too slow in this build";
    write_course(folder.path(), false);
    for (const std::string& name : skeletons()) {
        const Outcome outcome = run({"lab", "check", "--simulate", name});
        EXPECT_EQ(outcome.status, 1) << name;
        EXPECT_EQ(outcome.err, "") << name;
        EXPECT_THAT(outcome.out, HasSubstr("\nWrong (simulated): ")) << name;
    }
}

TEST_F(Command, NvccTakesEveryKernelOfTheLabAsItLies) {
    const std::string nvcc = JULIASCOPE_NVCC;
    if (nvcc.empty()) GTEST_SKIP() << "this build has no CUDA";
    const Words names = write_right_kernels(folder) + skeletons();
    for (const std::string& name : names) {
        const std::string text = read_text(folder / name);
        // A template is checked only once it is used.
        if (exercise_of(text).draws())
            write_text(folder / name,
                       text + "void* used = reinterpret_cast<void*>(julia<float>);\n");
    }
    // CUDA 12's default is sm_52, which has no arithmetic in half precision.
    const Outcome outcome =
        Process(Words{nvcc, "-ccbin", JULIASCOPE_CUDA_HOST, "-arch=sm_75", "--ptx"} + names,
                folder.path())
            .wait();
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST_F(Lab, OnAGpuEverySkeletonIsWrongAndEverySolutionAndRungIsRight) {
    if (!gpu_if_any()) GTEST_SKIP() << "no GPU";
    for (const std::string& name : write_right_kernels(folder)) {
        const Outcome outcome = run({"lab", "check", "--time-limit", "600", name});
        EXPECT_EQ(outcome.status, 0) << name << outcome.out << outcome.err;
    }
    for (const std::string& name : skeletons()) {
        const Outcome outcome = run({"lab", "check", "--time-limit", "600", name});
        EXPECT_EQ(outcome.status, 1) << name;
        EXPECT_THAT(outcome.out, HasSubstr("\nWrong: ")) << name;
    }
}

TEST(Ladder, ARungsSourceHasEachOfItsPartsOnce) {
    const std::string source = rung_source(kernel_of({"tuned", {}, 0}));
    EXPECT_THAT(source, testing::StartsWith(read_text(source_file("cuda/kernels/tuned.cu"))));
    const std::string part = read_text(source_file("cuda/kernels/lanes.cuh"));
    EXPECT_THAT(source, HasSubstr(part));
    EXPECT_EQ(source.find(part), source.rfind(part));
}

}  // namespace
}  // namespace juliascope::test
