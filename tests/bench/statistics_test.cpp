#include "app/bench/statistics.h"

#include <gtest/gtest.h>

#include "app/bench/report.h"

namespace juliascope::test {
namespace {

TEST(Spread, GivesTheMedianAndQuartiles) {
    const Spread spread = spread_of({5, 1, 100, 3, 2});
    EXPECT_EQ(spread.lower_quartile_ms, 2);
    EXPECT_EQ(spread.median_ms, 3);
    EXPECT_EQ(spread.upper_quartile_ms, 5);
    EXPECT_EQ(spread_of({1, 2}).median_ms, 1.5);
}

TEST(Spread, OneOutlierIsNoScatterButASharedGpuIs) {
    EXPECT_FALSE(spread_of({10, 10.1, 9.9, 10, 50}).scattered());
    EXPECT_TRUE(spread_of({10, 20, 10, 21, 15}).scattered());
}

TEST(Statistics, GeometricMean) {
    EXPECT_DOUBLE_EQ(geometric_mean(std::array{2.0, 8.0}), 4);
}

TEST(Report, NumbersHaveThreeDigits) {
    EXPECT_EQ(short_number(0.012345), "0.0123");
    EXPECT_EQ(short_number(12345.6), "12346");
}

}  // namespace
}  // namespace juliascope::test
