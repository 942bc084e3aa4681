// What else release 2 offered: students' kernels, the lab's result, and recordings.
#include "app/bench/recording.h"
#include "app/bench/report.h"
#include "tests/release/released.h"
#include "tests/support/kernels.h"

namespace juliascope::test {
namespace {

class Release2 : public Command {};

TEST_F(Release2, AStudentsKernelsCompileAndOnAGpuAreRight) {
    if (!has_nvrtc()) GTEST_SKIP() << "no NVRTC";
    for (const std::string name : {"plain.cu", "short_steps.cu", "shuffles.cu"}) {
        const Outcome outcome = run(
            {"lab", "check", "--json", "--time-limit", "600", released_file(2, "kernel/" + name)});
        EXPECT_EQ(nlohmann::json::parse(outcome.out)["grade"], gpu_if_any() ? "right" : "not run")
            << name;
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

TEST_F(Release2, BenchHasItsFieldsAndItsRecordingOpens) {
    const nlohmann::json fields = released(2, "bench");
    EXPECT_THAT(keys_of(nlohmann::json::parse(as_json({}))),
                testing::IsSupersetOf(fields["keys"].get<Words>()));
    EXPECT_THAT(split(trimmed(as_csv({})), ','), testing::IsSupersetOf(fields["row"].get<Words>()));
    EXPECT_EQ(open_recording(released_file(2, "bench.json")).rows.size(), 2);
}

}  // namespace
}  // namespace juliascope::test
