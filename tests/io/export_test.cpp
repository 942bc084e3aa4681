#include "render/export/export.h"

#include <complex>

#include "app/bench/scenes.h"
#include "render/engine/engine.h"
#include "render/formats/open.h"
#include "render/formats/presets.h"
#include "tests/support/picture.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"
#include "tests/support/true_colour.h"

namespace juliascope::test {
namespace {

class Export : public testing::Test {
protected:
    std::filesystem::path write(const std::string& name, const Scene& scene, Size size,
                                const ExportControl& control = {}) {
        ImageFile file(folder / name, size, IfExists::replace, options);
        ComputeSettings settings;
        settings.backend = BackendChoice::cpu;
        settings.threads = threads;
        Engine engine(settings);
        ExportPool pool(engine, control);
        export_image({scene}, file, pool);
        return folder / name;
    }

    Folder folder;
    int threads = 3;
    FileOptions options;
};

TEST_F(Export, PngAndPpmHoldTheSamePixels) {
    for (const Size size : {Size{1, 1}, Size{3, 200}, Size{333, 211}}) {
        const Picture png = read_png(write("a.png", {}, size));
        EXPECT_EQ(png.size, size);
        EXPECT_EQ(largest_difference(png, read_ppm(write("a.PPM", {}, size))), 0);
    }
    EXPECT_GT(read_png(folder / "a.png").colour_count(), 500);
}

TEST_F(Export, APngThatThreadsCompressTogetherIsWholeAndTheSameForAnyNumberOfThem) {
    const Scene scene = scene_of({{"max-iter", "40"}});
    const std::string bytes = read_text(write("a.png", scene, {701, 500}));
    EXPECT_NE(bytes.find("IDAT"), bytes.rfind("IDAT")) << "it is in one piece";
    EXPECT_EQ(
        largest_difference(read_png(folder / "a.png"), read_ppm(write("a.ppm", scene, {701, 500}))),
        0);
    threads = 1;
    EXPECT_TRUE(read_text(write("b.png", scene, {701, 500})) == bytes);
}

TEST_F(Export, AnExrIsTheSameInStripsAndOnAnyNumberOfThreads) {
    options.pixels = {PixelFormat::float_bits, Transparent::inside};
    const Scene scene =
        scene_of({{"c", "-1"}, {"max-iter", "40"}, {"axes", "on"}, {"relief", "0.5"}});
    const std::string bytes = read_text(write("a.exr", scene, {701, 380}));
    EXPECT_TRUE(read_text(write("b.exr", scene, {701, 380}, {.one_piece_pixels = 20'000})) ==
                bytes);
    threads = 1;
    EXPECT_TRUE(read_text(write("b.exr", scene, {701, 380})) == bytes);
}

TEST_F(Export, NpyHoldsTheReferenceCounts) {
    const Scene scene =
        scene_of({{"center", "0.1,0.3"}, {"precision", "double"}, {"samples", "3"}});
    EXPECT_EQ(read_npy(write("a.npy", scene, {97, 55}), {97, 55}),
              reference_counts(scene, {97, 55}, Precision::float64));
}

TEST_F(Export, BandsHaveOneColourACountAndTheInsideIsBlack) {
    const Scene scene = scene_of({{"c", "-1"}, {"colouring", "banded"}, {"precision", "double"}});
    const Picture picture = read_png(write("a.png", scene, {90, 60}));
    const std::vector<std::uint32_t> counts = reference_counts(scene, {90, 60}, Precision::float64);
    std::map<std::uint32_t, Rgb> colour_of{{scene.max_iter, {0, 0, 0}}};
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const Rgb colour{picture.bytes[3 * i], picture.bytes[3 * i + 1], picture.bytes[3 * i + 2]};
        ASSERT_EQ(colour_of.emplace(counts[i], colour).first->second, colour);
    }
    EXPECT_GT(picture.colour_count(), 10);
}

TEST_F(Export, StripsGiveThePixelsOfOnePiece) {
    ExportControl in_strips;
    in_strips.one_piece_pixels = 1000;
    int round = 0;
    for (const char* preset : {"dust", "deep-100"}) {
        for (const Source mode :
             {Source::smooth, Source::banded, Source::histogram, Source::distance}) {
            Scene scene = preset_named(preset).document.scene;
            scene.chooses_limit = false;
            scene.colouring.base().source = mode;
            scene.colouring.base().relief = round % 3 == 1 ? 0.7 : 0;
            scene.samples = ++round % 3 == 0 ? 2 : 1;
            const Size size = round == 3 ? Size{301, 270} : Size{61, 47};
            const Picture whole = read_png(write("a.png", scene, size));
            EXPECT_EQ(largest_difference(whole, read_png(write("b.png", scene, size, in_strips))),
                      0)
                << round;
            EXPECT_EQ(largest_difference(whole, read_ppm(write("b.ppm", scene, size, in_strips))),
                      0)
                << round;
            EXPECT_EQ(open_scene(folder / "b.png").scene, scene);
        }
    }
    EXPECT_EQ(read_npy(write("a.npy", {}, {61, 47}, in_strips), {61, 47}),
              read_npy(write("b.npy", {}, {61, 47}), {61, 47}));
}

TEST_F(Export, TheHistogramGivesEachColourAnEqualArea) {
    const Scene scene = scene_of({{"colouring", "histogram"},
                                  {"palette", "0:#000000,0.375:#808080,0.75:#ffffff"},
                                  {"span", "1"}});
    const Picture picture = read_png(write("a.png", scene, {200, 150}));
    const auto dark = std::count_if(picture.bytes.begin(), picture.bytes.end(),
                                    [](std::uint8_t value) { return value < 128; });
    EXPECT_NEAR(static_cast<double>(dark) / static_cast<double>(picture.bytes.size()), 0.5, 0.02);
}

// Steps backwards lead onto the set, where no pixel's centre ever lies.
TEST_F(Export, TheDistanceEstimateShowsADendrite) {
    const Picture picture = read_png(write("a.png",
                                           scene_of({{"c", "i"},
                                                     {"colouring", "distance"},
                                                     {"palette", "#000000,#ffffff"},
                                                     {"interior", "ffffff"}}),
                                           {200, 200}));
    Random random(11);
    std::complex<double> z = 1;
    for (int i = 0; i < 300; ++i) {
        z = std::sqrt(z - std::complex<double>(0, 1)) * (random.chance(0.5) ? 1.0 : -1.0);
        if (i < 30) continue;
        ASSERT_GT(*picture.at(static_cast<int>(100 + z.real() * 62.5),
                              static_cast<int>(100 - z.imag() * 62.5)),
                  170)
            << z;
    }
    EXPECT_LT(*picture.at(10, 190), 10);
}

TEST_F(Export, DeepPicturesAreNeitherFlatNorNoise) {
    const Picture picture = read_png(write("a.png", bench_scene("deep-1000").scene, {160, 120}));
    EXPECT_GT(picture.colour_count(), 400);
    int jumps = 0;
    for (std::size_t i = 3; i < picture.bytes.size(); ++i)
        jumps += std::abs(picture.bytes[i] - picture.bytes[i - 3]) > 20 ? 1 : 0;
    EXPECT_LT(jumps, 160 * 120 * 3 / 5);
}

TEST_F(Export, EveryPresetShowsAPicture) {
    EXPECT_GE(presets().size(), 55);
    for (const Preset& preset : presets()) {
        EXPECT_TRUE(preset.document.warnings.all().empty());
        EXPECT_EQ(Planner().plan(preset.document.scene, {48, 36}, true).warnings.text(), "")
            << preset.key;
        EXPECT_GT(read_png(write("a.png", preset.document.scene, {48, 36})).colour_count(), 8)
            << preset.key;
    }
}

TEST_F(Export, SamplesAreThePixelsOfALargerImageAveragedAsLight) {
    const Picture fine = read_png(write("fine.png", scene_of({{"precision", "double"}}), {80, 60}));
    const Picture mean = read_png(
        write("mean.png", scene_of({{"precision", "double"}, {"samples", "2"}}), {40, 30}));
    for (int i = 0; i < 40 * 30 * 3; ++i) {
        const int x = i / 3 % 40;
        const int y = i / 3 / 40;
        double light = 0;
        for (int k = 0; k < 4; ++k) {
            const std::uint8_t* sample = fine.at(2 * x + k % 2, 2 * y + k / 2);
            light += to_linear(sample[i % 3] / 255.0) / 4;
        }
        ASSERT_NEAR(mean.at(x, y)[i % 3], 255 * to_srgb(light), 1.1)
            << "the larger image was rounded, and the samples were not";
    }
}

TEST_F(Export, CancellingLeavesTheOldFile) {
    write_text(folder / "a.ppm", "old");
    const std::atomic<bool> cancel{true};
    ExportControl control;
    control.cancel = &cancel;
    EXPECT_EQ(read_text(write("a.ppm", {}, {64, 64}, control)), "old");
    EXPECT_EQ(folder.names(), Words{"a.ppm"});
}

}  // namespace
}  // namespace juliascope::test
