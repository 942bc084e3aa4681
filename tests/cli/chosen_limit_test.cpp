// What `render` and `animate` say and store of an iteration limit that they have chosen.
#include "render/base/text.h"
#include "render/formats/open.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

TEST_F(Command, AChosenLimitIsSaidAndStoredAndIsChosenAgainForAnotherView) {
    EXPECT_THAT(succeed(words_of("render --c 0,1 --span 1e-400 --size 8x6 -o a.png")).out,
                testing::ContainsRegex("chosen iteration limit 5,000, in .*\\(planning "));
    const Document stored = open_scene(folder / "a.png");
    EXPECT_EQ(stored.scene.max_iter, 5000);
    EXPECT_FALSE(stored.scene.chooses_limit);

    succeed(words_of("render --scene a.png -o b.png"));
    EXPECT_EQ(read_text(folder / "a.png"), read_text(folder / "b.png"));
    EXPECT_THAT(succeed(words_of("render --scene a.png --span 1e-2000 -o b.png")).out,
                HasSubstr("chosen iteration limit 50,000"));
    EXPECT_THAT(
        succeed(words_of("render --scene a.png --span 1e-2000 --max-iter 1000 -o b.png")).out,
        HasSubstr(", iteration limit 1,000"));
}

TEST_F(Command, TheHighestLimitMarksTheInsideInAFileOfCounts) {
    EXPECT_THAT(
        succeed(words_of("render --c -1 --span 0.01 --max-iter 4e9 --size 2x1 -o a.npy")).out,
        HasSubstr("iteration limit 4,000,000,000"));
    EXPECT_THAT(read_npy(folder / "a.npy", {2, 1}),
                testing::ElementsAre(4'000'000'000U, 4'000'000'000U));
    expect_failure(run(words_of("render --max-iter 4000000001 -o a.png")), 2, "1 to 4000000000");
}

TEST_F(Command, AnExpressionGetsTheDigitsThatALaterSpanNeeds) {
    succeed(
        words_of("render --c 7/3 --center 7/3 --span 1e-100000 --max-iter 9 --size 2x1 -o a.png"));
    const Scene scene = open_scene(folder / "a.png").scene;
    EXPECT_EQ(scene.c.re.digit_count(), 200'101);
    EXPECT_EQ(scene.view.center.re.digit_count(), 100'101);
}

TEST_F(Command, EachFrameOfAFilmHasTheLimitThatItNeedsAndCanBeResumed) {
    const Words film =
        words_of("animate --c 0,1 --span 1e-400 --zoom --frames 3 --size 8x6 -o f/%d.png");
    EXPECT_THAT(succeed(film).out, HasSubstr("iteration limits 1,000 to 5,000"));
    EXPECT_EQ(open_scene(folder / "f/2.png").scene.max_iter, 5000);
    EXPECT_THAT(succeed(film + Words{"--resume"}).out, HasSubstr("Skipped 3"));
    expect_failure(run(film + words_of("--resume --max-iter 50000+")), 2, "other settings");
    succeed(film + words_of("--max-iter 1000"));
    expect_failure(run(film + Words{"--resume"}), 2, "other settings");
    EXPECT_THAT(succeed(film).err, HasSubstr("replacing 3 frames in 'f'. To keep those that are "
                                             "finished, add --resume."));
}

}  // namespace
}  // namespace juliascope::test
