// Figures for print, and the Riemann sphere, from the command line. Poppler and librsvg read the
// files.
#include <fmt/format.h>

#include <cmath>

#include "render/base/text.h"
#include "render/formats/open.h"
#include "render/scene/scene_fields.h"
#include "tests/cli/command_test.h"
#include "tests/support/exr_picture.h"

namespace juliascope::test {
namespace {

constexpr std::string_view hard_label = "α z₀ \"<&>; \\n 'é' (ﬁ";

class Figures : public Command {
protected:
    void write(const std::string& name) {
        succeed(words_of("render --look journal --c -1,0 --size 600x400 --dpi 150 --axes on "
                         "--orbit 0.3,0.4 --orbit 0,0.7 --mark-width 0.01 --text-size 0.1 -o " +
                         name) +
                Words{"--label", fmt::format("-2,1 {}", hard_label), "--label", "1,-1 #ff0000 β"});
    }

    std::string output_of(const std::string& command) {
        const Outcome outcome = Process(words_of(command), folder.path()).wait();
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_EQ(outcome.err, "") << command;
        return outcome.out;
    }

    // Two rasterisers differ at edges, so this compares the means of squares of 10×10 pixels.
    void expect_like_png(const Picture& got) {
        write("a.png");
        const Picture expected = read_png(folder / "a.png");
        ASSERT_EQ(got.size, expected.size);
        for (int square = 0; square < 60 * 40; ++square) {
            int difference = 0;
            for (int i = 0; i < 100; ++i) {
                const int x = square % 60 * 10 + i % 10;
                const int y = square / 60 * 10 + i / 10;
                difference += got.at(x, y)[1] - expected.at(x, y)[1];
            }
            ASSERT_LT(std::abs(difference / 100), 30) << square;
        }
    }

    Picture globe(const std::string& flags) {
        succeed(words_of("render --sphere on --size 220x220 -o a.png " + flags));
        return read_png(folder / "a.png");
    }
};

TEST_F(Figures, LabelsSurviveEveryFileAndTheCopiedCommand) {
    for (const std::string name : {"a.png", "a.jpg", "a.ppm", "a.exr", "a.svg", "a.pdf"}) {
        write(name);
        const Marks marks = open_scene(folder / name).scene.marks;
        EXPECT_EQ(marks.labels.at(0).text, hard_label) << name;
        EXPECT_EQ(marks.labels.size(), 2U);
        EXPECT_EQ(marks.orbits.size(), 2U);
    }
    const Scene scene = open_scene(folder / "a.pdf").scene;
    const std::string command = fmt::format("{} render {} --size 8x8 -o b.png",
                                            shell_word(juliascope_path()), scene_flags(scene));
    ASSERT_EQ(Process({"sh", "-c", command}, folder.path()).wait().status, 0);
    EXPECT_EQ(open_scene(folder / "b.png").scene.marks, scene.marks);

    succeed(words_of("render --scene a.svg --orbit 1,1 --label none -o c.png"));
    const Marks replaced = open_scene(folder / "c.png").scene.marks;
    EXPECT_EQ(replaced.orbits.size(), 1U);
    EXPECT_TRUE(replaced.labels.empty());
}

TEST_F(Figures, APdfHasRealTextAndLooksLikeThePng) {
    if (!has_program("pdftotext")) GTEST_SKIP() << "Poppler is not installed.";
    write("a.pdf");
    const std::string text = output_of("pdftotext -raw a.pdf -");
    EXPECT_THAT(text, HasSubstr(std::string(hard_label)));
    EXPECT_EQ(text.find("β"), text.rfind("β"));
    EXPECT_THAT(output_of("pdffonts a.pdf"), testing::ContainsRegex("DejaVuSans.*yes yes yes"));
    EXPECT_THAT(output_of("pdfinfo a.pdf"), HasSubstr("288 x 192 pts"));
    output_of("pdftoppm -r 150 -singlefile a.pdf b");
    expect_like_png(read_ppm(folder / "b.ppm"));

    // The pixels under the vectors have no marks.
    output_of("pdfimages a.pdf c");
    succeed(words_of("render --look journal --c -1,0 --size 600x400 -o bare.png"));
    EXPECT_EQ(largest_difference(read_ppm(folder / "c-000.ppm"), read_png(folder / "bare.png")), 0);
}

TEST_F(Figures, AnSvgHasRealTextAndLooksLikeThePng) {
    write("a.svg");
    const std::string svg = read_text(folder / "a.svg");
    EXPECT_THAT(svg, HasSubstr(">α z₀ \"&lt;&amp;&gt;; \\n 'é' (ﬁ</text>"));
    EXPECT_THAT(svg, HasSubstr(R"(width="288.000pt" height="192.000pt")"));
    if (!has_program("rsvg-convert")) GTEST_SKIP() << "librsvg is not installed.";
    output_of("rsvg-convert -b white -w 600 -h 400 -o b.png a.svg");
    expect_like_png(read_png(folder / "b.png"));
}

TEST_F(Figures, WhatAFileCannotHoldIsRefusedOrAnnounced) {
    for (const auto& [command, cause] :
         {std::pair{"render --size 12001x12000 -o a.svg", "12000x12000"},
          {"render --size 300x20 --dpi 1 -o a.pdf", "300 by 20 inches"},
          {"render --bits 16 -o a.pdf", "16 bits"},
          {"animate --cycle --size 8x8 -o %d.svg", "frames are pictures"},
          {"animate --turn-sphere -o %d.png", "--sphere on"}}) {
        const Outcome outcome = run(words_of(command));
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    const Words small = words_of("render --backend cpu --size 40x40 -o a.pdf --label");
    expect_failure(run(small + Words{"0,0 𝔻"}), 2, "U+1D53B");
    EXPECT_TRUE(folder.names().empty());
    EXPECT_THAT(succeed(small + Words{"0,0 集"}).err, HasSubstr("lacks '集' (U+96C6)"));
    EXPECT_THAT(succeed(small + Words{"0,0 a", "--sphere", "on"}).err, HasSubstr("not drawn"));
}

TEST_F(Figures, TheJournalLookIsBlackOnWhiteWithAGreyInside) {
    succeed(words_of("render --look journal --c 0,0 --span 4 --size 2000x2000 -o a.png"));
    const Picture disc = read_png(folder / "a.png");
    EXPECT_EQ(*disc.at(1000, 1000), 0xdc);
    EXPECT_EQ(*disc.at(1500, 1000), 0);
    EXPECT_EQ(*disc.at(1510, 1000), 255);
}

TEST_F(Figures, TheGlobeIsFramedRoundAndLitFromTheUpperLeft) {
    const std::string grey = "--palette #808080 --interior 808080 --dither off ";
    for (const std::string flags : {"", "--rotate 100", "--preset vortex --layers smooth"}) {
        const Picture picture = globe(grey + flags);
        int on_globe = 0;
        for (int i = 0; i < 220 * 220; ++i) {
            const std::uint8_t* pixel = picture.at(i % 220, i / 220);
            on_globe += pixel[2] - pixel[0] < 5 ? 1 : 0;  // The background is bluish.
        }
        EXPECT_NEAR(on_globe, 31'416, 60) << flags;
        EXPECT_GT(*picture.at(80, 70), *picture.at(170, 170) + 50) << flags;
    }
}

TEST_F(Figures, TheGlobeIsAlikeInEveryKindOfPixel) {
    const Picture plain = globe("--dither off");
    succeed(words_of("render --scene a.png -o a.exr"));
    const ExrPicture linear = read_exr(folder / "a.exr");
    for (const auto& [x, y] : {std::pair{3, 3}, {80, 70}, {150, 160}}) {
        const double blue = linear.channels.at("B").at(Size{220, y}.area() + x);
        EXPECT_NEAR(255 * (1.055 * std::pow(blue, 1 / 2.4) - 0.055), plain.at(x, y)[2], 1.5);
    }
    succeed(words_of("render --scene a.png --transparent inside -o b.exr"));
    const ExrPicture clear = read_exr(folder / "b.exr");
    EXPECT_EQ(clear.channels.at("A").at(0), 0);
    EXPECT_EQ(clear.channels.at("A").at(30 * 220 + 110), 1);
}

TEST_F(Figures, AFilmOfTheGlobeTurnsOnceAtASteadySpeed) {
    succeed(
        words_of("animate --sphere on --sphere-spin 30 --turn-sphere --frames 4 --size 220x220 "
                 "--max-iter 100 -o f/%d.png"));
    for (int frame = 0; frame < 4; ++frame) {
        const auto file = folder / fmt::format("f/{}.png", frame);
        EXPECT_NEAR(open_scene(file).scene.formula.sphere.spin_deg, 30 + 90 * frame, 1e-9);
    }
    EXPECT_EQ(
        largest_difference(read_png(folder / "f/0.png"), globe("--sphere-spin 30 --max-iter 100")),
        0);
}

}  // namespace
}  // namespace juliascope::test
