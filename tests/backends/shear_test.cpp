// Sheared views, against pixels that are placed and iterated in full digits.
#include <set>

#include "render/plan/precision.h"
#include "tests/backends/every_backend.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

TEST_P(EveryBackend, AShearedViewHasItsTrueCounts) {
    struct Case {
        const char* plane;
        const char* center;
        const char* span;
        const char* shear;
        Precision precision;
    };
    constexpr Size size{13, 10};
    for (const Case& one : {Case{"dynamic", "0,0", "2", "3,20", Precision::float32},
                            {"dynamic", "0,0", "2", "3,20", Precision::float64},
                            {"parameter", "0,1", "1e-3", "500,-65", Precision::float64},
                            {"dynamic", "0,1", "1e-40", "7,50", Precision::deep_float},
                            {"dynamic", "0,1", "1e-40", "7,50", Precision::deep_2float},
                            {"dynamic", "0,1", "1e-40", "1e9,-55", Precision::deep},
                            {"parameter", "0,1", "1e-40", "1e9,-55", Precision::deep},
                            {"parameter", "0,1", "1e-40", "1e4,35", Precision::deep}}) {
        // With the shear's angle of -55, the step to the right is the shortest of all.
        const Scene scene = scene_of({{"c", "0,1"},
                                      {"plane", one.plane},
                                      {"center", one.center},
                                      {"span", one.span},
                                      {"rotate", "35"},
                                      {"shear", one.shear},
                                      {"max-iter", "400"}});
        const Surface result = compute(plan_job(scene, size, one.precision, true));
        const std::vector<std::uint32_t> truth = true_counts(scene, size);
        int wrong = 0;
        for (std::size_t i = 0; i < truth.size(); ++i)
            wrong += truth[i] != result.counts()[i] ? 1 : 0;
        EXPECT_LE(wrong, 1) << describe(scene) << " in " << name_of(one.precision);
        EXPECT_GE(std::set(truth.begin(), truth.end()).size(), 3) << describe(scene);
    }
}

TEST(ShearedPrecision, ResolvesTheShortAxisWhicheverWayItLies) {
    const auto is_distinct = [](const char* shear) {
        const Scene scene = scene_of({{"center", "0,1"}, {"span", "1e-10"}, {"shear", shear}});
        return pixels_are_distinct(plain_job(scene, {100, 100}, Precision::float64));
    };
    EXPECT_TRUE(is_distinct("none"));
    EXPECT_TRUE(is_distinct("1e4,45"));
    for (const char* shear : {"1e8,0", "1e8,45", "1e8,90"})
        EXPECT_FALSE(is_distinct(shear)) << shear;
}

}  // namespace
}  // namespace juliascope::test
