// What `bench` reports. No test here depends on how fast anything is.
#include <nlohmann/json.hpp>
#include <numeric>

#include "app/bench/queueing_costs.h"
#include "app/bench/trial.h"
#include "cuda/launch/kernel_table.h"
#include "render/numbers/typed_values.h"
#include "tests/cli/command_test.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/fake_probes.h"

namespace juliascope::test {
namespace {

using nlohmann::json;

Words small_bench() {
    return {"bench", "--quick", "--scenes", "lab", "--size", "96x64"};
}

TEST_F(Command, BenchJsonHasThePromisedFields) {
    const json report = json::parse(succeed(small_bench() + Words{"--json"}).out);
    EXPECT_TRUE(report["machine"]["cpu"].is_string());
    EXPECT_GE(report["results"].size(), 6);
    for (const json& row : report["results"]) {
        const auto precision =
            parse_enum<Precision>(row["precision"].get<std::string>(), precision_names);
        const auto counts = reference_counts(bench_scene("lab").scene, {96, 64}, precision);
        if (!row.contains("differs_from_exact")) {
            EXPECT_EQ(row["iterations"],
                      std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
        }
        EXPECT_EQ(row["scene"], "lab");
        EXPECT_TRUE(row["kernel"].is_string());
        EXPECT_GT(row["median_ms"], 0);
        EXPECT_EQ(row.contains("peak_fraction"),
                  row["backend"] == "cuda" && !row["shortcuts"].get<bool>());
    }
}

TEST_F(Command, BenchListsNarrowTheCsv) {
    const Words lines =
        split(succeed(small_bench() + Words{"--csv", "--backends", "reference"}).out, '\n');
    ASSERT_EQ(lines.size(), 4);
    EXPECT_THAT(lines[0], testing::StartsWith("part,cost,label,scene,"));
    EXPECT_THAT(lines[1], HasSubstr("\"plain loop, 1 thread\",lab,96,64,256,float,reference"));
    EXPECT_THAT(lines[2], HasSubstr("double,reference"));
}

TEST_F(Command, BenchTimesTheDeepScenesInBothDeepPrecisions) {
    const json rows = json::parse(
        succeed({"bench", "--quick", "--scenes", "deep-100,deep-1000", "--size", "32x24", "--json"})
            .out)["results"];
    EXPECT_EQ(rows.front()["scene"], "deep-100");
    EXPECT_EQ(rows.back()["scene"], "deep-1000");
    EXPECT_EQ(rows.front()["precision"], "deep-float");
    EXPECT_EQ(rows.back()["precision"], "deep");
    EXPECT_THAT(rows.front()["differs_from_double"].get<double>(),
                testing::AllOf(testing::Gt(0), testing::Lt(0.1)));
    EXPECT_GT(rows.back()["iterations"], 32 * 24 * 3360);
    for (const json& row : rows) {
        EXPECT_EQ(row["kernel"], row["precision"]);
        EXPECT_EQ(row.contains("differs_from_double"), row["precision"] == "deep-float");
        EXPECT_EQ(row.value("differs_from_double", json()).is_number(),
                  row["precision"] == "deep-float");
        EXPECT_EQ(row.contains("scene_to_counts_ms"), row["backend"] == "cuda");
    }
}

TEST_F(Command, BenchSplitsWholeExportsIntoTheirStages) {
    const json report = json::parse(
        succeed({"bench", "--quick", "--parts", "export", "--size", "96x64", "--json"}).out);
    EXPECT_EQ(report["results"].size(), 0);
    std::map<std::string, json> on_cpu;
    for (const json& row : report["exports"]) {
        if (!row.contains("frames")) continue;  // The window's rows.
        for (const char* stage : {"iterating_ms", "colouring_ms", "writing_ms"})
            EXPECT_GT(row.at(stage), 0) << stage;
        EXPECT_EQ(row.at("copying_ms") > 0, row["backend"] == "cuda");
        if (row["backend"] == "cpu") on_cpu[row["label"]] = row;
    }
    EXPECT_EQ(on_cpu.size(), 5);
    EXPECT_GT(on_cpu["PNG"]["encoding_ms"], 0);
    EXPECT_GT(on_cpu["lit film"]["frames"], 1);
    EXPECT_EQ(on_cpu["deep zoom"]["precision"], "deep");
}

TEST_F(Command, BenchTimesAFullStackBesidePlainCounts) {
    const json rows =
        json::parse(succeed({"bench", "--json", "--parts", "stack", "--scenes", "rabbit", "--size",
                             "48x48", "--backends", "cpu", "--precision", "float"})
                        .out)
            .at("stack");
    ASSERT_EQ(rows.size(), 12);
    EXPECT_EQ(rows[7]["label"], "four layers, painted");
    EXPECT_EQ(rows[1]["label"], "full stack");
    EXPECT_EQ(rows[3]["label"], "full stack, painted");
}

TEST_F(Command, BenchWithNoGpuSaysSoAndTimesTheCpu) {
    const Outcome outcome = run_without_gpu(small_bench());
    EXPECT_THAT(outcome.err, HasSubstr("timed only the CPU"));
    EXPECT_THAT(outcome.out, HasSubstr("SIMD, 1 thread"));
    expect_failure(run_without_gpu(small_bench() + Words{"--backends", "cuda"}), 1, "cuda");
    expect_failure(run({"bench", "--scenes", "lab,nope"}), 2, "'nope'");
}

TEST_F(Command, BenchOnAGpuRacesEveryKernelAndSweeps) {
    if (!gpu_if_any()) GTEST_SKIP() << "no GPU";
    const json report =
        json::parse(succeed(small_bench() + Words{"--json", "--backends", "cuda", "--shortcuts",
                                                  "off", "--parts", "race,sweep,costs,streams"})
                        .out);
    EXPECT_EQ(report["results"].size(), 2 * kernel_names().size());
    EXPECT_EQ(report["sweep"].size(), 33);
    EXPECT_EQ(report["costs"][1]["label"], "stray double literal");
    EXPECT_EQ(report["costs"][3]["label"], "managed memory");
    EXPECT_EQ(report["streams"][1]["label"], "1 stream");
    EXPECT_EQ(report["streams"][4]["label"], "one graph");
}

// A GPU whose uncut launches get one count wrong.
class FaultyProbes final : public FakeProbes {
    void count(const Job& job, const Surface& result) override {
        FakeProbes::count(job, result);
        ++result.pixels().counts[13];
    }
};

TEST(Trial, AWrongCountStopsAnExactKernelAndIsReportedForAStudents) {
    FakeGpu gpu;
    FaultyProbes probes;
    const Trial trial({"test", {}, {10, 10}}, Precision::float32, {&gpu, &probes, {}, 10, nullptr});
    std::array<ComputeSettings, 1> entry;
    entry[0].backend = BackendChoice::cuda;
    EXPECT_THAT([&] { return trial.run(entry); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("at pixel 3,1")));
    entry[0].launch.kernel = "textbook";
    EXPECT_EQ(trial.run(entry).front().differs_from_exact, 0.01);
}

TEST(Trial, AWrongCountStopsTheStreamsToo) {
    FakeGpu<CpuDevice> gpu;
    FaultyProbes probes;
    EXPECT_THAT(
        [&] {
            return queueing_costs({&gpu, &probes, {}, 10, nullptr});
        },
        testing::ThrowsMessage<std::runtime_error>(HasSubstr("4 streams gave wrong counts")));
}

}  // namespace
}  // namespace juliascope::test
