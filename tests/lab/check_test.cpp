// Grades, and what becomes of a kernel that hangs or crashes.
#include "tests/lab/lab_test.h"

namespace juliascope::test {
namespace {

TEST_F(Lab, ARightKernelIsTimedAndAWrongOneIsNot) {
    const Outcome right = check_on_stand_in(julia_kernel(), {"--json"});
    EXPECT_EQ(right.status, 0) << right.err;
    const nlohmann::json timed = nlohmann::json::parse(right.out)["cases"].back();
    EXPECT_EQ(timed["precision"], "double");
    EXPECT_EQ(timed["median_ms"], 0.5);
    EXPECT_EQ(timed["registers"], 24);
    EXPECT_EQ(timed["naive_ms"], 1);

    const Outcome wrong = check_on_stand_in(cued_kernel("spoil"), {"--json"});
    EXPECT_EQ(wrong.status, 1);
    const nlohmann::json result = nlohmann::json::parse(wrong.out);
    EXPECT_EQ(result["grade"], "wrong");
    for (const nlohmann::json& one : result["cases"]) {
        EXPECT_EQ(one["wrong"], one["width"]);
        EXPECT_EQ(one["never_written"], one["width"]);
        EXPECT_FALSE(one.contains("median_ms"));
    }
}

TEST_F(Lab, WithNoGpuAKernelIsSimulatedAndSaysSoAndHasNoTime) {
    std::string source = read_text(source_file("course/solutions/10_sanitizer.cu"));
    source.insert(source.find("    edges[i] ="),
                  R"(if (i == 7) printf("%03u %-*s|%.1f %lld%%\n", i, 3, "a", 0.25f, -1LL);)");
    write_text(folder / "a.cu", source);
    const Outcome outcome = run_without_gpu({"lab", "check", "a.cu", "--json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("there is no GPU, so the kernel is simulated"));
    const nlohmann::json result = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(result["simulated"], true);
    EXPECT_THAT(result["printed"].get<std::string>(), testing::StartsWith("007 a  |0.2 -1%\n"));
    EXPECT_GT(result["cases"].back()["lane_use"], 0.9);
    EXPECT_THAT(outcome.out, testing::Not(testing::ContainsRegex("_ms|occupancy")));
    expect_failure(run({"lab", "check", "a.cu", "--simulate", "--device", "0"}), 2, "--device");
}

TEST_F(Lab, SimulatedTilesKeepMoreLanesAtWorkThanRows) {
    if (is_sanitized) GTEST_SKIP() << "the simulator is too slow in this build";
    const auto lane_use = [&](const char* file) {
        const Outcome outcome = check(read_text(source_file(file)), {"--simulate", "--json"});
        return nlohmann::json::parse(outcome.out)["cases"].back()["lane_use"].get<double>();
    };
    EXPECT_GT(lane_use("course/solutions/06_warp_tiles.cu"),
              1.1 * lane_use("course/06_warp_tiles.cu"));
}

TEST_F(Lab, ThePictureIsOfTheFirstWrongCase) {
    check_on_stand_in(cued_kernel("spoil"), {"--picture", "a.png"});
    const Picture picture = read_png(folder / "a.png");
    ASSERT_EQ(picture.size, (Size{3 * 203, 3 * 117}));
    const auto is_pink = [&](int x, int y) {
        return picture.at(x, y)[0] > picture.at(x, y)[1] + 100;
    };
    EXPECT_TRUE(is_pink(0, 0) && is_pink(608, 2) && !is_pink(0, 3));
    EXPECT_EQ(picture.part({0, 348, {609, 3}}).colour_count(), 1);
    EXPECT_GT(picture.colour_count(), 30);
    expect_failure(check(julia_kernel(), {"--picture", "a.jpg"}), 2, ".png");
    expect_failure(check(julia_kernel(), {"--picture", "none/a.png"}), 2, "none");
}

TEST_F(Lab, AHangOrACrashIsAMessage) {
    for (const auto& [cue, message] :
         {std::pair{"hang", "Timed out: the kernel was stopped after 0.5 s."},
          {"fault", "Crashed: an illegal memory access."},
          {"abort", "Crashed: the process that ran it ended"}}) {
        const Outcome outcome = check_on_stand_in(cued_kernel(cue), {"--time-limit", "0.5"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.out, HasSubstr(message));
    }
}

TEST_F(Lab, OnAGpuTheUsualMistakesGetTheirHints) {
    if (!gpu_if_any()) GTEST_SKIP() << "no GPU";
    const std::string guard = "if (pixel >= view.width * view.height) return;";
    for (const auto& [source, words] : std::vector<std::pair<std::string, std::string>>{
             {julia_kernel(guard, ""), "writes outside its output"},
             {julia_kernel("blockIdx.x * blockDim.x + ", ""), "Does the index use blockIdx"},
             {julia_kernel(" + block - 1", ""), "Round its size up"},
             {julia_kernel("256", "2048"), "may have 1024 threads"},
             {julia_kernel("] = count", "] = count + 1"), "off by one"},
             {julia_kernel("count < view", "count <= view"), "last to the limit"},
             {julia_kernel("const Real x", "const float x"), "right in float, but not in double"},
             {julia_kernel("fma(z.x + z.x, z.y, view.c_im)", "2 * z.x * z.y + view.c_im"),
              "Round in the same places"},
             {julia_kernel(guard, guard + R"(if (pixel == 7) printf("at %u\n", pixel);)"),
              "The kernel printed:\nat 7\n"}}) {
        EXPECT_THAT(check(source, {"--time-limit", "600"}).out, HasSubstr(words));
    }
}

TEST_F(Lab, OnAGpuAnEndlessLoopOrAWildPointerIsAMessage) {
    const std::unique_ptr<Gpu> gpu = gpu_if_any();
    if (!gpu) GTEST_SKIP() << "no GPU";
    EXPECT_THAT(check(julia_kernel("count < view.max_iter && ", ""), {"--time-limit", "0.5"}).out,
                HasSubstr("Timed out: "));
    EXPECT_THAT(check(julia_kernel("counts[pixel]", wild_store)).out, HasSubstr("Crashed: "));
    const Job job = make_job({}, {20, 10}, Precision::float32, true);
    EXPECT_TRUE(same_results(render(*gpu, job), reference(job)));
}

}  // namespace
}  // namespace juliascope::test
