// An .exr: its linear colours, its data, its scene, and what is refused.
#include <fmt/format.h>
#include <sys/stat.h>

#include <cmath>
#include <complex>
#include <numbers>
#include <set>

#include "render/base/text.h"
#include "tests/cli/command_test.h"
#include "tests/support/exr_picture.h"

namespace juliascope::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

double light_of_srgb(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

class Exr : public Command {
protected:
    std::filesystem::path render(const std::string& flags, const std::string& name = "a.exr") {
        succeed(words_of("render --backend cpu " + flags + " -o " + name));
        return folder / name;
    }

    std::map<std::string, std::vector<double>> channels(const std::string& flags) {
        return read_exr(render(flags)).channels;
    }
};

TEST_F(Exr, TheHeaderNamesTheChannelsThePrimariesAndTheResolution) {
    const ExrPicture picture = read_exr(render("--size 31x17 --dpi 254"));
    EXPECT_EQ(picture.size, (Size{31, 17}));
    Words names;
    for (const auto& channel : picture.channels) names.push_back(channel.first);
    EXPECT_EQ(names,
              words_of("B G R basin count distance fraction inside normal.X normal.Y smooth"));
    EXPECT_THAT(picture.integer_channels, ElementsAre("basin", "count"));
    EXPECT_THAT(picture.floats_of("xDensity"), ElementsAre(254));
    EXPECT_THAT(picture.floats_of("chromaticities"),
                ElementsAre(0.64F, 0.33F, 0.3F, 0.6F, 0.15F, 0.06F, 0.3127F, 0.329F));
    EXPECT_FALSE(read_exr(render("--size 1x1")).attributes.contains("xDensity"));
}

TEST_F(Exr, ColoursAreThePicturesInLinearLightAndNeverRounded) {
    const std::string scene = "--size 300x250 --light 0.6 --samples 2";
    const auto exr = channels(scene);
    const std::string ppm = read_text(render(scene + " --bits 16", "a.ppm"));
    const std::size_t pixels = exr.at("R").size();
    const auto* part = reinterpret_cast<const unsigned char*>(&ppm[ppm.size() - 6 * pixels]);
    for (std::size_t i = 0; i < pixels; ++i) {
        for (const char* name : {"R", "G", "B"}) {
            ASSERT_NEAR(exr.at(name)[i], light_of_srgb((256 * part[0] + part[1]) / 65535.0), 3e-4);
            part += 2;
        }
    }
    // The two halves of this picture are lit differently, and 16 bits have only so many values.
    std::set<double> values;
    for (const char* name : {"R", "G", "B"})
        values.insert(exr.at(name).begin(), exr.at(name).end());
    EXPECT_GT(values.size(), 65536);
}

TEST_F(Exr, ColoursArePremultiplied) {
    const auto exr =
        channels("--c 0,0 --size 40x40 --samples 4 --interior 80ff00 --transparent outside");
    EXPECT_GT(std::set(exr.at("A").begin(), exr.at("A").end()).size(), 8);
    double area = 0;
    for (std::size_t i = 0; i < exr.at("A").size(); ++i) {
        const double opacity = exr.at("A")[i];
        ASSERT_NEAR(exr.at("R")[i], opacity * light_of_srgb(128 / 255.0), 2e-4);
        ASSERT_NEAR(exr.at("G")[i], opacity, 2e-4);
        area += opacity * (3.2 / 40) * (3.2 / 40);
    }
    EXPECT_NEAR(area, std::numbers::pi, 0.02);
}

TEST_F(Exr, TheDataOfTheUnitDiscAreThoseOfTheMathematics) {
    // Neither the samples nor the colouring change the data, which are of a pixel's centre.
    const auto exr = channels(
        "--c 0,0 --span 3 --size 30x30 --samples 2 --colouring banded --max-iter 3e9 --precision "
        "double");
    for (std::size_t i = 0; i < 900; ++i) {
        const std::size_t row = i / 30;
        const std::complex z((static_cast<double>(i % 30) - 14.5) / 10,
                             (14.5 - static_cast<double>(row)) / 10);
        const double r = std::abs(z);
        const bool inside = r < 1;
        ASSERT_EQ(exr.at("inside")[i], inside ? 1 : 0);
        ASSERT_EQ(exr.at("basin")[i], inside ? 1 : 0);
        const double steps = std::log2(std::log(1000) / std::log(r));
        ASSERT_EQ(exr.at("count")[i], inside ? 3e9 : std::ceil(steps));
        ASSERT_NEAR(exr.at("count")[i] + exr.at("fraction")[i], inside ? 3e9 : steps + 1, 1e-3);
        ASSERT_NEAR(exr.at("smooth")[i], inside ? 3e9 : steps + 1, 1e-3);
        ASSERT_NEAR(exr.at("distance")[i], inside ? 0 : r * std::log(r) / 3, 1e-3);
        ASSERT_NEAR(exr.at("normal.X")[i], inside ? 0 : z.real() / r, 2e-3);
        ASSERT_NEAR(exr.at("normal.Y")[i], inside ? 0 : z.imag() / r, 2e-3);
    }
}

TEST_F(Exr, CountsAndBasinsAreThoseOfANpy) {
    for (const std::string scene : {"--formula newton --precision double",
                                    "--c -0.122,0.745 --texture stripe --precision double",
                                    "--c 0,1 --center 0,1 --span 1e-30"}) {
        const auto exr = channels("--size 40x30 " + scene);
        for (const std::string field : {"count", "basin"}) {
            const auto npy = read_npy(
                render(fmt::format("--size 40x30 {} --field {}", scene, field), "a.npy"), {40, 30});
            EXPECT_EQ(exr.at(field), std::vector<double>(npy.begin(), npy.end())) << scene;
        }
    }
}

TEST_F(Exr, MarksGoOverTheColoursAndLeaveTheData) {
    const std::string scene = "--size 200x150 --transparent inside --c -1";
    const auto plain = channels(scene);
    const auto marked = channels(scene + " --axes on");
    EXPECT_EQ(marked.at("smooth"), plain.at("smooth"));
    int inked = 0;
    for (std::size_t i = 0; i < plain.at("A").size(); ++i) {
        ASSERT_GE(marked.at("A")[i], plain.at("A")[i]);
        ASSERT_LE(marked.at("G")[i], 1.001 * marked.at("A")[i]);
        inked += plain.at("A")[i] == 0 && marked.at("G")[i] > 0.1 ? 1 : 0;
    }
    EXPECT_GT(inked, 50);
}

TEST_F(Exr, ItCarriesItsSceneAndIsTheSameOnEveryDevice) {
    const std::string scene = "--preset vortex --size 50x30 --dpi 100 --transparent inside";
    const std::string bytes = read_text(render(scene));
    EXPECT_TRUE(read_text(render("--scene a.exr", "b.exr")) == bytes);
    EXPECT_TRUE(read_text(render("--scene a.exr", "b.png")) == read_text(render(scene, "a.png")));
    EXPECT_TRUE(read_text(render("--scene a.png", "b.exr")) == bytes);
    for (const std::string backend : {"reference", gpu_if_any() ? "cuda" : "auto"}) {
        succeed(words_of(fmt::format("render {} -o b.exr --backend {}", scene, backend)));
        EXPECT_TRUE(read_text(folder / "b.exr") == bytes) << backend;
    }
}

TEST_F(Exr, ADamagedOrForeignOneIsRefusedWithTheCause) {
    std::string bytes = read_text(render("--size 8x8"));
    write_text(folder / "cut.exr", bytes.substr(0, 700));
    expect_failure(run(words_of("render --scene cut.exr -o a.png")), 2,
                   "OpenEXR picture is damaged");
    write_text(folder / "other.exr", bytes.replace(bytes.find("juliascope"), 5, "other"));
    expect_failure(run(words_of("render --scene other.exr -o a.png")), 2,
                   "OpenEXR picture holds no scene");
}

TEST_F(Exr, WhatDoesNotFitItIsRefused) {
    ASSERT_EQ(mkfifo((folder / "pipe.exr").c_str(), 0600), 0);
    for (const auto& [flags, cause] : {std::pair{"render --bits 16 -o a.exr", "Leave out --bits"},
                                       {"render --bits 8 -o a.exr", "Leave out --bits"},
                                       {"render --field basin -o a.exr", "all of its channels"},
                                       {"render --quality 50 -o a.exr", ".jpg"},
                                       {"render --sidecar -o a.exr", "carries its own scene"},
                                       {"render -o pipe.exr", "cannot go into a pipe"},
                                       {"animate --cycle --bits 16 -o %d.exr", "Leave out --bits"},
                                       {"animate --cycle -o a.exr", "number the frames"}})
        expect_failure(run(words_of(flags)), 2, cause);
    EXPECT_EQ(folder.names(), Words{"pipe.exr"});
}

TEST_F(Exr, ABlurredFrameIsTheMeanOfItsMomentsWithTheDataOfItsMiddle) {
    // Frame 1 of 2 is at half a turn of the palette, and its two moments are 1/16 to either side.
    const std::string scene = " --size 40x30 --max-iter 200 --c -1 --transparent inside ";
    succeed(words_of("animate --cycle --frames 2 --motion-blur 2" + scene + "-o %d.exr"));
    const auto frame = read_exr(folder / "1.exr").channels;
    const auto early = channels(scene + "--offset 0.4375");
    std::vector<double> mean = channels(scene + "--offset 0.5625").at("R");
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] = (mean[i] + early.at("R")[i]) / 2;
    EXPECT_THAT(frame.at("R"), Pointwise(DoubleNear(1e-7), mean));
    for (const char* name : {"A", "smooth", "basin"}) EXPECT_EQ(frame.at(name), early.at(name));
}

TEST_F(Exr, ResumingMakesOnlyIncompleteFramesAgain) {
    const Words film = words_of("animate --zoom --span 0.1 --frames 4 --size 40x30 -o %d.exr");
    succeed(film);
    Words whole;
    for (const std::string name : {"1.exr", "2.exr", "3.exr"})
        whole.push_back(read_text(folder / name));
    write_text(folder / "1.exr", whole[0].substr(0, whole[0].size() - 1));
    write_text(folder / "2.exr", whole[1].substr(0, 500));
    write_text(folder / "3.exr", "");
    EXPECT_THAT(succeed(film + Words{"--resume"}).out, HasSubstr("Skipped 1"));
    EXPECT_TRUE(whole == (Words{read_text(folder / "1.exr"), read_text(folder / "2.exr"),
                                read_text(folder / "3.exr")}));
    expect_failure(run(film + words_of("--resume --transparent inside")), 2, "other settings");
}

}  // namespace
}  // namespace juliascope::test
