// Deep precision and `auto` on views that are hard for them. JULIASCOPE_SEARCH=N tries N seeds of
// each kind in place of a few.
#include <set>

#include "tests/support/hard_views.h"

#include <gmock/gmock.h>

#include "render/cpu/cpu_device.h"
#include "render/plan/planner.h"
#include "render/scene/scene_fields.h"
#include "tests/backends/every_backend.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

struct Kind {
    const char* name;
    Scene (*make)(Random&);
};

constexpr std::array kinds{Kind{"small_copy", small_copy},
                           Kind{"copy_within_a_copy", copy_within_a_copy},
                           Kind{"preimage_of_a_copy", preimage_of_a_copy},
                           Kind{"nearly_parabolic", nearly_parabolic},
                           Kind{"nearly_parabolic_copy", nearly_parabolic_copy},
                           Kind{"edge_of_a_band", edge_of_a_band},
                           Kind{"copy_on_the_map", copy_on_the_map},
                           Kind{"inside_a_copy", inside_a_copy},
                           Kind{"around_a_copy", around_a_copy},
                           Kind{"on_the_needle", on_the_needle},
                           Kind{"beside_a_misiurewicz_point", [](Random& random) {
                                    return beside_a_misiurewicz_point(random, 2,
                                                                      random.integer(8, 120));
                                }}};

class HardViews : public testing::TestWithParam<Kind> {};

TEST_P(HardViews, HaveTheirTrueCounts) {
    const unsigned long seeds = seeds_or(2);
    constexpr Size size{12, 10};
    const std::unique_ptr<Gpu> gpu = gpu_if_any();
    std::map<std::string_view, int> wrong_in_all;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        Random random(seed);
        Scene scene = GetParam().make(random);
        const std::vector<std::uint32_t> truth = true_counts(scene, size);
        if (seeds > 2) {
            std::cout << "seed " << seed << ": span " << scene.view.span.text() << ", "
                      << std::set(truth.begin(), truth.end()).size() << " different counts\n";
        }
        for (const Precision precision :
             {Precision::deep, Precision::deep_2float, Precision::automatic}) {
            scene.precision = precision;
            // The precision is the one for a picture of ordinary size.
            const Precision chosen = Planner().plan(scene, {1200, 1000}, true).job.precision;
            const Job job = plan_job(scene, size, chosen, true);
            const Surface result = reference(job);
            int wrong = 0;
            for (std::size_t i = 0; i < truth.size(); ++i)
                wrong += result.counts()[i] != truth[i] ? 1 : 0;
            // `auto` takes float or double for a view that is 99.5% exact. With so few pixels,
            // that has two wrong now and then.
            EXPECT_LE(wrong, is_deep(chosen) ? 0 : 2)
                << "seed " << seed << " in " << name_of(chosen) << ": " << scene_flags(scene);
            wrong_in_all[name_of(precision)] += wrong;
            if (gpu) {
                EXPECT_TRUE(same_results(render(*gpu, job), result)) << "seed " << seed;
            }
        }
    }
    for (const auto& [precision, wrong] : wrong_in_all) {
        std::cout << precision << ": " << wrong << " of " << seeds * size.area() << " wrong\n";
        EXPECT_LE(100 * wrong, seeds * size.area());
    }
}

INSTANTIATE_TEST_SUITE_P(Seeded, HardViews, testing::ValuesIn(kinds),
                         [](const auto& kind) { return kind.param.name; });

// A share of all the pixels would hide these, so only the solid ones are counted.
TEST(DistantHardViews, AreSolidOnlyWhereDeepPrecisionIs) {
    CpuDevice cpu;
    for (unsigned seed = 0; seed < seeds_or(12); ++seed) {
        Random random(seed);
        const Scene scene = distant_copy(random);
        const auto solid = [&](const Job& job) {
            return static_cast<double>(
                std::ranges::count(render(cpu, job, {}, false).counts(), job.max_iter));
        };
        const Job job = Planner().plan(scene, {200, 150}, true).job;
        const double truth = solid(plan_job(scene, {200, 150}, Precision::deep, true));
        // Orbits that pass the gate several times are chaotic, and end on either side of the limit.
        EXPECT_NEAR(solid(job), truth, 8 + truth / 5)
            << "seed " << seed << " in " << name_of(job.precision) << ": " << scene_flags(scene);
    }
}

Job planned(const std::map<std::string, std::string>& fields, Size size) {
    return Planner().plan(scene_of(fields), size, true).job;
}

TEST_P(EveryBackend, ASmallCopyHasNoHoleAroundZero) {
    const Job job = planned({{"c", "-1.999999999986535470632406551,7.64145e-24"},
                             {"span", "1.7e-11"},
                             {"max-iter", "3000"}},
                            {64, 48});
    EXPECT_EQ(compute(job).counts()[18 * 64 + 33], 2836);
}

TEST_P(EveryBackend, AnOrbitOnTheEscapeCircleLosesNoPixels) {
    const Job job = planned(
        {{"c", "-2"}, {"escape-radius", "2"}, {"span", "1e-10"}, {"precision", "deep"}}, {8, 6});
    const Surface result = compute(job);
    const auto row = result.counts().subspan(16, 8);
    EXPECT_THAT(std::vector(row.begin(), row.end()),
                testing::ElementsAre(38, 37, 38, 1, 1, 38, 37, 38));
}

TEST(Deep, IsTrueWhereverZeroLandsOnTheEscapeCircle) {
    Tally tally;
    for (const char* c : {"-2", "2i", "3", "-1.7,2.9", "-2.00000000000000000000000000001",
                          "-1.99999999999999999999999999999"}) {
        for (const char* span : {"1e-5", "1e-9", "1e-14", "1e-200"}) {
            tally.add(
                scene_of({{"c", c}, {"escape-radius", "2"}, {"span", span}, {"precision", "deep"}}),
                {8, 6});
            ASSERT_EQ(tally.wrong, 0) << c << " at " << span;
        }
    }
}

// The gate is so narrow that c rounded to double would shift these counts by some 70.
TEST(Deep, KeepsAllOfCForOrbitsThatCrawl) {
    Tally tally;
    EXPECT_EQ(tally.add(scene_of({{"c", "0.250000000001"}, {"span", "0.8"}, {"max-iter", "4e6"}}),
                        {3, 1}),
              Precision::deep);
    EXPECT_EQ(tally.wrong, 0);
}

}  // namespace
}  // namespace juliascope::test
