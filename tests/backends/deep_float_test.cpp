// Offsets in float, against the truth. Their 24 bits miscount more of the pixels on the very edge
// of the set than double's do, at any depth alike.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "render/formats/presets.h"
#include "tests/support/hard_views.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

// Offsets change their kind of number near 1e-17, and leave float's range near 1e-38.
TEST(DeepFloat, IsNearlyTrueOnBothSidesOfEachChangeOfNumberType) {
    Random random(61);
    Tally tally;
    for (const long depth : {0, 4, 8, 15, 16, 17, 18, 19, 21, 36, 39, 46, 150, 330}) {
        Scene scene = scene_of(
            {{"c", random.pick<std::string>({"-0.4,0.6", "0,1", "-0.123,0.745", "0.3,0.6"})},
             {"precision", "deep-float"},
             {"max-iter", "1600"}});
        scene.view = {point_on_set(scene.c, depth, random), Decimal(fmt::format("2e-{}", depth)),
                      random.real(0, 360)};
        EXPECT_EQ(tally.add(scene), Precision::deep_float);
    }
    EXPECT_LE(tally.wrong * 30, tally.all);
}

TEST(DeepFloat, IsNearlyTrueAroundZeroAndOnTheMap) {
    Random random(62);
    Tally tally;
    for (const char* span : {"1e-5", "1e-9", "1e-18", "1e-80"}) {
        tally.add(scene_of({{"c", "i"}, {"span", span}, {"precision", "deep-float"}}), {10, 8});
    }
    for (const int depth : {3, 16, 18, 40, 160}) {
        for (const int n : {2, 3}) {
            Scene scene = beside_a_misiurewicz_point(random, n, depth);
            scene.precision = Precision::deep_float;
            tally.add(scene, {5, 4}, n);
        }
    }
    EXPECT_LE(tally.wrong * 30, tally.all);
}

TEST(DeepFloat, ReachesTheDeepestSpan) {
    const Scene scene =
        scene_of({{"c", "i"}, {"center", "i"}, {"span", "1e-10000"}, {"auto-iter", "on"}});
    const auto counts_in = [&](Precision precision) {
        return reference(plan_job(scene, {4, 4}, precision, true)).read_counts();
    };
    EXPECT_EQ(counts_in(Precision::deep_float), counts_in(Precision::deep));
}

TEST(DeepFloat, WarnsWhereItLosesThePictureAndIsNeverChosen) {
    Random random(1);
    for (auto [scene, warning] : {std::pair{nearly_parabolic(random), "too fine for deep-float"},
                                  {preset_named("deep-100").document.scene, ""},
                                  {preset_named("embedded").document.scene, ""}}) {
        EXPECT_NE(Planner().plan(scene, {640, 360}, true).job.precision, Precision::deep_float);
        scene.precision = Precision::deep_float;
        const Plan plan = Planner().plan(scene, {640, 360}, true);
        EXPECT_EQ(plan.job.precision, Precision::deep_float);
        EXPECT_THAT(plan.warnings.text(), testing::HasSubstr(warning));
        EXPECT_EQ(plan.warnings.text().empty(), *warning == 0);
    }
}

}  // namespace
}  // namespace juliascope::test
