// Kalles Fraktaler's locations, palettes and pictures.
#include <fmt/format.h>

#include "render/formats/text_file.h"
#include "tests/formats/imported_counts.h"
#include "tests/formats/refusal.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

Document kfr(const std::string& text) {
    return open_text(decoded_text(text)).entries.at(0).load();
}

TEST(KallesFraktaler, ALocationOpensOnTheMapWithItsCentreAsC) {
    EXPECT_EQ(open_scene(sample("others/place.kfr")).scene, scene_of({{"plane", "parameter"},
                                                                      {"c", "-0.8,0.156"},
                                                                      {"center", "-0.8,0.156"},
                                                                      {"span", "0.004"},
                                                                      {"escape-radius", "1000"},
                                                                      {"max-iter", "1000"}}));

    const std::string re = "-1." + std::string(1200, '7');
    const Document deep = kfr("\xef\xbb\xbfRe: " + re +
                              "\r\nIm: 1E-900\r\nZoom: 2.5E1100\r\nIterations: 600100\r\nColors: "
                              "0,0,0,\r\nMultiColors: \r\nPower: 3\r\nRatio: 360.000000\r\n");
    Scene black;
    black.colouring.base().palette = even_palette("Kalles Fraktaler", {Rgb{}});
    EXPECT_EQ(deep.scene, scene_of({{"plane", "parameter"},
                                    {"formula", "z^3+c"},
                                    {"escape-radius", "1000"},
                                    {"c", re + ",1e-900"},
                                    {"center", re + ",1e-900"},
                                    {"span", "1.6e-1100"},
                                    {"max-iter", "600100"}},
                                   black));
    EXPECT_THAT(deep.warnings.all(), testing::IsEmpty());
}

TEST(KallesFraktaler, ItsRightwardsStaysRightwards) {
    const std::string place = "Re: 0\nIm: 1\nZoom: 1\nRotateAngle: 30\n";
    EXPECT_EQ(kfr(place).scene.view.rotation_deg, 30);
    EXPECT_EQ(kfr(place + "ImagPointsUp: 1").scene.view.rotation_deg, -30);
}

// It turns a pixel's offset, with rows going down, then stretches it, and then may reflect it.
TEST(KallesFraktaler, AStretchedShipHasItsPixelsWhereThatProgramHasThem) {
    for (const bool points_up : {false, true}) {
        for (const double octaves : {1.5, -0.75}) {
            const std::string text = fmt::format(
                "Re: -0.5\nIm: -0.5\nZoom: 2\nIterations: 20\nFractalType: 1\nRotateAngle: 25\n"
                "StretchAngle: 70\nStretchAmount: {}\nImagPointsUp: {:d}",
                octaves, points_up);
            EXPECT_THAT(kfr(text).warnings.all(), testing::IsEmpty());
            expect_counts(text, 20, [&](Point place) {
                // Our picture is upside down beside one whose imaginary axis points down.
                const Point pixel = points_up ? std::conj(place) : place;
                const Point offset = stretched_along(pixel * turn_by(25), 70, std::exp2(octaves));
                return ship_count(
                    Point(-0.5, -0.5) + 2.0 * (points_up ? std::conj(offset) : offset), 20);
            });
        }
    }
    const Document extreme = kfr("Re: 0\nIm: 1\nZoom: 1\nStretchAmount: -2000");
    EXPECT_EQ(extreme.scene.view.shear, (Shear{max_shear_ratio, 90}));
    EXPECT_THAT(extreme.warnings.all(), testing::ElementsAre(testing::HasSubstr("StretchAmount")));
    expect_refusal("a.kfr", "Re: 0\nIm: 1\nZoom: 1\nStretchAngle: steep", "StretchAngle");
}

TEST(KallesFraktaler, ADeepShipKeepsEveryDigit) {
    const std::string re = "-1." + std::string(400, '7');
    const Document ship =
        kfr("Re: " + re + "\nIm: -1E-300\nZoom: 4E380\nFractalType: 1\nStretchAmount: 10");
    EXPECT_EQ(ship.scene.view,
              (View{{Decimal(re), Decimal("-1e-300")}, Decimal("1e-380"), 0, {0x1p20, 0}}));
    EXPECT_EQ(ship.scene.formula.step, "burning-ship");
    EXPECT_THAT(ship.warnings.all(), testing::IsEmpty());
}

TEST(KallesFraktaler, ItsColoursAreBlueFirstAndOpenWhateverTheFormula) {
    const std::string text = "Re: 0\nIm: 1\nZoom: 1\nColors: 1,2,3,4,5,6,\nInteriorColor: 7,8,9,\n";
    const std::vector<PaletteStop> stops{{0, {3, 2, 1}}, {0.5, {6, 5, 4}}};
    EXPECT_EQ(kfr(text).scene.colouring.base().palette.stops, stops);
    EXPECT_EQ(kfr(text).scene.colouring.interior, (Rgb{9, 8, 7}));

    const Folder folder;
    Warnings warnings;
    for (const char* name : {"a.kfp", "a.kfr", "a.txt"}) {
        write_text(folder / name, text + "FractalType: 45\nSeedR: 1\nMultiColor: 1\n");
        EXPECT_EQ(open_palette(folder / name, warnings).stops, stops) << name;
        EXPECT_THAT(warnings.all(), testing::ElementsAre(testing::HasSubstr("MultiColor"),
                                                         testing::HasSubstr("--interior 090807")));
    }
    EXPECT_EQ(open_file(sample("others/green-magenta.kfp")).palette,
              even_palette("green-magenta.kfp", {{0, 255, 0}, {255, 0, 255}}));
    expect_refusal("a.kfp", "Colors: 1,2,3,4,", "Colors has 4 numbers");
    EXPECT_THAT(kfr("Re: 0\nIm: 1\nZoom: 1\nColors: 1,2,256,").warnings.all(),
                testing::ElementsAre(testing::HasSubstr("left out: Colors '256'")));
}

TEST(KallesFraktaler, EachFractalTypeHasItsStep) {
    EXPECT_EQ(
        open_scene(sample("others/ship.kfr")).scene.formula,
        (Formula{.step = "burning-ship", .plane = Plane::parameter, .ending = Ending::escape}));

    using std::abs;
    using Step = Point (*)(double x, double y);
    const std::map<std::string, Step> steps{
        {"1\nPower: 3",
         [](double x, double y) {
             return Point((x * x - 3 * y * y) * abs(x), (3 * x * x - y * y) * abs(y));
         }},
        {"2", [](double x, double y) { return Point(abs(x * x - y * y), 2 * abs(x * y)); }},
        {"3", [](double x, double y) { return Point(abs(x * x - y * y), 2 * x * y); }},
        {"4", [](double x, double y) { return Point(x * x - y * y, -2 * x * y); }},
        {"4\nPower: 3",
         [](double x, double y) {
             return Point((3 * y * y - x * x) * x, (3 * x * x - y * y) * y);
         }},
        {"5", [](double x, double y) { return Point(abs(x * x - y * y), -2 * x * y); }},
        {"6", [](double x, double y) { return Point(x * x - y * y, -2 * abs(x) * y); }},
        {"7", [](double x, double y) { return Point(x * x - y * y, -2 * x * abs(y)); }},
        {"8", [](double x, double y) { return Point(abs(x * x - y * y), -2 * abs(x) * y); }},
        {"9", [](double x, double y) { return Point(abs(x * x - y * y), -2 * x * abs(y)); }}};
    for (const auto& type : steps) {
        const std::string text = "Re: -0.3\nIm: 0.1\nZoom: 1\nIterations: 20\nFractalType: ";
        expect_counts(text + type.first, 20, [&](Point place) {
            int count = 0;
            for (Point z; count < 20 && std::norm(z) < 1e6; ++count)
                z = type.second(z.real(), z.imag()) + Point(-0.3, 0.1) + 4.0 * place;
            return count;
        });
    }
}

TEST(KallesFraktaler, ItsPicturesHoldTheirLocation) {
    EXPECT_EQ(open_scene(sample("others/kf-place-inside.png")).scene,
              open_scene(sample("others/place.f3.toml")).scene);

    // A long comment is cut into segments anywhere, and another program's may come before it.
    const auto comment = [](const std::string& text) {
        return std::string{'\xff', '\xfe', 0, static_cast<char>(text.size() + 2)} + text;
    };
    const Folder folder;
    write_text(folder / "a.jpg", "\xff\xd8" + comment("Edited") + comment("Re: -0.8\r\nIm: 0.1") +
                                     comment("56\r\nZoom: 1E3\r\nIterations: 1000\r\n") +
                                     "\xff\xda");
    EXPECT_EQ(open_scene(folder / "a.jpg").scene, open_scene(sample("others/place.kfr")).scene);
}

TEST(KallesFraktaler, WhatCannotBeShownIsRefusedByName) {
    for (const auto& [text, cause] : {std::pair{"Im: 1\nZoom: 1", "\"Re:\""},
                                      {"Re: 0\nIm: 1", "\"Zoom:\""},
                                      {"Re: 0,5\nIm: 1\nZoom: 1", "Re '0,5'"},
                                      {"Re: 0.12\n345\nIm: 1\nZoom: 1", "several lines"},
                                      {"Re: 0\nRe: 1\nIm: 1\nZoom: 1", "twice"},
                                      {"Re: 0\nIm: 1\nZoom: 0", "above 0"},
                                      {"Re: 0\nIm: 1\nZoom: 1E200000", "1e-100000"},
                                      {"Re: 0\nIm: 1\nZoom: 1\nFractalType: 10", "FractalType"},
                                      {"Re: 0\nIm: 1\nZoom: 1\nSeedR: 0.1", "SeedR"},
                                      {"Re: 0\nIm: 1\nZoom: 1\nPower: 2.5", "Power"}})
        expect_refusal("a.kfr", text, cause);
}

}  // namespace
}  // namespace juliascope::test
