// Steady colours, easing, spin, motion blur and the times of a tour's legs.
#include <fmt/format.h>

#include "render/base/text.h"
#include "render/formats/open.h"
#include "tests/cli/command_test.h"
#include "tests/support/true_colour.h"

namespace juliascope::test {
namespace {

class FilmMotion : public Command {
protected:
    void animate(const std::string& flags) {
        succeed(words_of("animate --backend cpu " + flags + " -o f/%d.ppm"));
    }
    Picture frame(int number) { return read_ppm(folder / fmt::format("f/{}.ppm", number)); }
    Scene scene(int number) { return open_scene(folder / fmt::format("f/{}.ppm", number)).scene; }

    // In any of red, green and blue.
    double largest_jump_of_the_mean(int frames) {
        double largest = 0;
        std::array<double, 3> before{};
        for (int number = 0; number < frames; ++number) {
            const Picture picture = frame(number);
            std::array<double, 3> mean{};
            for (std::size_t i = 0; i < picture.bytes.size(); ++i)
                mean.at(i % 3) += picture.bytes[i] / static_cast<double>(picture.size.area());
            for (std::size_t i = 0; i < 3 && number > 0; ++i)
                largest = std::max(largest, std::abs(mean.at(i) - before.at(i)));
            before = mean;
        }
        return largest;
    }
};

TEST_F(FilmMotion, AZoomDoesNotFlashAndEndsOnItsPicture) {
    const std::string view =
        "--c -0.7436438870371587,0.1318259042053120 --span 1e-4 --auto-iter on --size 64x36";
    animate(view + " --from-span 0.1 --frames 150 --steady off");
    EXPECT_GT(largest_jump_of_the_mean(150), 20);
    animate(view + " --from-span 0.1 --frames 150");
    EXPECT_LT(largest_jump_of_the_mean(150), 10);
    succeed(words_of("render --backend cpu -o still.ppm " + view));
    EXPECT_EQ(frame(149).bytes, read_ppm(folder / "still.ppm").bytes);
}

TEST_F(FilmMotion, SpinsAndEasesAndEndsAtTheScenesRotation) {
    animate("--size 4x4 --rotate 10 --spin 80 --frames 5");
    EXPECT_EQ(scene(0).view.rotation_deg, -70);
    EXPECT_EQ(scene(1).view.rotation_deg, -50);
    EXPECT_EQ(scene(4).view.rotation_deg, 10);
    for (const auto& [easing, second] : {std::pair{"in", 8.75}, {"out", 23.75}, {"both", 12.5}}) {
        animate(fmt::format("--size 4x4 --rotate 80 --spin 80 --frames 5 --ease {}", easing));
        EXPECT_EQ(scene(1).view.rotation_deg, second) << easing;
    }
}

TEST_F(FilmMotion, EachLegOfATourTakesItsOwnTime) {
    for (const char* span : {"1", "2", "3"})
        write_text(folder / (std::string(span) + ".toml"), fmt::format("span = {}", span));
    const std::string tour =
        "--size 4x4 --fps 10 --keyframe 1.toml --keyframe 2.toml --keyframe 3.toml --leg-seconds ";
    animate(tour + "0.3,0.9");
    EXPECT_EQ(scene(3).view.span.text(), "2");
    EXPECT_EQ(scene(12).view.span.text(), "3");
    EXPECT_FALSE(std::filesystem::exists(folder / "f/13.ppm"));
    expect_failure(run(words_of("animate -o a.mp4 " + tour + "1,2,3")), 2, "tour: 2, not 3");
    expect_failure(run(words_of("animate -o a.mp4 " + tour + "1,2 --frames 9")), 2,
                   "Leave one out");
}

// With two moments, those are an eighth of a frame before and after.
TEST_F(FilmMotion, BlurIsTheMeanLightOfItsMoments) {
    const std::string film = "--size 40x30 --spin 360 --dither off --precision double --frames ";
    animate(film + "32");
    const std::array moments{frame(7), frame(9)};
    animate(film + "4 --motion-blur 2");
    const Picture blurred = frame(1);
    for (std::size_t i = 0; i < blurred.bytes.size(); ++i) {
        const double light =
            to_linear(moments[0].bytes[i] / 255.0) + to_linear(moments[1].bytes[i] / 255.0);
        ASSERT_NEAR(blurred.bytes[i], 255 * to_srgb(light / 2), 1.5) << i;
    }
    expect_failure(run(words_of("animate --resume -o f/%d.ppm " + film + "4")), 2,
                   "other settings");
}

}  // namespace

}  // namespace juliascope::test
