#include "render/io/export.h"

#include "render/core/error.h"
#include "render/cpu/cpu_backend.h"
#include "tests/support/picture.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

class Export : public testing::Test {
protected:
    std::filesystem::path write(const std::string& name, const Scene& scene, Size size,
                                const ExportControl& control = {}) {
        ImageFile file(folder / name, size, IfExists::replace);
        CpuBackend backend;
        export_image(scene, backend, {}, file, control);
        return folder / name;
    }

    Folder folder;
};

TEST_F(Export, PngAndPpmHoldTheSamePixels) {
    for (const Size size : {Size{1, 1}, Size{3, 200}, Size{333, 211}}) {
        const Picture png = read_png(write("a.png", {}, size));
        EXPECT_EQ(png.size, size);
        EXPECT_EQ(largest_difference(png, read_ppm(write("a.PPM", {}, size))), 0);
    }
    EXPECT_GT(read_png(folder / "a.png").colour_count(), 500);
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

TEST_F(Export, StripsLeaveNoSeam) {
    ExportControl in_strips;
    in_strips.strip_pixels = 1000;
    for (const char* samples : {"1", "3"}) {
        const Scene scene = scene_of({{"samples", samples}});
        EXPECT_EQ(largest_difference(read_png(write("a.png", scene, {101, 77})),
                                     read_png(write("b.png", scene, {101, 77}, in_strips))),
                  0);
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
        ASSERT_NEAR(mean.at(x, y)[i % 3], 255 * to_srgb(light), 0.7);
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

TEST(AtomicFile, RefusesANameThatIsTakenEvenAtTheLastMoment) {
    const Folder folder;
    {
        AtomicFile file(folder / "a.png", IfExists::refuse);
        file.write("ours");
        write_text(folder / "a.png", "theirs");
        EXPECT_THROW(file.commit(), std::runtime_error);
    }
    EXPECT_THROW(AtomicFile(folder / "a.png", IfExists::refuse), InputError);
    EXPECT_EQ(read_text(folder / "a.png"), "theirs");
    EXPECT_EQ(folder.names(), Words{"a.png"});
    EXPECT_EQ(unused_name(folder / "a.png"), folder / "a-2.png");
}

TEST(AtomicFile, WritesThroughALinkAndKeepsPermissions) {
    namespace fs = std::filesystem;
    const Folder folder;
    write_text(folder / "real", "old");
    fs::permissions(folder / "real", fs::perms::owner_all);
    fs::create_symlink("real", folder / "link");
    AtomicFile file(folder / "link", IfExists::replace);
    file.write("new");
    file.commit();
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_text(folder / "real"), "new");
    EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_all);
}

}  // namespace
}  // namespace juliascope::test
