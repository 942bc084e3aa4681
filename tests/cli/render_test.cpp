#include <fmt/format.h>

#include "tests/cli/command_test.h"

#include "render/base/text.h"
#include "render/formats/open.h"
#include "render/formats/presets.h"
#include "render/scene/scene_fields.h"

namespace juliascope::test {
namespace {

TEST_F(Command, RenderObeysEverySceneFlagOnEveryBackEnd) {
    const std::map<std::string, std::string> fields{
        {"c", "-.8+0.156i"}, {"center", "-.25,.1"},  {"span", "0.7"},        {"rotate", "-30"},
        {"max-iter", "4e2"}, {"escape-radius", "2"}, {"precision", "double"}};
    Words arguments{"render", "--size", "71X43", "-o", "a é.npy"};
    for (const auto& [flag, text] : fields) arguments = arguments + Words{"--" + flag, text};
    for (const char* backend : {"auto", "cpu", "reference"}) {
        EXPECT_THAT(succeed(arguments + Words{"--backend", backend}).out,
                    HasSubstr("71x43 in double"));
        EXPECT_EQ(read_npy(folder / "a é.npy", {71, 43}),
                  reference_counts(scene_of(fields), {71, 43}, Precision::float64));
    }
}

TEST_F(Command, AShearThatIsFoundIsKeptInThePicture) {
    succeed({"render", "--shear", "auto", "--c", "0,1", "--center", "0,1", "--span", "1e-3",
             "--projection", "z + re(z)", "--size", "8x6", "-o", "a.png"});
    EXPECT_EQ(open_scene(folder / "a.png").scene.view.shear, (Shear{2, 90}));
    expect_failure(run({"render", "--shear", "0.5,10", "-o", "b.png"}), 2, "--shear");
}

TEST_F(Command, AnExportRendersAgainFromItself) {
    for (const std::string name : {"a.png", "a.ppm"}) {
        succeed({"render", "--preset", "deep-300", "--palette", "#102030,#ffffff", "--rotate", "10",
                 "--size", "40x30", "-o", name});
        succeed({"render", "--scene", name, "-o", "again-" + name});
        EXPECT_EQ(read_text(folder / name), read_text(folder / ("again-" + name)));
    }
    succeed({"render", "--scene", "a.png", "--size", "8x9", "--max-iter", "77", "-o", "b.png"});
    EXPECT_EQ(read_png(folder / "b.png").size, (Size{8, 9}));
    EXPECT_EQ(open_scene(folder / "b.png").scene.max_iter, 77);
}

TEST_F(Command, TheRecordedPrecisionHoldsUntilTheViewChanges) {
    write_text(folder / "a.toml", "c = 'i'\n[export]\nsize = '16x16'\nprecision = 'double'\n");
    EXPECT_THAT(succeed({"render", "--scene", "a.toml", "-o", "a.png"}).out,
                HasSubstr("16x16 in double"));
    EXPECT_THAT(succeed({"render", "--scene", "a.toml", "--span", "1e-30", "-o", "a.png"}).out,
                HasSubstr("in deep"));
}

TEST_F(Command, ACopiedCommandLineGivesTheSameSceneThroughAShell) {
    Scene scene = preset_named("deep-100").document.scene;
    scene.colouring.base().palette = {"custom", random_palette(1).stops};
    scene.colouring.interior = {1, 2, 3};
    const std::string name = "it's $(a) `b`.png";
    const std::string line =
        fmt::format("{} render {} --size 4x4 -o {}", shell_word(juliascope_path()),
                    scene_flags(scene), shell_word(name));
    EXPECT_EQ(Process({"sh", "-c", line}, folder.path()).wait().status, 0);
    EXPECT_EQ(open_scene(folder / name).scene, scene);
}

TEST_F(Command, PaperGivesTheSizeAndThePngSaysItsResolutionAndColourSpace) {
    succeed(
        {"render", "--paper", "A4", "--orientation", "portrait", "--dpi", "25.4", "-o", "a.png"});
    EXPECT_EQ(read_png(folder / "a.png").size, (Size{210, 297}));
    EXPECT_THAT(read_text(folder / "a.png"),
                HasSubstr(std::string("pHYs\0\0\x03\xe8\0\0\x03\xe8\x01", 13)));
    EXPECT_THAT(read_text(folder / "a.png"), HasSubstr("sRGB"));
    expect_failure(run({"render", "--paper", "A1", "--size", "9x9", "-o", "b.png"}), 2,
                   "--paper and --size");
}

TEST_F(Command, APictureThatCannotFitOnTheDiskIsRefusedAtOnce) {
    if (std::filesystem::space(folder.path()).available > 3'000'000'000'000)
        GTEST_SKIP() << "it would fit";
    expect_failure(run({"render", "--size", "1000000x1000000", "-o", "a.npy"}), 1,
                   "not enough space");
    EXPECT_EQ(folder.names(), Words{});
}

TEST_F(Command, FlagsTakeBothSpellings) {
    succeed({"render", "--size", "4x4", "--backend", "cpu", "-o", "color.png", "--centre", "1,2",
             "--coloring=log"});
    const Scene scene = open_scene(folder / "color.png").scene;
    EXPECT_EQ(scene.view.center.text(), "1,2");
    EXPECT_EQ(scene.colouring.base().source, Source::log);
}

TEST_F(Command, AMistypedPaletteListsTheUsersOwnToo) {
    write_text(folder / "juliascope/palettes/a.toml", "name = 'Dusk'\npalette = '#102030'");
    expect_failure(run_juliascope({"render", "--palette", "dusck", "-o", "a.png"}, folder,
                                  {"XDG_DATA_HOME=" + folder.path().string()}),
                   2, "silver, ink. Your own are: Dusk.");
}

TEST_F(Command, AnEntryIsChosenByNameAndAPaletteComesFromAFile) {
    write_text(folder / "mes vues é.PAR",
               "one { type=julia params=-1/0 }\nTwo { type=julia params=0/1 logmap=yes }\nm { "
               "type=ifs }");
    write_text(folder / "a b.MAP", "0 0 0\r\n255 128 0\r\n");
    const Words arguments{"render", "--scene", "mes vues é.PAR", "--size", "8x8", "-o", "a.png"};
    expect_failure(run(arguments), 2, "--entry: 'one', 'Two'.");
    expect_failure(run(arguments + Words{"--entry", "m"}), 2, "'ifs'");
    EXPECT_THAT(succeed(arguments + Words{"--entry", "two", "--palette", "a b.MAP"}).err,
                HasSubstr("'logmap=yes' is shown by the nearest here"));
    const Scene scene = open_scene(folder / "a.png").scene;
    EXPECT_EQ(scene.c.text(), "0,1");
    EXPECT_EQ(scene.colouring.base().palette.stops.back(), (PaletteStop{0.5, {255, 128, 0}}));
}

TEST_F(Command, RenderIsFullHdByDefault) {
    succeed({"render", "-o", "a.png"});
    EXPECT_EQ(read_png(folder / "a.png").size, (Size{1920, 1080}));
}

TEST_F(Command, AutoSaysWhyItUsedTheCpuButCudaIsNeverSwapped) {
    const Words arguments{"render", "--size", "8x8", "-o", "a.png"};
    expect_failure(run_without_gpu(arguments + Words{"--backend", "cuda"}), 1, "--backend cuda");
    EXPECT_EQ(folder.names(), Words{});
    const Outcome outcome = run_without_gpu(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("using the CPU: "));
}

TEST_F(Command, WithNoDisplayTheSetIsWrittenToANewPng) {
    write_text(folder / "julia.png", "mine");
    EXPECT_THAT(succeed({"0.285", "-0.01", "--size", "90x50"}).err, HasSubstr("no window"));
    succeed({"-.4+0.6i", "--size", "90x50"});
    succeed({"render", "--c", "0.285,-0.01", "--size", "90x50", "-o", "a.png"});
    succeed({"render", "--c", "-0.4,0.6", "--size", "90x50", "-o", "b.png"});
    EXPECT_EQ(read_text(folder / "julia.png"), "mine");
    EXPECT_EQ(largest_difference(read_png(folder / "julia-2.png"), read_png(folder / "a.png")), 0);
    EXPECT_EQ(largest_difference(read_png(folder / "julia-3.png"), read_png(folder / "b.png")), 0);
}

TEST_F(Command, InfoHelpAndVersionNeedNothing) {
    EXPECT_THAT(run_without_gpu({"info"}).out,
                testing::ContainsRegex("GPU +none: .*Instruction sets.*tuned"));
    EXPECT_THAT(succeed({"--version"}).out, testing::StartsWith("juliascope " JULIASCOPE_VERSION));
    EXPECT_THAT(succeed({"--help"}).out, HasSubstr("juliascope render"));
    EXPECT_THAT(succeed({"render", "--help"}).out, HasSubstr("--max-iter"));
    EXPECT_EQ(folder.names(), Words{});
}

TEST_F(Command, ARecordedPrecisionThatWasWrongIsNotUsedAgain) {
    write_text(folder / "a.toml",
               "c = '0.25000001,0'\nmax_iter = 1e5\n[export]\nsize = '16x16'\nprecision = 'float'");
    const Outcome outcome = succeed({"render", "--scene", "a.toml", "-o", "a.png"});
    EXPECT_THAT(outcome.out, HasSubstr("16x16 in double"));
    EXPECT_THAT(outcome.err, HasSubstr("first made in float"));

    write_text(folder / "a.toml",
               "c = 0.25\nmax_iter = 2e6\n[export]\nsize = '4x4'\nprecision = 'float'");
    const Outcome in_doubt = succeed({"render", "--scene", "a.toml", "-o", "a.png"});
    EXPECT_THAT(in_doubt.out, HasSubstr("4x4 in float"));
    EXPECT_THAT(in_doubt.err, HasSubstr("too long to check"));
}

}  // namespace
}  // namespace juliascope::test
