// Views whose reference orbits are long: their counts, and what their orbits cost.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <future>
#include <set>

#include "app/bench/scenes.h"
#include "app/bench/trial.h"
#include "render/base/error.h"
#include "render/base/system.h"
#include "render/formats/open.h"
#include "render/plan/planner.h"
#include "render/scene/view.h"
#include "tests/backends/every_backend.h"
#include "tests/support/files.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

// The centre of a copy of the Mandelbrot set with this period and a size of 1.2e-44.
constexpr std::uint32_t copy_period = 3278;
constexpr const char* copy_center =
    "-0.7436438868494336589162543463839842579564161315435257886177413411,"
    "0.1318259042151546784755625669913553386189989057280555117877475810";

Scene map_of_the_copy(const char* span, Offset pan = {0.1, 0.2}) {
    Scene scene = scene_of(
        {{"plane", "parameter"}, {"center", copy_center}, {"span", span}, {"max-iter", "70000"}});
    scene.view = panned(scene.view, pan);
    return scene;
}

Scene julia_set_of_the_copy(const char* span) {
    Scene scene = scene_of({{"span", span}, {"max-iter", "70000"}});
    scene.c = map_of_the_copy("3e-44", {0.5, 0.3}).view.center;
    scene.view = panned(scene.view, {0.1, 0.2});
    return scene;
}

std::vector<Scene> views_of_the_copy() {
    return {map_of_the_copy("5e-44"), map_of_the_copy("1e-34"), map_of_the_copy("2e-45", {7, 4}),
            julia_set_of_the_copy("6e-22"), julia_set_of_the_copy("1e-17")};
}

TEST(LongOrbit, BesideACopyFirmCountsAreTrueInDoubleAndInTwoFloats) {
    const Size size{3, 2};
    std::set<std::uint32_t> different;
    for (const Scene& scene : views_of_the_copy()) {
        const std::vector<std::uint32_t> truth = true_counts(scene, size);
        for (const Precision precision : {Precision::deep, Precision::deep_2float}) {
            const std::vector<std::uint32_t> counts = reference_counts(scene, size, precision);
            for (int i = 0; std::cmp_less(i, truth.size()); ++i) {
                const std::uint32_t count = counts[static_cast<std::size_t>(i)];
                if (count == truth[static_cast<std::size_t>(i)]) {
                    different.insert(count);
                } else {
                    EXPECT_FALSE(is_firm(scene, size, i % size.width, i / size.width))
                        << describe(scene);
                }
            }
        }
    }
    EXPECT_GT(different.size(), 20);
}

TEST_P(EveryFastBackend, MatchesTheReferenceBesideACopy) {
    for (const Scene& scene : views_of_the_copy()) {
        Job job = plan_job(scene, {13, 7}, Precision::deep, true);
        for (const Precision precision : deep_precisions) {
            job.precision = precision;
            ASSERT_TRUE(matches_reference(job)) << name_of(precision) << describe(scene);
        }
    }
}

TEST(LongOrbit, IsTrueBeyondAMillionStepsInBothPlanes) {
    const auto known = nlohmann::json::parse(read_text(sample("long-orbit-limit.json")));
    const Scene julia = scene_of(
        {{"c", "0.250049"}, {"center", "0.5,0.007"}, {"span", "1e-60"}, {"max-iter", "3e6"}});
    const Plan plan = Planner().plan(julia, {3, 2}, true);
    EXPECT_EQ(plan.warnings.text(), "");
    const Surface counts = reference(plan.job);
    for (std::size_t i = 0; i < 6; ++i) EXPECT_EQ(counts.counts()[i], known["right"][i / 3][i % 3]);

    const Job map =
        Planner().plan(open_scene(sample("others/long-orbit.kfr")).scene, {16, 12}, true).job;
    EXPECT_EQ(reference(map.part({12, 2, {1, 1}})).counts()[0], 1'591'703);
}

// The limit allows 1,200,000 laps.
TEST(LongOrbit, EndsAfterWholePeriodsAndIsSmall) {
    Scene scene = map_of_the_copy("5e-44");
    scene.max_iter = max_iteration_limit;
    const auto orbit = DeepPlanner().plan(scene, {4, 3}, nullptr)->center;
    EXPECT_EQ(orbit->points.last() % copy_period, 0);
    EXPECT_LT(orbit->points.last(), 10 * copy_period);
    // At this rate a period of 16 million takes under 0.75 GiB.
    EXPECT_LT(orbit->bytes(), 50 * orbit->points.last());
}

// This c is at 1/4 + 1.6e-9 in a copy of period 40,612. So the orbit of 0 takes about π/√1.6e-9
// laps to get through the gate.
TEST_P(EveryBackend, DeepCountsGoPastTwoToThe31) {
    static const Job planned =
        plan_job(scene_of({{"c",
                            "-0."
                            "7436438868494336589162543463839842579527923038887591535642174754973633"
                            "7003847968181946236059882076744826618016158548817607743498118691501739"
                            "3029284067389393701583492031572064423431,"
                            "0."
                            "1318259042151546784755625669913553386202883675636815535195652530309608"
                            "1597525745173045508001300507384326171186780992055863286680591762015474"
                            "1262275819942309514663083281773198917312"},
                           {"span", "1e-79"},
                           {"max-iter", "4e9"}}),
                 {2, 2}, Precision::deep, true);
    const double steps = 40'612 * std::numbers::pi / std::sqrt(1.6e-9);
    const Surface result = compute(planned);
    for (const std::uint32_t count : result.counts()) EXPECT_NEAR(count, steps, steps / 1000);

    const Scene quick =
        scene_of({{"c", "i"}, {"center", "i"}, {"span", "1e-40"}, {"max-iter", "4e9"}});
    const Surface in_float = compute(plan_job(quick, {2, 1}, Precision::deep_float, true));
    EXPECT_THAT(std::vector(in_float.counts().begin(), in_float.counts().end()),
                testing::ElementsAre(111, 119));
}

TEST(LongOrbit, BeyondTheBudgetIsRefusedWithTheCause) {
    const auto plan = [](const Scene& scene) {
        return DeepPlanner(Reuse::same, 2000).plan(scene, {4, 3}, nullptr);
    };
    Scene scene = map_of_the_copy("5e-44");
    EXPECT_THAT([&] { plan(scene); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(
                                          "reference orbit of over 2,000 steps")));
    scene.max_iter = 2000;
    EXPECT_EQ(plan(scene)->center->points.last(), 2000);
}

// These views lie in a parabolic basin, in a Siegel disc, and just inside the cusp of the map.
TEST(LongOrbit, IsCutWhereTheViewNeverGrows) {
    for (const std::map<std::string, std::string>& fields :
         std::vector<std::map<std::string, std::string>>{
             {{"c", "-0.75"}, {"center", "0.1"}},
             {{"c", "-0.390540870218400,-0.586787907346969"}, {"center", "-0.3,-0.3"}},
             {{"plane", "parameter"}, {"center", "0.249999999999"}}}) {
        const Scene scene = scene_of(fields, scene_of({{"span", "1e-30"}, {"max-iter", "40000"}}));
        Job job = plan_job(scene, {2, 1}, Precision::deep, true);
        const Surface uncut = reference(job);
        job.deep = DeepPlanner(Reuse::same, 2000).plan(scene, job.image, nullptr);
        EXPECT_EQ(job.deep->center->summary.ending, OrbitEnding::cut);
        EXPECT_LE(job.deep->center->points.last(), 2000);
        EXPECT_TRUE(std::ranges::equal(reference(job).counts(), uncut.counts())) << describe(scene);
    }
}

// In the middle of this gate the view has shrunk as if a cycle were drawing it in.
TEST(LongOrbit, HasItsLeadInThroughAGate) {
    const Scene scene = scene_of({{"plane", "parameter"},
                                  {"center", "0.25000000002"},
                                  {"span", "1e-20"},
                                  {"auto-iter", "on"}});
    const double steps = std::numbers::pi / std::sqrt(2e-11);
    EXPECT_NEAR(DeepPlanner().plan(scene, {4, 3}, nullptr)->growth.lead_in, steps, steps / 1000);
}

// The view is far smaller than the copy, whose cycle draws it in. Its pixels then go on along the
// orbit of 0, which needs the copy's digits and not the view's.
TEST(LongOrbit, TheInsideOfATinyCopysJuliaSetStaysInside) {
    const Scene scene = scene_of(
        {{"c",
          "-1.567005916899346516559244211210076701444153935384883805312118946307475170936849"
          "4783525735338134195393305473660642701,2.36687495e-105"},
         {"center", "1.638e-53,-6.038e-53"},
         {"span", "1e-61"},
         {"max-iter", "200000"}});
    EXPECT_THAT(reference_counts(scene, {2, 2}, Precision::deep), testing::Each(200'000));
}

TEST(LongOrbit, ShowsItsProgressAndCanBeCancelled) {
    Planner planner;
    std::atomic<bool> cancel{false};
    // It would take minutes.
    const Scene scene = scene_of(
        {{"c", "0.250049"}, {"center", "0.5,0.007"}, {"span", "1e-2000"}, {"max-iter", "4e9"}});
    auto planning = std::async(std::launch::async, [&] {
        planner.plan(scene, {4, 3}, true, &cancel);
    });
    EXPECT_TRUE(eventually([&] { return !planner.activity().empty(); }));
    // GoogleTest's regular expressions have another syntax on Windows.
    const std::string digit = this_system == System::windows ? "\\d" : "[0-9]";
    EXPECT_THAT(planner.activity(), testing::ContainsRegex("reference orbit, " + digit + "+%"));
    cancel = true;
    EXPECT_THROW(planning.get(), Cancelled);
    EXPECT_EQ(planner.activity(), "");
}

TEST(LongOrbit, ServesNearbyViewsOnlyWhereThatIsAllowed) {
    const Scene first = bench_scene("long-map").scene;
    Scene next = first;
    next.view = rotated(zoomed(panned(first.view, {0.3, -0.2}), 0.5), 10);
    const Size size{12, 8};
    Planner exact;
    Planner window(Reuse::nearby);
    const Job before = window.plan(first, size, true).job;
    const Job reused = window.plan(next, size, true).job;
    exact.plan(first, size, true);
    const Job own = exact.plan(next, size, true).job;
    EXPECT_EQ(own.deep->view, next.view);
    EXPECT_EQ(reused.deep->center, before.deep->center);
    EXPECT_NEAR(reused.lead_in, own.lead_in, 0.01);
    EXPECT_NEAR(reused.steady_origin.turns, own.steady_origin.turns, 1e-4);
    const Surface got = reference(reused);
    const Surface expected = reference(own);
    // Rounding decides the counts of about one pixel in a hundred here.
    EXPECT_LE(differing_share(got.counts(), expected.counts()), 0.03);

    next.view = zoomed(next.view, 1e4);
    EXPECT_NE(window.plan(next, size, true).job.deep->center, before.deep->center);
}

}  // namespace
}  // namespace juliascope::test
