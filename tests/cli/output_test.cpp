// What a file can hold: 16 bits, transparency, JPEG, fields of numbers, an outline and marks.
#include <png.h>
#include <cstring>
#include <fstream>
#include <set>

#include "render/base/text.h"
#include "render/formats/open.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

class Output : public Command {
protected:
    std::filesystem::path render(const std::string& flags, const std::string& name) {
        succeed(words_of("render --backend cpu " + flags + " -o " + name));
        return folder / name;
    }

    template <typename Value>
    std::vector<Value> numbers(const std::string& flags, const char* type) {
        const std::string file = read_text(render(flags, "a.npy"));
        EXPECT_THAT(file.substr(0, 128), HasSubstr(type));
        std::vector<Value> values((file.size() - 128) / sizeof(Value));
        std::memcpy(values.data(), &file[128], file.size() - 128);
        return values;
    }

    // Each part as it is in the file, row after row.
    static std::vector<int> parts_of_png(const std::filesystem::path& path) {
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                                   std::fclose);
        png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
        png_infop info = png_create_info_struct(png);
        png_init_io(png, file.get());
        png_read_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
        const std::size_t step = png_get_bit_depth(png, info) / 8;
        std::vector<int> parts;
        for (const png_byte* row :
             std::span(png_get_rows(png, info), png_get_image_height(png, info))) {
            for (std::size_t at = 0; at < png_get_rowbytes(png, info); at += step)
                parts.push_back(step == 1 ? row[at] : 256 * row[at] + row[at + 1]);
        }
        png_destroy_read_struct(&png, &info, nullptr);
        return parts;
    }
};

TEST_F(Output, SixteenBitsAreTheSameColoursMoreFinely) {
    for (const std::string size : {"60x40", "700x500"}) {
        const std::string scene = "--light 0.6 --dither off --size " + size;
        const std::vector<int> coarse = parts_of_png(render(scene, "a.png"));
        const std::vector<int> fine = parts_of_png(render(scene + " --bits 16", "b.png"));
        ASSERT_EQ(fine.size(), coarse.size());
        // Beside rounding, 16 bits blend two entries of the palette's table where 8 bits take one.
        for (std::size_t i = 0; i < fine.size(); ++i)
            ASSERT_NEAR(fine[i] / 257.0, coarse[i], 1.5) << i;
        EXPECT_GT(std::set(fine.begin(), fine.end()).size(), 2000);
    }
    EXPECT_EQ(read_text(render("--scene b.png", "c.png")), read_text(folder / "b.png"));
}

TEST_F(Output, TheOutsideOrTheInsideCanBeTransparent) {
    const std::string disc =
        "--c 0,0 --span 4 --size 40x40 --samples 4 --interior 336699 --transparent ";
    const std::vector<int> kept = parts_of_png(render(disc + "outside", "a.png"));
    const std::vector<int> cut = parts_of_png(render(disc + "inside --bits 16", "b.png"));
    double area = 0;
    for (std::size_t i = 0; i < kept.size(); i += 4) {
        area += kept[i + 3] / 255.0 / 100;
        ASSERT_NEAR(kept[i + 3] / 255.0 + cut[i + 3] / 65535.0, 1, 0.005);
        // The edge has no fringe of the colour that was left out.
        ASSERT_EQ(kept[i + 2], kept[i + 3] > 0 ? 0x99 : 0);
    }
    EXPECT_NEAR(area, 3.14, 0.02);
}

TEST_F(Output, AJpegCarriesItsSceneAndLooksLikeThePng) {
    const std::string scene = "--c 0.3,0 --size 80x60 --samples 3 --dpi 200 --center 0." +
                              std::string(40'000, '1') + ",0." + std::string(30'000, '2');
    const Document document = open_scene(render(scene, "a.JPG"));
    EXPECT_EQ(document.scene, open_scene(render(scene, "a.png")).scene);
    std::ofstream(folder / "padded.jpg") << read_text(folder / "a.JPG").insert(3, "\xff\xff");
    EXPECT_EQ(open_scene(folder / "padded.jpg").scene, document.scene);
    EXPECT_LT(read_text(render("--size 80x60 --quality 20", "b.jpg")).size(),
              read_text(render("--size 80x60", "c.jpg")).size() / 3 * 2);
    if (!has_program("ffmpeg")) GTEST_SKIP() << "no ffmpeg to decode it";
    ASSERT_EQ(Process(words_of("ffmpeg -i a.JPG decoded.ppm"), folder.path()).wait().status, 0);
    EXPECT_LT(largest_difference(read_ppm(folder / "decoded.ppm"), read_png(folder / "a.png")), 25);
}

TEST_F(Output, WhatAFormatCannotHoldIsRefused) {
    for (const auto& [flags, cause] : {std::pair{"render --bits 16 -o a.jpg", "16 bits"},
                                       {"render --bits 12 -o a.png", "'12'"},
                                       {"render --transparent inside -o a.ppm", "only a .png"},
                                       {"render --field basin -o a.png", ".npy"},
                                       {"render --quality 50 -o a.png", ".jpg"},
                                       {"render --size 70000x10 -o a.jpg", "65,500"},
                                       {"animate --cycle --bits 16 -o a.mp4", "numbered frames"}})
        expect_failure(run(words_of(flags)), 2, cause);
    EXPECT_EQ(folder.names(), Words{});
}

TEST_F(Output, FieldsOfTheUnitDiscAreThoseOfTheMathematics) {
    const std::string disc =
        "--c 0,0 --span 0.5 --center 1,0 --size 10x1 --precision double --field ";
    const auto distances = numbers<double>(disc + "distance", "<f8");
    const auto smooth = numbers<double>(disc + "smooth", "<f8");
    const auto basins = numbers<std::uint32_t>(disc + "basin", "<u4");
    for (std::size_t i = 0; i < 10; ++i) {
        const double radius = std::abs(0.5 * static_cast<double>(i) - 1.25);
        EXPECT_NEAR(distances.at(i), radius < 1 ? 0 : radius * std::log(radius) / 0.5, 1e-13);
        EXPECT_NEAR(smooth.at(i),
                    radius < 1 ? 1000 : 1 + std::log2(std::log(1000) / std::log(radius)), 1e-4);
        EXPECT_EQ(basins.at(i), radius < 1 ? 1 : 0);
    }
    const auto roots = numbers<std::uint32_t>("--formula newton --size 20x20 --field basin", "<u4");
    EXPECT_EQ(std::set(roots.begin(), roots.end()), (std::set{1U, 2U, 3U}));
    const auto many =
        numbers<std::uint32_t>("--formula newton(z^20-1) --size 20x20 --field basin", "<u4");
    EXPECT_EQ(std::set(many.begin(), many.end()).size(), 20);
}

// For exp(z) + c, the distance at escape is about Re z / |z'| of the step before.
TEST_F(Output, TheDistanceOfAnExponentialIsKnownEvenWhereItOverflows) {
    const auto distances = numbers<double>(
        "--formula exp(z)+c --c -2,0 --center 4,0 --span 0.4 --size 20x1 --escape-radius 1000 "
        "--field distance",
        "<f8");
    std::set<bool> known;
    for (std::size_t i = 0; i < 20; ++i) {
        long double z = 4 + 0.4L * (static_cast<long double>(i) - 9.5L);
        long double slope = 1;
        if (z < 1.15) continue;  // It is drawn to a fixed point.
        long double before = 0;
        while (z < 1000) {
            before = z / slope;
            slope *= std::exp(z);
            z = std::exp(z) - 2;
        }
        known.insert(z < 1e300);
        if (z < 1e300) {
            EXPECT_NEAR(distances.at(i) / (z * std::log(z) / slope / 0.4), 1, 1e-9) << i;
        } else {
            EXPECT_NEAR(distances.at(i) / (before / 0.4), 1, 1e-9) << i;
        }
    }
    EXPECT_EQ(known.size(), 2);
}

TEST_F(Output, NumbersAreInDoubleWhereAPictureWouldBeInFloat) {
    const Words view =
        words_of("render --c -0.62362667,-0.68116899 --span 0.039 --size 192x144 -o");
    EXPECT_THAT(succeed(view + Words{"a.png"}).out, HasSubstr("in float"));
    succeed(view + Words{"double.npy", "--precision", "double"});
    succeed(view + Words{"auto.npy"});
    succeed(words_of("render --scene a.png -o again.npy"));
    EXPECT_TRUE(read_text(folder / "auto.npy") == read_text(folder / "double.npy"));
    EXPECT_TRUE(read_text(folder / "again.npy") == read_text(folder / "double.npy"));
}

TEST_F(Output, WhatCannotBeShownIsAnnounced) {
    for (const auto& [flags, warning] :
         {std::pair{"--c 0.3,0 --field distance -o a.npy", "NaN at 1 of the pixels"},
          {"--plane parameter --field basin -o a.npy", "basin is not known"},
          {"--formula z+z^14 --inside auto -o a.png", "over 12 families"},
          {"--formula z+z^2(1-z) --inside auto -o a.png", "a further attractor"},
          {"--formula z+0.5(z^2-1)^2 --inside auto -o a.png", "a further attractor"},
          {"--formula tricorn --c 0.25,0 --inside auto -o a.png", "petals were not found"},
          {"--c 0.3,0 --axes on --transparent outside -o a.png", "whole picture is transparent"},
          {"--c 0,0 --span 1 --transparent inside --bits 16 -o a.png", "whole picture"}})
        EXPECT_THAT(run(words_of(std::string("render --size 21x21 ") + flags)).err,
                    HasSubstr(warning));
    EXPECT_THAT(
        run(words_of("animate --size 8x8 --frames 2 --cycle --transparent outside -o %d.png")).err,
        HasSubstr("whole picture"));
    for (const char* flags :
         {"--c 0,0 --transparent outside -o a.png", "--c -1,0 --field basin -o a.npy",
          "--formula z+z^4 --inside auto -o a.png",
          "--formula lambda --c exp(2pi*i*phi) --inside auto -o a.png"})
        EXPECT_THAT(run(words_of(std::string("render --backend cpu --size 21x21 ") + flags)).err,
                    testing::Not(HasSubstr("juliascope:")));
}

TEST_F(Output, AnOutlineIsAsWideAtAnySizeAndLosesNoFilament) {
    const auto black = [](const Picture& picture, int x, int y) { return *picture.at(x, y) < 150; };
    const std::string white = " --palette #ffffff --interior ffffff --span 4.4 --outline ";
    for (const int side : {110, 440}) {
        const Picture disc = read_png(render(
            "--c 0,0" + white + "0.03 --size " + std::to_string(side) + "x" + std::to_string(side),
            "a.png"));
        int width = 0;
        for (int x = 0; x < side; ++x) width += black(disc, x, side / 2) ? 1 : 0;
        EXPECT_NEAR(width / 2.0 / side, 0.0283, 0.005);  // Where r ln r is 0.03 of the span.
    }
    // This set is the segment from -2 to 2, and runs between two rows of pixels.
    const Picture segment = read_png(render("--c -2,0" + white + "1e-6 --size 44x44", "a.png"));
    for (int x = 3; x < 41; ++x) EXPECT_TRUE(black(segment, x, 22) && !black(segment, x, 24)) << x;
}

TEST_F(Output, ADitherKeepsTheMeanOfASlowGradient) {
    const std::string scene = "--center 3,0 --span 0.01 --size 64x64 --palette #304050,#38464e";
    const std::vector<int> dithered = parts_of_png(render(scene, "a.png"));
    const std::vector<int> truth = parts_of_png(render(scene + " --bits 16", "b.png"));
    EXPECT_NE(dithered, parts_of_png(render(scene + " --dither off", "c.png")));
    for (std::size_t part = 0; part < 3; ++part) {
        double error = 0;
        for (std::size_t i = part; i < truth.size(); i += 3)
            error += dithered[i] - truth[i] / 257.0;
        EXPECT_NEAR(error / (64 * 64), 0, 0.12);
    }
}

// z² - 1 has the cycle 0, -1, and the fixed points (1 ± √5) / 2.
TEST_F(Output, MarksLieWhereTheirPointsAre) {
    const std::string scene = "--c -1,0 --span 4 --size 800x800 --palette #000000 ";
    const auto at = [](const Picture& picture, double re, double im) {
        const std::uint8_t* pixel =
            picture.at(static_cast<int>(400 + 200 * re), static_cast<int>(400 - 200 * im));
        return Rgb{pixel[0], pixel[1], pixel[2]};
    };
    const Picture points = read_png(render(scene + "--fixed-points on --orbit 0,0.7", "a.png"));
    EXPECT_EQ(at(points, 0, 0.7), (Rgb{110, 235, 160}));
    EXPECT_EQ(at(points, -1.49, 0), (Rgb{110, 235, 160}));
    EXPECT_EQ(at(points, -1, 0), (Rgb{255, 205, 70}));
    for (const double fixed : {1.618, -0.618})
        EXPECT_EQ(at(points, fixed, 0.026), (Rgb{255, 110, 130}));

    const Picture rulers = read_png(render(scene + "--axes on --scale on", "b.png"));
    for (const auto& [re, im] :
         {std::pair{0.5, 0.0}, {0, -1.3}, {1, 0.02}, {-1.7, -1.8}, {-0.81, -1.8}})
        EXPECT_GT(at(rulers, re, im).r, 200) << re << im;
    EXPECT_EQ(at(rulers, -0.7, -1.8), Rgb{});
    EXPECT_THAT(
        succeed(words_of("render --plane parameter --fixed-points on --size 8x8 -o a.png")).err,
        HasSubstr("not drawn"));
}

}  // namespace

}  // namespace juliascope::test
