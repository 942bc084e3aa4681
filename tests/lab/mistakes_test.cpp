// Mistakes, hints and rules, on outputs that are spoiled by hand.
#include "app/lab/mistakes.h"

#include <gmock/gmock.h>

#include "app/lab/rules.h"
#include "cuda/launch/lane_use.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;

// `spoil` gives what is written at a column and a row of the exercise's first case.
std::string hint_after(const char* name, const LaunchDims& dims,
                       const std::function<std::uint32_t(const Case&, int, int)>& spoil) {
    const Exercise& exercise = exercise_named(name);
    const Case one = cases_for(exercise, false).front();
    Words32 got;
    for (int i = 0; got.size() < one.expected.size(); ++i)
        got.push_back(spoil(one, i % one.size.width, i / one.size.width));
    return hint_for(
        {exercise.problem, one, dims, got, find_mistakes(exercise.problem, one, got, 0)});
}

std::uint32_t right_at(const Case& one, int x, int y) {
    return one.expected.at(Size{one.size.width, y}.area() + static_cast<std::size_t>(x));
}

TEST(LabCases, APicturesAnswerIsTheReferences) {
    for (const Case& one : cases_for(exercise_named("grid-stride"), false))
        EXPECT_EQ(one.expected, reference(one.job, false).read_counts()) << one.name;
}

TEST(LabMistakes, WrongAndUnwrittenValuesAreCountedApart) {
    Case one{"", {3, 2}};
    one.expected = {1, 2, 3, 4, 5, 6};
    const Mistakes mistakes =
        find_mistakes(Problem::labels, one, Words32{1, 2, 3, 4, 9, never_written}, 7);
    EXPECT_EQ(mistakes_text(mistakes), "1 wrong, 1 never written, 7 written outside the output");
    EXPECT_EQ(mistakes.first, "column 1 of row 1 should be 5, and is 9");
    EXPECT_FALSE(find_mistakes(Problem::labels, one, one.expected, 0).any());
    EXPECT_TRUE(find_mistakes(Problem::labels, one, one.expected, 1).any());
}

TEST(LabMistakes, EachUsualOneHasItsOwnHint) {
    const LaunchDims enough{{13, 8, 1}, {16, 16, 1}};
    const auto only_within = [](int width, int height) {
        return [=](const Case& one, int x, int y) {
            return x < width && y < height ? right_at(one, x, y) : never_written;
        };
    };
    EXPECT_THAT(hint_after("julia", enough, only_within(0, 0)), HasSubstr("Nothing was written"));
    EXPECT_THAT(hint_after("julia", enough, only_within(16, 16)), HasSubstr("blockIdx"));
    EXPECT_THAT(hint_after("julia", {{12, 8, 1}, {16, 16, 1}}, only_within(192, 128)),
                HasSubstr("Round its size up"));
    EXPECT_THAT(hint_after("julia", enough, only_within(203, 70)),
                HasSubstr("row * width + column"));
    EXPECT_THAT(hint_after("julia", enough,
                           [](const Case& one, int x, int y) {
                               return right_at(one, x, one.size.height - 1 - y);
                           }),
                HasSubstr("upside down"));
    EXPECT_THAT(hint_after("julia", enough,
                           [](const Case& one, int x, int y) { return right_at(one, x, y) + 1; }),
                HasSubstr("off by one"));
    EXPECT_THAT(hint_after("julia", enough,
                           [](const Case& one, int x, int y) {
                               return right_at(one, x, y) % one.job.max_iter;
                           }),
                HasSubstr("last to the limit"));
    EXPECT_THAT(hint_after("julia", enough,
                           [](const Case& one, int x, int y) {
                               return right_at(one, x, y) - (right_at(one, x, y) > 150 ? 9 : 0);
                           }),
                HasSubstr("with fma"));
    EXPECT_THAT(hint_after("atomics", enough,
                           [](const Case& one, int x, int y) { return right_at(one, x, y) / 2; }),
                HasSubstr("atomicAdd"));
    EXPECT_THAT(hint_after("atomics", enough,
                           [](const Case& one, int x, int y) { return right_at(one, x, y) + 5; }),
                HasSubstr("rubbish"));
}

TEST(LabRules, OnlyInstructionsCountAndNotComments) {
    const auto broken = [](Rule rule, const std::string& ptx) {
        return !broken_rule(rule, {"", 0, {}, {{Precision::float32, "", ptx, ""}}}).empty();
    };
    EXPECT_TRUE(broken(Rule::shuffles, "// 3: // use shfl.sync here\n\tret;\n"));
    EXPECT_FALSE(broken(Rule::shuffles, "\tshfl.sync.down.b32 %r1;\n"));
    EXPECT_TRUE(broken(Rule::shared_atomics, "\tatom.global.add.u32;\n\tld.shared.u32;\n"));
    EXPECT_FALSE(broken(Rule::shared_atomics, "\tatom.shared.add.u32;\n"));
    EXPECT_TRUE(broken(Rule::no_double, "\tcvt.f64.f32 %fd1, %f1;\n"));
    EXPECT_FALSE(broken(Rule::no_double, "// 9: // no .f64 now\n\tfma.rn.f32;\n"));
}

TEST(LabRules, AWarpsTileAndItsLanesAtWorkComeFromWhatItWrote) {
    constexpr Size size{64, 32};
    const auto warps_of = [&](Size tile) {
        Words32 warps;
        for (int i = 0; warps.size() < size.area(); ++i) {
            warps.push_back(static_cast<std::uint32_t>(i / size.width / tile.height * 100 +
                                                       i % size.width / tile.width));
        }
        return warps;
    };
    EXPECT_EQ(broken_tile_rule(warps_of({8, 4}), size.width), "");
    EXPECT_THAT(broken_tile_rule(warps_of({32, 1}), size.width), HasSubstr("32 by 1"));
    const Words32 counts = reference_counts({}, size, Precision::float32);
    EXPECT_DOUBLE_EQ(lane_use_of(warps_of({8, 4}), counts),
                     LaneUse(counts, size, Layout::warp_tiles, {32, 8}).overall());
}

}  // namespace
}  // namespace juliascope::test
