// The lab on a GPU that drives a display, which is device 2 of the stand-in.
#include <gmock/gmock.h>

#include "app/lab/child.h"
#include "app/lab/result_text.h"
#include "app/lab/short_launches.h"
#include "render/formats/scene_file.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

// The stand-in reads only the cue in the image, and the precision in the symbol.
CheckResult check_on_display(const std::string& cue, CheckOrder order = {}) {
    order.compilation = {
        "julia",
        75,
        {},
        {{Precision::float32, "juliaIf", "", cue}, {Precision::float64, "juliaId", "", cue}}};
    return CheckChild(built_file("juliascope_failing_gpu"), 2).check(order, nullptr);
}

TEST(Watchdog, NoTrialIsLongAndThePictureIsAsLargeAsFits) {
    for (const double ns_a_step : {1e-4, 1e-2, 0.3, 2.0}) {
        for (const std::uint32_t limit : {100, 20'000, 10'000'000}) {
            const Size wanted{3840, 2160};
            const auto ms = [&](Size size) {
                return 1e-6 * ns_a_step * limit * static_cast<double>(size.area());
            };
            const Size size = size_for_watchdog(wanted, limit, [&](Size tried) {
                EXPECT_LT(ms(tried), 500);
                return ms(tried);
            });
            EXPECT_LT(ms(size), 500) << ns_a_step << " " << limit;
            EXPECT_TRUE(ms(wanted) <= 200 ? size == wanted : ms(size) > 125)
                << ns_a_step << " " << limit;
        }
    }
}

TEST(Watchdog, TheLargeCaseShrinksAndSaysSo) {
    const CheckResult result = check_on_display("");
    ASSERT_EQ(result.grade, Grade::right) << result.problem;
    EXPECT_NEAR(result.cases.back().rivals_ms.at("naive"), 250, 10);
    EXPECT_THAT(timing_text(result.cases.back()), testing::HasSubstr("shrunk to 70x70"));
}

TEST(Watchdog, AViewThatShrinksStillFillsTheWindow) {
    Scene scene;
    scene.fix_limit(20'000);
    CheckOrder order;
    order.view = scene_text({scene});
    order.view_size = {400, 200};
    order.view_precisions = {Precision::float32};
    order.wants_picture = true;
    const CheckResult result = check_on_display("", order);
    ASSERT_EQ(result.grade, Grade::right) << result.problem;
    ASSERT_EQ(result.views.at(0).size, (Size{100, 50}));
    EXPECT_EQ(result.views[0].share, 1.0 / 16);
    EXPECT_EQ(result.marks, std::string(order.view_size.area(), static_cast<char>(Mark::right)));

    const Words32 small = reference_counts(scene, {100, 50}, Precision::float32);
    Words32 expected;
    for (std::size_t i = 0; i < order.view_size.area(); ++i)
        expected.push_back(small[i / 400 / 4 * 100 + i % 400 / 4]);
    EXPECT_TRUE(result.counts ==
                std::string(reinterpret_cast<const char*>(expected.data()), 4 * expected.size()));
}

TEST(Watchdog, AKernelIsStoppedFirstUnlessTheUserChoosesTheLimit) {
    EXPECT_EQ(grade_text(check_on_display("cue_hang")),
              "Timed out: the kernel was stopped after 1 s, since this GPU drives a display.");
    CheckOrder order;
    order.limit_s = 0.1;
    order.limit_is_chosen = true;
    EXPECT_EQ(grade_text(check_on_display("cue_hang", order)),
              "Timed out: the kernel was stopped after 0.1 s.");
    EXPECT_EQ(grade_text(check_on_display("cue_watchdog")),
              "Timed out: the display's watchdog stopped the kernel.");
}

}  // namespace
}  // namespace juliascope::test
