// The sums behind a launch, which need no GPU.
#include "cuda/launch/lane_use.h"
#include "cuda/launch/launch_shape.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(Tiles, MultiplyingByTheReciprocalDividesExactly) {
    Random random(5);
    for (int round = 0; round < 20'000; ++round) {
        const auto across = static_cast<unsigned>(random.log_real(1, 130'000));
        const auto row = static_cast<unsigned>(random.log_real(1, 1 << 28)) / across;
        for (const unsigned column : {0U, across - 1}) {
            const Tiles::Pixel pixel = Tiles(across, 1).pixel(row * across + column, 31);
            ASSERT_EQ(pixel.column, column * 8 + 7);
            ASSERT_EQ(pixel.row, row * 4 + 3);
        }
    }
}

TEST(Pace, NoPlannedLaunchPassesTheTargetEvenIfNoPixelEscapes) {
    Random random(6);
    for (int round = 0; round < 3000; ++round) {
        const LaunchShape shape{static_cast<Layout>(random.integer(0, 3)), random.size(32),
                                random.pick<int>({0, 1, 7, 100'000}), random.integer(1, 4000)};
        const Pace pace{shape, random.log_real(1e-6, 1e-3)};
        const Size area = random.size(4000);
        const auto limit = static_cast<std::uint32_t>(random.log_real(1, max_iteration_limit));
        const std::uint32_t budget = pace.first_budget(area, limit);
        const Size piece = pace.piece(area, budget);
        ASSERT_TRUE(budget >= 1 && budget <= limit);
        ASSERT_TRUE(piece.area() > 0 && piece.width <= area.width && piece.height <= area.height);
        ASSERT_LE(pace.worst_case_ms(piece, budget), Pace::target_ms * 1.001) << round;
    }
}

TEST(Pace, ALaunchsStepsCannotOverflowACount) {
    const Pace pace{{Layout::one_per_pixel, {256, 1}, 0, 100}, 1e-12};
    EXPECT_LE(std::uint64_t{max_iteration_limit} + pace.steps_within_target(1), UINT32_MAX);
}

TEST(LaunchShape, AGridIsObeyedExceptWhereEachPixelNeedsAThread) {
    EXPECT_EQ((LaunchShape{Layout::block_patches, {32, 8}, 5, 100}.blocks({640, 480})), 5);
    EXPECT_EQ((LaunchShape{Layout::block_patches, {32, 8}, 0, 100}.blocks({641, 480})), 21 * 60);
    EXPECT_EQ((LaunchShape{Layout::one_per_pixel, {256, 1}, 5, 100}.blocks({641, 480})), 1202);
    EXPECT_EQ((LaunchShape{Layout::shared_tiles, {32, 32}, 0, 100}.blocks({640, 480})), 100);
}

TEST(LaneUse, ASlowColumnCostsRowWarpsMoreThanTileWarps) {
    std::vector<std::uint32_t> counts(128, 1);
    for (std::size_t row = 0; row < 4; ++row) counts[32 * row] = 101;
    const double steps = 124 + 4 * 101;
    EXPECT_DOUBLE_EQ(LaneUse(counts, {32, 4}, Layout::one_per_pixel, {256, 1}).overall(),
                     steps / (32 * 4 * 101));
    const LaneUse tiles(counts, {32, 4}, Layout::warp_tiles, {32, 8});
    EXPECT_DOUBLE_EQ(tiles.overall(), steps / (32 * (101 + 3)));
    EXPECT_EQ(tiles.per_pixel()[7], 255 * (28 + 404) / (32 * 101));
    EXPECT_EQ(tiles.per_pixel()[8], 255);
}

TEST(LaneUse, AddsUpTheHighestCounts) {
    std::vector<std::uint32_t> counts(32, max_iteration_limit);
    std::fill_n(counts.begin(), 8, 0);
    EXPECT_DOUBLE_EQ(LaneUse(counts, {32, 1}, Layout::one_per_pixel, {32, 1}).overall(), 0.75);
}

TEST(LaneUse, ABlockSmallerThanAWarpLeavesLanesEmpty) {
    const std::vector<std::uint32_t> counts(64, 9);
    EXPECT_DOUBLE_EQ(LaneUse(counts, {8, 8}, Layout::block_patches, {4, 2}).overall(), 0.25);
}

}  // namespace
}  // namespace juliascope::test
