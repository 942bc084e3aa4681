// Zooms from a strip, against direct frames.
#include <fmt/format.h>

#include "render/base/text.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

class StripFilm : public Command {
protected:
    Outcome animate(const std::string& name, const std::string& flags) {
        return succeed(words_of(fmt::format("animate {} -o {}/%d.ppm", flags, name)));
    }
    Picture frame(const std::string& name, int number) {
        return read_ppm(folder / fmt::format("{}/{}.ppm", name, number));
    }
    std::string all_bytes(const std::string& name, int frames) {
        std::string bytes;
        for (int number = 0; number < frames; ++number)
            bytes += read_text(folder / fmt::format("{}/{}.ppm", name, number));
        return bytes;
    }

    static double error_of(const Picture& picture, const Picture& truth) {
        double sum = 0;
        for (std::size_t i = 0; i < truth.bytes.size(); ++i)
            sum += std::pow(picture.bytes.at(i) - truth.bytes[i], 2);
        return std::sqrt(sum / static_cast<double>(truth.bytes.size()));
    }
    // Makes `count` direct frames, and `step` times as many from a strip. It compares those that
    // show the same moment, from the direct frame `first` on.
    void expect_better_than_direct(const std::string& flags, int first, int count, int step) {
        const std::string film = flags + " --backend cpu --frames ";
        animate("strip", film + fmt::format("{} --samples 2 --strip on", (count - 1) * step + 1));
        animate("direct", film + fmt::format("{} --samples 2", count));
        animate("truth", film + fmt::format("{} --samples 8", count));
        for (int i = first; i < count; ++i) {
            EXPECT_LE(error_of(frame("strip", step * i), frame("truth", i)),
                      error_of(frame("direct", i), frame("truth", i)))
                << flags << ", frame " << i;
        }
    }
    // The mean step from a pixel to the next, which falls as a picture is blurred.
    static double sharpness_of(const Picture& picture) {
        double sum = 0;
        for (std::size_t i = 3; i < picture.bytes.size(); ++i)
            sum += std::abs(picture.bytes[i] - picture.bytes[i - 3]);
        return sum / static_cast<double>(picture.bytes.size());
    }
};

// The first has the lighting and the outline of a look, the second a spin and changing colours, and
// the third offsets from a reference orbit.
TEST_F(StripFilm, IsNearerToTheTruthThanTwoByTwoSamplesAre) {
    for (const std::string scene :
         {"--c -0.8,0.156 --look pearls --max-iter 150 --span 1 --from-span 1.2",
          "--c -0.12,0.75 --max-iter 60 --span 0.5 --from-span 0.6 --spin 20 --cycle",
          "--preset deep-100 --max-iter 400 --auto-iter off --span 1e-18 --from-span 1.2e-18"}) {
        expect_better_than_direct(scene + " --size 128x72", 0, 4, 5);
    }
}

// It goes from float through double to deep precision, and must not drift on the way.
TEST_F(StripFilm, StaysNearTheTruthThroughManyHalvings) {
    expect_better_than_direct(
        "--preset deep-100 --look plain --max-iter 3000 --auto-iter off --zoom --span 1e-18 --size "
        "32x24",
        1, 5, 15);
}

TEST_F(StripFilm, BlursMotionAsDirectFramesDo) {
    const std::string film =
        "--c -0.8,0.156 --max-iter 99 --span 1.5 --from-span 2 --spin 45 "
        "--backend cpu --size 48x32 --frames 4 --samples 4";
    animate("strip", film + " --motion-blur 4 --strip on");
    animate("blurred", film + " --motion-blur 4");
    animate("sharp", film);
    EXPECT_LT(2 * error_of(frame("strip", 1), frame("blurred", 1)),
              error_of(frame("strip", 1), frame("sharp", 1)));
}

TEST_F(StripFilm, DoesNotPulseFromOnePlateToTheNext) {
    constexpr int frames = 41;
    animate("a",
            fmt::format("--backend cpu --c -0.8,0.156 --max-iter 150 --span 0.63 --from-span 1 "
                        "--size 96x64 --strip on --frames {}",
                        frames));
    for (int i = 1; i + 1 < frames; ++i) {
        const double around =
            (sharpness_of(frame("a", i - 1)) + sharpness_of(frame("a", i + 1))) / 2;
        EXPECT_NEAR(sharpness_of(frame("a", i)) / around, 1, 0.04) << i;
    }
}

TEST_F(StripFilm, HasTheSameBytesWhenSharedResumedOrMadeOnAnotherDevice) {
    const std::string film =
        "--c -0.8,0.156 --look pearls --max-iter 99 --span 0.5 --from-span 2 --spin 30 "
        "--size 24x16 --frames 30 --precision double --strip on --backend ";
    animate("whole", film + "cpu");
    const std::string expected = all_bytes("whole", 30);
    for (const char* shard : {"2/3", "0/3", "1/3"})
        animate("shared", film + "cpu --shard " + shard);
    EXPECT_TRUE(all_bytes("shared", 30) == expected);
    for (const char* lost : {"whole/7.ppm", "whole/22.ppm"}) remove(folder / lost);
    EXPECT_THAT(animate("whole", film + "cpu --resume").out, HasSubstr("Skipped 28"));
    EXPECT_TRUE(all_bytes("whole", 30) == expected);
    animate("other", film + (gpu_if_any() ? "cuda" : "reference"));
    EXPECT_TRUE(all_bytes("other", 30) == expected);
    expect_failure(run(words_of("animate --resume -o whole/%d.ppm " +
                                replaced(film, "--strip on", "") + "cpu")),
                   2, "other settings");
}

TEST_F(StripFilm, IsRefusedWhereItWouldBeWrong) {
    write_text(folder / "a.toml", "span = 1");
    write_text(folder / "b.toml", "span = 0.5\ncenter = '0.1,0'");
    for (const auto& [flags, cause] : std::map<std::string, std::string>{
             {"--zoom --span 1 --path circle -o a.gif", "changes c"},
             {"--keyframe a.toml --keyframe b.toml -o a.gif", "centre moves"},
             {"--cycle -o a.gif", "has none"},
             {"--zoom --span 1 -o %d.exr", "direct frames"}})
        expect_failure(run(words_of("animate --strip on --size 8x8 " + flags)), 2, cause);
}

}  // namespace
}  // namespace juliascope::test
