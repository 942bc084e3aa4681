// The choice of precision.
#include <gmock/gmock.h>

#include "render/formats/presets.h"
#include "render/plan/planner.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;

Precision automatic(const std::map<std::string, std::string>& fields, Size size = {1280, 720}) {
    return Planner().plan(scene_of(fields), size, true).job.precision;
}

TEST(AutoPrecision, TakesFloatForAWideViewAndDoubleForAFineOne) {
    EXPECT_EQ(automatic({}), Precision::float32);
    EXPECT_EQ(automatic({{"center", "0.3,0.2"}, {"span", "1e-6"}}), Precision::float64);
}

TEST(AutoPrecision, SeesThatAPassNearZeroSquaresTheSpacing) {
    EXPECT_EQ(automatic({{"c", "i"}, {"span", "1e-4"}}), Precision::float64);
    EXPECT_EQ(automatic({{"c", "i"}, {"span", "1e-9"}}), Precision::deep);
}

TEST(AutoPrecision, AForcedPrecisionIsKeptAndItsLimitIsNamed) {
    for (const auto& [name, span] : {std::pair{"float", "1e-4"}, std::pair{"double", "1e-9"}}) {
        const Plan plan = Planner().plan(
            scene_of({{"c", "i"}, {"span", span}, {"precision", name}}), {640, 480}, true);
        EXPECT_EQ(name_of(plan.job.precision), name);
        EXPECT_NE(plan.warnings.text().find(std::string("too fine for ") + name),
                  std::string::npos);
    }
}

TEST(AutoPrecision, OrdinaryWideViewsStayInFloat) {
    for (const Preset& preset : presets()) {
        Scene scene = preset.document.scene;
        if (scene.view.span.magnitude() < 0 || scene.formula != Formula()) continue;
        scene.samples = 3;
        for (const std::uint32_t limit : {scene.max_iter, 100'000U}) {
            scene.fix_limit(limit);
            EXPECT_EQ(Planner().plan(scene, {1920, 1080}, true).job.precision, Precision::float32)
                << preset.key << " at " << limit;
        }
    }
    for (const char* c : {"-0.4,0.6", "-0.123,0.745", "-1"})
        EXPECT_EQ(automatic({{"c", c}, {"max-iter", "1e8"}}), Precision::float32) << c;
}

TEST(AutoPrecision, HoldsUpToTheIterationLimit) {
    for (const auto& [c, count] : {std::pair{"0.25000001,0", 31'414}, {"-0.75,0.0001", 31'417}}) {
        Scene scene = scene_of({{"c", c}, {"max-iter", "1e5"}, {"escape-radius", "2"}});
        for (const bool shortcuts : {true, false}) {
            const Job job = Planner().plan(scene, {641, 481}, shortcuts).job;
            EXPECT_EQ(job.precision, Precision::float64);
            EXPECT_EQ(reference(job.part({320, 240, {1, 1}})).counts()[0], count);
        }
        scene.precision = Precision::float32;
        EXPECT_THAT(Planner().plan(scene, {641, 481}, true).warnings.text(),
                    HasSubstr("too fine for float"));
    }
}

// Float is right along the top of this view, where nothing escapes within the limit.
TEST(AutoPrecision, FollowsSlowPixelsFromAllOverTheView) {
    EXPECT_EQ(automatic({{"c", "-0.124898748272,-0.649519052838"},
                         {"center", "0.056933,0.082973"},
                         {"span", "0.16151"},
                         {"rotate", "24.39"},
                         {"max-iter", "45784"}},
                        {1200, 1000}),
              Precision::float64);
}

// In the coarser precision, each has thousands of solid pixels that should escape, or hundreds.
TEST(AutoPrecision, SeesThatAThinOrSmallSetIsDust) {
    EXPECT_EQ(automatic({{"c", "-1.7499999"}, {"max-iter", "20000"}}, {1920, 1080}),
              Precision::float64);
    EXPECT_EQ(automatic({{"c", "0.25000001"}, {"span", "30"}, {"max-iter", "1e5"}}),
              Precision::float64);
    EXPECT_EQ(automatic({{"c", "-1.6243969"}, {"span", "0.6"}, {"max-iter", "5000"}}, {640, 360}),
              Precision::float64);
    EXPECT_EQ(automatic({{"c", "-1.9999991175872082079198987009758786"},
                         {"span", "9.36e-6"},
                         {"max-iter", "8000"}},
                        {320, 180}),
              Precision::deep);
}

TEST(AutoPrecision, TakesTheFinerOneWhereItCannotTell) {
    Scene scene = scene_of({{"c", "0.25"}, {"max-iter", "1e8"}});
    EXPECT_EQ(Planner().plan(scene, {640, 480}, true).job.precision, Precision::deep);
    scene.precision = Precision::float64;
    EXPECT_THAT(Planner().plan(scene, {640, 480}, true).warnings.text(),
                HasSubstr("too long to check"));
}

TEST(AutoPrecision, JudgesSamplesAsThePixelsOfALargerPicture) {
    int finer = 0;
    for (const char* span : {"1e-1", "1e-2", "1e-3", "1e-9", "1e-11", "1e-12"}) {
        const auto at = [&](const char* samples, Size size) {
            return automatic({{"c", "i"}, {"center", "i"}, {"span", span}, {"samples", samples}},
                             size);
        };
        EXPECT_EQ(at("8", {640, 480}), at("1", {5120, 3840})) << span;
        finer += at("8", {640, 480}) > at("1", {640, 480}) ? 1 : 0;
    }
    EXPECT_GE(finer, 2);
}

// In float, this poster has blocks for some 200 pixels around its middle, and is right elsewhere.
TEST(AutoPrecision, SeesBlocksInASmallPartOfAPoster) {
    EXPECT_EQ(automatic({{"c", "i"}, {"span", "0.3"}}, {20'000, 20'000}), Precision::float64);
}

TEST(AutoPrecision, TakesDeepBesideASmallCopy) {
    EXPECT_EQ(automatic({{"c",
                          "-3.523025294705091711459324917170952495250599155580019424183162976e-31,"
                          "0.99999999999999999999999999999633426066574111731333336122826195947"},
                         {"span", "6.2e-31"},
                         {"max-iter", "8000"}},
                        {24, 18}),
              Precision::deep);
}

}  // namespace
}  // namespace juliascope::test
