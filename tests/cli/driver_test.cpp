// The program as it reaches the GPU on Windows: through the driver, with no runtime library.
#include "cuda/gpu.h"
#include "cuda/launch/kernel_table.h"
#include "tests/cli/command_test.h"
#include "tests/support/kernels.h"

namespace juliascope::test {
namespace {

class OnDriver : public Command {
protected:
    void SetUp() override {
        if (survey_gpus().toolkit.empty()) GTEST_SKIP() << "this build has no CUDA";
    }

    Outcome on_driver(const Words& arguments, const Words& environment = {}) {
        return Process(Words{built_file("juliascope_on_driver")} + arguments, folder.path(),
                       environment)
            .wait();
    }

    // The stand-in has the driver's own name, so preloading it hides a real one.
    const std::string stand_in = "LD_PRELOAD=" + built_file("stand_in/libcuda.so.1").string();
    const Words on_gpu{"render", "--backend", "cuda", "--size", "8x8", "-o", "a.png"};
};

TEST_F(OnDriver, DescribesTheGpuAndHandsOverItsKernels) {
    EXPECT_THAT(on_driver({"info"}, {stand_in}).out,
                HasSubstr("Stand-in GPU, sm_86, 6 multiprocessors, 1.0 GiB"));
    expect_failure(on_driver(on_gpu, {stand_in}), 1, "no code for this GPU, which is sm_86");
}

TEST_F(OnDriver, TellsAnOldDriverFromNone) {
    const Outcome too_old = on_driver(on_gpu, {stand_in, "DRIVER_VERSION=11080"});
    expect_failure(too_old, 1, "driver runs CUDA 11");
    EXPECT_THAT(too_old.err, testing::ContainsRegex("driver to version 5[28][05] or later.\n"));
    if (survey_gpus().driver.empty())
        expect_failure(on_driver(on_gpu), 1, "no NVIDIA driver is installed");
}

TEST_F(OnDriver, AKernelThatTheWatchdogStopsHasTimedOut) {
    if (!has_nvrtc()) GTEST_SKIP() << "no NVRTC";
    const Outcome outcome = on_driver({"lab", "check", source_file("course/01_indices.cu")},
                                      {stand_in, "DRIVER_TIMED_OUT=1"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("Timed out: the display's watchdog stopped the kernel."));
}

TEST_F(OnDriver, EveryKernelGivesTheReferencesFile) {
    if (survey_gpus().devices.empty()) GTEST_SKIP() << "no GPU";
    for (const char* precision : {"float", "double", "deep"}) {
        const Words view{"render",  "--preset",    "spiral", "--size",
                         "301x203", "--precision", precision};
        succeed(view + Words{"--backend", "reference", "-o", "truth.npy"});
        for (const std::string_view kernel : kernel_names()) {
            const Outcome outcome = on_driver(
                view + Words{"--backend", "cuda", "--kernel", std::string(kernel), "-o", "a.npy"});
            ASSERT_EQ(outcome.status, 0) << outcome.err;
            EXPECT_TRUE(read_text(folder / "a.npy") == read_text(folder / "truth.npy")) << kernel;
        }
    }
}

}  // namespace
}  // namespace juliascope::test
