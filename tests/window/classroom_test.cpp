#include <fmt/format.h>

#include "app/bench/recording.h"
#include "app/bench/report.h"
#include "app/bench/trial.h"
#include "cuda/launch/lane_use.h"
#include "render/cpu/cpu_device.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, FloatAndDoubleShareTheViewAtADraggableLine) {
    open();
    click("Classroom");
    click("Float and double");
    click("Go where float breaks");
    rest();
    const Size size = stage().size;
    const double share = differing_share(reference_counts(scene(), size, Precision::float32),
                                         reference_counts(scene(), size, Precision::float64));
    EXPECT_GT(share, 0.3);
    EXPECT_TRUE(shows(short_number(100 * share) + "% of the pixels differ"));
    EXPECT_TRUE(shows("Double takes "));

    const Rect patch{380, 200, {60, 60}};
    const std::size_t in_double = picture().part(patch).colour_count();
    const View view = scene().view;
    drag(middle(stage()), {stage().x + 600, 300});
    rest();
    EXPECT_EQ(scene().view, view);
    EXPECT_LT(4 * picture().part(patch).colour_count(), in_double);  // Float shows blocks.

    const Picture plain = picture().part(patch);
    click("Mark the pixels that differ");
    rest();
    EXPECT_GT(largest_difference(picture().part(patch), plain), 100);

    click("Come back");
    EXPECT_EQ(scene(), Scene());
    click("Go where float breaks");
    click("Divergence");
    EXPECT_EQ(scene(), Scene());
    click("Float and double");
    click("Go where float breaks");
    key("r");
    click("Just the picture");
    EXPECT_EQ(scene().c.text(), "-0.8,0.156");
}

TEST_F(WindowTest, ADeepViewBringsDeepFloatIntoTheLessonAndTheRace) {
    open({"--preset", "deep-100", "--size", "900x500", "--samples", "1"});
    rest();
    click("Classroom");
    click("Float and double");
    rest();
    const auto counts_in = [&](Precision precision) {
        CpuDevice cpu;
        return render(cpu, plan_job(scene(), stage().size, precision, true)).read_counts();
    };
    const double share =
        differing_share(counts_in(Precision::deep_float), counts_in(Precision::deep));
    EXPECT_GT(share, 0);
    EXPECT_TRUE(shows(short_number(100 * share) + "% of the pixels differ"));
    if (!gpu_if_any()) click(shipped_recording().label());
    click("The race");
    EXPECT_TRUE(shows("CPU, 1 thread"));
    click("float, double");
    EXPECT_TRUE(shows("SIMD, 1 thread"));
}

TEST_F(WindowTest, TheSplitsFirstQuickPairIsTimedAgain) {
    executable += "_failing_gpu";
    environment.emplace_back("GPU_FLOAT_MS=0.000001");  // It claims that, however slow it is.
    open({"--precision", "double"});
    rest();
    const int before = number("pictures");
    click("Classroom");
    click("Float and double");
    rest();
    EXPECT_EQ(number("pictures"), before + 2);
    key("Right");
    rest();
    EXPECT_TRUE(shows("Double takes 64.00× as long"));
}

TEST_F(WindowTest, TheRaceSaysWhetherShortcutsWereOn) {
    open({"--size", "1280x720"});
    click("Classroom");
    click("The race");
    EXPECT_TRUE(shows("Shortcuts off"));
    EXPECT_TRUE(shows("plain loop, 1 thread"));
    EXPECT_TRUE(shows("warp-tiles"));
    EXPECT_TRUE(shows("of peak"));
    click("Allow shortcuts");
    EXPECT_TRUE(shows("Shortcuts on"));
    EXPECT_TRUE(shows("ms *"));
}

TEST_F(WindowTest, DivergenceComesFromTheCountsAndTheLaunchShape) {
    open({"--kernel", "grid-stride", "--block", "4x16", "--precision", "float"});
    rest();
    const Picture plain = picture();
    click("Classroom");
    click("Divergence");
    const LaneUse use(reference_counts(scene(), stage().size, Precision::float32), stage().size,
                      Layout::block_patches, {4, 16});
    EXPECT_TRUE(shows(short_number(100 * use.overall()) + "% of lanes at work"));
    rest();
    EXPECT_GT(
        largest_difference(picture().part({0, 0, {660, 400}}), plain.part({0, 0, {660, 400}})),
        100);
}

TEST_F(WindowTest, AClickOnTheSweepAppliesItsShape) {
    open({"--size", "1280x720"});
    click("Classroom");
    click("Launch sweep");
    ASSERT_TRUE(shows("Fastest: "));
    rest();
    click("16x4");
    click("Divergence");
    EXPECT_TRUE(shows("blocks of 16×4"));
}

TEST_F(WindowTest, TheThreeCostsAreMeasured) {
    if (!gpu_if_any()) GTEST_SKIP() << "no GPU";
    open({"--size", "1280x720"});
    click("Classroom");
    click("Three costs");
    EXPECT_TRUE(shows("stray double literal"));
    EXPECT_TRUE(shows("managed memory"));
    EXPECT_TRUE(shows(word("path") == "interop" ? "\nhost copy\n" : "No interop"));
}

TEST_F(WindowTest, TheTextCanBeEnlargedAndTheScreenFilled) {
    open();
    const int panel = stage().x;
    click("Classroom");
    click("1.5×");
    EXPECT_EQ(stage().x, panel * 3 / 2);
    for (const char* keys : {"F1", "Escape", "ctrl+minus", "ctrl+minus", "ctrl+equal"}) key(keys);
    EXPECT_EQ(stage().x, panel * 5 / 4);
    rest();
    EXPECT_GT(display.screenshot().part(place("Classroom")).colour_count(), 20);
    key("F11");
    EXPECT_TRUE(
        eventually([&] { return stage().size.height == display.screenshot().size.height; }));
}

}  // namespace
}  // namespace juliascope::test
