#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

TEST_F(Command, RenderObeysEverySceneFlagOnEveryBackEnd) {
    const std::map<std::string, std::string> fields{
        {"c", "-.8+0.156i"}, {"center", "-.25,.1"},  {"span", "0.7"},        {"rotate", "-30"},
        {"max-iter", "4e2"}, {"escape-radius", "2"}, {"precision", "double"}};
    Words arguments{"render", "--size", "71X43", "-o", "a é.npy"};
    for (const auto& [flag, text] : fields) arguments = arguments + Words{"--" + flag, text};
    for (const char* backend : {"auto", "cpu", "reference"}) {
        EXPECT_THAT(succeed(arguments + Words{"--backend", backend}).out,
                    HasSubstr("71x43 in double"));
        EXPECT_EQ(read_npy(folder / "a é.npy", {71, 43}),
                  reference_counts(scene_of(fields), {71, 43}, Precision::float64));
    }
}

TEST_F(Command, RenderIsFullHdByDefault) {
    succeed({"render", "-o", "a.png"});
    EXPECT_EQ(read_png(folder / "a.png").size, (Size{1920, 1080}));
}

TEST_F(Command, AutoSaysWhyItUsedTheCpuButCudaIsNeverSwapped) {
    const Words arguments{"render", "--size", "8x8", "-o", "a.png"};
    expect_failure(run_without_gpu(arguments + Words{"--backend", "cuda"}), 1, "--backend cuda");
    EXPECT_EQ(folder.names(), Words{});
    const Outcome outcome = run_without_gpu(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("used the CPU: "));
}

TEST_F(Command, WithNoDisplayTheSetIsWrittenToANewPng) {
    write_text(folder / "julia.png", "mine");
    EXPECT_THAT(succeed({"0.285", "-0.01", "--size", "90x50"}).err, HasSubstr("no window"));
    succeed({"-.4", "0.6", "--size", "90x50"});
    succeed({"render", "--c", "0.285,-0.01", "--size", "90x50", "-o", "a.png"});
    succeed({"render", "--c", "-0.4,0.6", "--size", "90x50", "-o", "b.png"});
    EXPECT_EQ(read_text(folder / "julia.png"), "mine");
    EXPECT_EQ(largest_difference(read_png(folder / "julia-2.png"), read_png(folder / "a.png")), 0);
    EXPECT_EQ(largest_difference(read_png(folder / "julia-3.png"), read_png(folder / "b.png")), 0);
}

TEST_F(Command, InfoHelpAndVersionNeedNothing) {
    EXPECT_THAT(run_without_gpu({"info"}).out,
                testing::ContainsRegex("GPU +none: .*Instruction sets.*tuned"));
    EXPECT_THAT(succeed({"--version"}).out, testing::StartsWith("juliascope " JULIASCOPE_VERSION));
    EXPECT_THAT(succeed({"--help"}).out, HasSubstr("juliascope render"));
    EXPECT_THAT(succeed({"render", "--help"}).out, HasSubstr("--max-iter"));
    EXPECT_EQ(folder.names(), Words{});
}

}  // namespace
}  // namespace juliascope::test
