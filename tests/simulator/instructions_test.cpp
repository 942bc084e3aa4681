// The simulator's instructions, against what a real GPU makes of them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "app/lab/child.h"
#include "app/simulator/half.h"
#include "app/simulator/simulated_gpu.h"
#include "render/base/text.h"
#include "tests/support/kernels.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

// A line for each RESULT of the sample: the hash of its row.
std::string hashes_from(ModuleRunner& gpu, const GpuSurvey& survey) {
    const std::string source = read_text(sample("simulator/instructions.cu"));
    const Compilation compilation = compile_in_child(
        built_file("juliascope"), compile_order("instructions.cu", source, survey, 0), nullptr);
    if (compilation.binaries.empty()) return compilation.diagnostics.at(0).message;

    unsigned n = 512;
    Words32 inputs{0,          1,          0xffffffff, 0x7fffffff, 0x80000001,
                   0x7f800000, 0xff807c00, 0x7fc0fc00, 0x8000};
    std::mt19937 engine(n);
    while (inputs.size() < n) inputs.push_back(static_cast<std::uint32_t>(engine()));
    const auto rows = static_cast<std::size_t>(std::ranges::count_if(
        lines_of(source), [](std::string_view line) { return line.starts_with("    RESULT("); }));
    Words32 outputs(rows * n);
    const std::shared_ptr<void> in = gpu.upload(inputs);
    const std::shared_ptr<void> out = gpu.upload(outputs);
    std::array addresses{in.get(), out.get()};
    const Binary& binary = compilation.binaries.front();
    gpu.run(gpu.load(gpu.is_simulated() ? binary.whole_ptx : binary.cubin, binary.symbol),
            {{n / 128, 1, 1}, {128, 1, 1}, 128},
            {static_cast<void*>(addresses.data()), &n, static_cast<void*>(&addresses[1])});
    gpu.download(out.get(), outputs);

    std::string text;
    for (std::size_t row = 0; row < rows; ++row) {
        std::uint64_t hash = 0;
        for (std::size_t i = 0; i < n; ++i) hash = (hash ^ outputs[row * n + i]) * 0x100000001b3;
        text += fmt::format("{} {:016x}\n", row + 1, hash);
    }
    return text;
}

TEST(SimulatedInstructions, GiveTheBitsThatAGpuGave) {
    if (!has_nvrtc()) GTEST_SKIP() << "no NVRTC";
    simulator::SimulatedGpu gpu("instructions.cu", 5);
    EXPECT_EQ(hashes_from(gpu, {}), read_text(sample("simulator/instructions.txt")));
    EXPECT_THAT(gpu.findings(), testing::IsEmpty()) << gpu.findings().at(0).message;
}

// After a change to the sample, this prints the lines for instructions.txt.
TEST(SimulatedInstructions, OnAGpuTheKeptBitsAreStillRight) {
    if (!has_nvrtc() || !gpu_if_any()) GTEST_SKIP() << "no GPU";
    const std::string hashes = hashes_from(*open_module_runner(0), survey_gpus());
    EXPECT_TRUE(hashes == read_text(sample("simulator/instructions.txt"))) << "\n" << hashes;
}

TEST(Half, EveryValueSurvivesAndEveryMidpointRoundsToEven) {
    using simulator::from_half;
    using simulator::to_half;
    for (unsigned half = 0; half < 0x7c00; ++half) {
        const double value =
            half < 0x400 ? std::ldexp(half, -24)
                         : std::ldexp(0x400 + half % 0x400, static_cast<int>(half / 0x400) - 25);
        ASSERT_EQ(from_half(half), value);
        ASSERT_EQ(to_half(-value), half | 0x8000);
        const double middle = half == 0x7bff ? 65520 : (value + from_half(half + 1)) / 2;
        ASSERT_EQ(to_half(middle), half + half % 2);
        ASSERT_EQ(to_half(std::nextafter(middle, 0)), half);
    }
    EXPECT_EQ(to_half(1e300), 0x7c00);
    EXPECT_TRUE(std::isnan(from_half(to_half(NAN))));
}

}  // namespace
}  // namespace juliascope::test
