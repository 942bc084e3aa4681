// Kalles Fraktaler's locations.
#include "render/formats/text_file.h"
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
                                                                      {"max-iter", "1000"}}));

    const std::string re = "-1." + std::string(1200, '7');
    const Document deep = kfr("\xef\xbb\xbfRe: " + re +
                              "\r\nIm: 1E-900\r\nZoom: 2.5E1100\r\nIterations: 600100\r\nColors: "
                              "0,0,0,\r\nMultiColors: \r\nPower: 3\r\nRatio: 360.000000\r\n");
    EXPECT_EQ(deep.scene, scene_of({{"plane", "parameter"},
                                    {"formula", "z^3+c"},
                                    {"c", re + ",1e-900"},
                                    {"center", re + ",1e-900"},
                                    {"span", "1.6e-1100"},
                                    {"max-iter", "600100"}}));
    EXPECT_THAT(deep.warnings.all(), testing::IsEmpty());
}

TEST(KallesFraktaler, ItsRightwardsStaysRightwardsAndAStretchIsWarnedOf) {
    const std::string place = "Re: 0\nIm: 1\nZoom: 1\nRotateAngle: 30\n";
    EXPECT_EQ(kfr(place).scene.view.rotation_deg, 30);
    EXPECT_EQ(kfr(place + "ImagPointsUp: 1").scene.view.rotation_deg, -30);
    EXPECT_THAT(kfr(place + "StretchAmount: 2").warnings.all(),
                testing::ElementsAre(testing::HasSubstr("StretchAmount")));
}

TEST(KallesFraktaler, WhatCannotBeShownIsRefusedByName) {
    for (const auto& [text, cause] : {std::pair{"Im: 1\nZoom: 1", "\"Re:\""},
                                      {"Re: 0\nIm: 1", "\"Zoom:\""},
                                      {"Re: 0,5\nIm: 1\nZoom: 1", "Re '0,5'"},
                                      {"Re: 0.12\n345\nIm: 1\nZoom: 1", "several lines"},
                                      {"Re: 0\nRe: 1\nIm: 1\nZoom: 1", "twice"},
                                      {"Re: 0\nIm: 1\nZoom: 0", "above 0"},
                                      {"Re: 0\nIm: 1\nZoom: 1E20000", "1e-10000"},
                                      {"Re: 0\nIm: 1\nZoom: 1\nFractalType: 1", "FractalType"},
                                      {"Re: 0\nIm: 1\nZoom: 1\nSeedR: 0.1", "SeedR"},
                                      {"Re: 0\nIm: 1\nZoom: 1\nPower: 2.5", "Power"}})
        expect_refusal("a.kfr", text, cause);
}

}  // namespace
}  // namespace juliascope::test
