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
