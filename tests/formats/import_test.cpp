// Other programs' files.
#include "render/scene/view.h"
#include "tests/formats/refusal.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Document load(const std::string& text) {
    return open_text(text).entries.at(0).load();
}

std::vector<Rgb> colours_of(const Palette& palette) {
    std::vector<Rgb> colours;
    colours.reserve(palette.stops.size());
    for (const PaletteStop& stop : palette.stops) colours.push_back(stop.colour);
    return colours;
}

TEST(Fractint, AnEntryGivesCTheViewAndTheLimits) {
    const Document document = load(
        "; a comment {\ncomment { x }\nMine { ; }\n RESET=2004 Type=JULIA params=-0.8/+.15\\\n   "
        "6\n corners=-1/3/2/-1 maxiter=500 bailout=100 }");
    EXPECT_EQ(document.name, "Mine");
    // ymin is above ymax, so the author saw it upside down.
    EXPECT_EQ(document.scene, scene_of({{"c", "-0.8,-0.156"},
                                        {"center", "1,-0.5"},
                                        {"span", "3"},
                                        {"max-iter", "500"},
                                        {"escape-radius", "10"},
                                        {"colouring", "banded"}}));
    EXPECT_THAT(document.warnings.all(), ElementsAre());
    EXPECT_EQ(load("a { type=julia }").scene, scene_of({{"c", "0.3,0.6"},
                                                        {"span", "3"},
                                                        {"max-iter", "150"},
                                                        {"escape-radius", "2"},
                                                        {"colouring", "banded"}}));
}

TEST(Fractint, SixCornersAndAnAngleTurnTheView) {
    // Top left (-3, -4), bottom right (3, 4), bottom left (3, -4).
    const View view = load("a { type=julia corners=-3/3/4/-4/3/-4 }").scene.view;
    EXPECT_EQ(point_at(view, offset_of(0, 0, {4, 3})).text(), "-3,-4");
    EXPECT_EQ(point_at(view, offset_of(0, 3, {4, 3})).text(), "3,-4");
    EXPECT_EQ(load("a { type=julia center-mag=0.1/0.2/4e+100/1/30 }").scene.view,
              (View{{Decimal("0.1"), Decimal("0.2")}, Decimal("5e-101"), -30}));
}

TEST(Fractint, WhatCannotBeKeptIsNamed) {
    EXPECT_THAT(load("a { type=julia center-mag=0/0/1/2/0/20 inside=bof60 colors=@gone.map }")
                    .warnings.all(),
                ElementsAre(HasSubstr("skew"), HasSubstr("stretch"), HasSubstr("'gone.map'"),
                            HasSubstr("inside=bof60")));
    expect_refusal("a.par", "a { type=ifs }", "'ifs'");
    expect_refusal("a.par", "a { type=julia sphere=y }", "sphere");
    expect_refusal("a.par", "a { type=julia params=0,3/0,6 }", "params '0,3'");
    expect_refusal("a.par", "a { type=julia corners=1/1/2/2 }", "no area");
    expect_refusal("a.par", "a { type=julia center-mag=0/0/1e-1000000/0.01 }", "too large");
    expect_refusal("a.par", "a { type=julia", "no closing brace");
    expect_refusal("a.par", "a { type=julia\nb { params=1/1 }", "'a' has no closing brace");
}

TEST(Fractint, ColoursArePackedOrInAMapBesideTheFile) {
    const Colouring colouring =
        load("a { type=julia inside=3 colors=000<1>z0z_`A }").scene.colouring;
    EXPECT_THAT(colours_of(colouring.base().palette),
                ElementsAre(Rgb{0, 0, 0}, Rgb{128, 0, 128}, Rgb{255, 0, 255}, Rgb{146, 150, 40}));
    EXPECT_EQ(colouring.interior, (Rgb{146, 150, 40}));

    const Folder folder;
    write_text(folder / "a.par", "a { type=julia colors=@c:/maps/sky.map }");
    write_text(folder / "SKY.MAP", "  1\t2 3 first\n\n4 5 6;second\n\x1a");
    EXPECT_THAT(colours_of(open_scene(folder / "a.par").scene.colouring.base().palette),
                ElementsAre(Rgb{1, 2, 3}, Rgb{4, 5, 6}));
    EXPECT_EQ(
        load("a { type=julia colors=000\\\n```zzz }").scene.colouring.base().palette.stops.size(),
        3);
    expect_refusal("a.txt", "0 0 0\n1 2 257", "line 2: '257'");
}

TEST(Xaos, ItsAxisPointsDown) {
    const Document document = load(
        ";Position\n(initstate)\n(defaultpalette 0)\n(formula 'mandel)\n(julia #t)\n(juliaseed "
        "-0.8 0.156)\n(angle 30)\n(view 0.1 0.2 0.5 0.5)");
    EXPECT_EQ(document.scene, scene_of({{"c", "-0.8,-0.156"},
                                        {"center", "0.1,-0.2"},
                                        {"span", "0.5"},
                                        {"rotate", "30"},
                                        {"max-iter", "170"},
                                        {"escape-radius", "2"},
                                        {"colouring", "banded"}}));
    EXPECT_THAT(document.warnings.all(), ElementsAre());
}

TEST(Imports, TakeTheNearestColouringAndSaySo) {
    const Document xaos = load("(julia #t)(outcoloring 5)(incoloring 1)");
    EXPECT_EQ(xaos.scene.colouring.orbit_needs().texture.kind, TextureKind::binary);
    EXPECT_TRUE(xaos.scene.colouring.orbit_needs().rings);
    EXPECT_THAT(xaos.warnings.all(),
                ElementsAre(HasSubstr("--texture binary"), HasSubstr("--inside auto")));
    EXPECT_EQ(load("(outcoloring 9)").scene.colouring.base().source, Source::smooth);

    const Colouring par =
        load("a { type=julia maxiter=99 logmap=yes decomp=2 inside=ZMAG distest=1/71 }")
            .scene.colouring;
    EXPECT_EQ(par.base().source, Source::log);
    EXPECT_EQ(par.base().density, 1.5);  // The palette once in 100 counts, and not in 1000.
    EXPECT_EQ(par.orbit_needs().texture.kind, TextureKind::binary);
    EXPECT_TRUE(par.orbit_needs().rings);
    EXPECT_GT(par.layers.back().width, 0);
    EXPECT_EQ(load("a { type=julia logmap=0 decomp=0 }").scene, load("a { type=julia }").scene);
}

TEST(Xaos, WhatCannotBeKeptIsNamed) {
    EXPECT_THAT(load("(julia #t)(palette 2 123 0)(outcoloring 10)(incoloring 0)(filter 'emboss "
                     "#t)(text \"a ) b\")")
                    .warnings.all(),
                ElementsAre(HasSubstr("seed"), HasSubstr("emboss"), HasSubstr("outcoloring"),
                            HasSubstr("text")));
    EXPECT_THAT(load("(julia #t)(formula 'mandel)").warnings.all(),
                ElementsAre(HasSubstr("'julia' is kept, though the (formula) after it")));
    expect_refusal("a.xpf", "(formula 'beryl)", "'beryl'");
    expect_refusal("a.xpf", "(julia #t)(plane 7)", "plane is '7'");
    expect_refusal("a.xpf", "(julia #t)(view 0 0 1)", "4 values");
}

Rgb gradient_at(const std::string& segment, std::size_t stop) {
    return open_text("GIMP Gradient\nName: x\n1\n" + segment).palette.value().stops.at(stop).colour;
}

TEST(Gimp, EachBlendHasItsCurve) {
    const std::vector<int> at_a_quarter{64, 64, 37, 169, 8, 0};
    for (std::size_t blend = 0; blend < 6; ++blend) {
        EXPECT_EQ(gradient_at("0 0.5 1  0 0 0 1  1 1 1 1 " + std::to_string(blend) + " 0", 128).r,
                  at_a_quarter[blend])
            << blend;
    }
    EXPECT_EQ(gradient_at("0 0.25 1  0 0 0 1  1 1 1 1  0 0 0 0", 128).r, 128);
    EXPECT_EQ(gradient_at("0 0.25 1  0 0 0 1  1 1 1 1  1 0", 256).r, 180);
}

TEST(Gimp, HueGoesEitherWayRound) {
    EXPECT_EQ(gradient_at("0 0.5 1  1 0 0 1  0 0 1 1  0 1", 256), (Rgb{0, 255, 0}));
    EXPECT_EQ(gradient_at("0 0.5 1  1 0 0 1  0 0 1 1  0 2", 256), (Rgb{255, 0, 255}));
}

TEST(Gimp, TransparencyAndDamageAreNamed) {
    EXPECT_THAT(open_text("GIMP Gradient\n1\n0 0.5 1 0 0 0 0 1 1 1 1 0 0").warnings.all(),
                ElementsAre(HasSubstr("transparency")));
    expect_refusal("a.ggr", "GIMP Gradient\n2\n0 0.5 1 0 0 0 1 1 1 1 1 0 0", "1 of 2 segments");
    expect_refusal("a.ggr", "GIMP Gradient\n1\n0 0,5 1 0 0 0 1 1 1 1 1 0 0", "line 3: '0,5'");
}

constexpr Rgb red{255, 0, 0};
constexpr Rgb blue{0, 0, 255};

Palette palette_in(const std::string& name) {
    Warnings warnings;
    Palette palette = open_palette(sample("others/" + name), warnings);
    EXPECT_THAT(warnings.all(), ElementsAre()) << name;
    return palette;
}

TEST(Fractint, AChannelMayBe256AndMapsMayLieInAFolderCalledMap) {
    EXPECT_THAT(colours_of(palette_in("channel-256.map")),
                ElementsAre(Rgb{}, Rgb{255, 128, 0}, blue));
    EXPECT_THAT(colours_of(palette_in("map-folder/par/one.par")), ElementsAre(Rgb{}, red, blue));
}

TEST(Fractint, HexColoursMixWithPackedOnes) {
    const std::vector<Rgb> colours = colours_of(palette_in("hex-colours.par"));
    ASSERT_EQ(colours.size(), 256);
    EXPECT_EQ(colours[0], Rgb{});
    EXPECT_EQ(colours[1], (Rgb{255, 128, 1}));
    EXPECT_EQ(colours[128], (Rgb{1, 2, 255}));
    EXPECT_EQ(colours[255], (Rgb{255, 255, 255}));
    EXPECT_THAT(colours_of(load("a { colors=#ff0000<1>00z }").scene.colouring.base().palette),
                ElementsAre(red, Rgb{128, 0, 128}, blue));
    EXPECT_THAT(load("a { colors=#ff00gg }").warnings.all(), ElementsAre(HasSubstr("'#ff00gg'")));
}

TEST(Imports, GiveTheirColoursWhateverTheirFormulaOrSayThatTheyHaveNone) {
    const Folder folder;
    Warnings warnings;
    const auto colours_in = [&](const std::string& text) {
        write_text(folder / "a", text);
        return colours_of(open_palette(folder / "a", warnings));
    };
    EXPECT_THAT(colours_in("(formula 'beryl)(palettecolors ff0000)"), ElementsAre(red));
    EXPECT_THAT(colours_in("a { } b { type=formula colors=00z } c { colors=z00 }"),
                ElementsAre(blue));
    EXPECT_THAT(warnings.all(), ElementsAre(HasSubstr("only the colours of 'b'")));
    for (const char* text : {"a { }", "(palette 2 123 0)", "Re: 0\nIm: 0\nZoom: 1", "real = '0'",
                             "location.zoom = '2'"}) {
        EXPECT_THAT([&] { colours_in(text); },
                    testing::ThrowsMessage<InputError>(HasSubstr("holds no colours")));
    }
}

// Every sign is one for the reader to replace.
TEST(Fractint, ANumberOfAMillionSignsIsRefused) {
    std::string signs;
    for (int i = 0; i < 1'000'000; ++i) signs += "\u00d7";
    expect_refusal("a.par", "a { type=julia params=" + signs + " }", "250,000 digits");
}

TEST(Gimp, APaletteIsAListOfColours) {
    EXPECT_THAT(colours_of(palette_in("three.gpl")), ElementsAre(red, Rgb{0, 255, 0}, blue));
    EXPECT_EQ(open_text(read_text(sample("others/three.gpl"))).palette.value().stops.size(), 3);
    expect_refusal("a.gpl", "GIMP Palette\n#\n1 2", "line 3");
}

TEST(UltraFractal, AGradientHasItsStopsInPlace) {
    EXPECT_THAT(palette_in("two-stop.ugr").stops,
                ElementsAre(PaletteStop{0, red}, PaletteStop{0.5, blue}));
    const Contents several = open_text(
        "; x\na {\ngradient: title=\"} color=1\" index=-100 color=255 index=500 color=16711680\n"
        "opacity: index=0 opacity=9 }\nb { gradient: index=0 color=0 }");
    EXPECT_THAT(several.palette.value().stops,
                ElementsAre(PaletteStop{0.25, blue}, PaletteStop{0.75, red}));
    EXPECT_THAT(several.warnings.all(),
                ElementsAre(HasSubstr("first gradient"), HasSubstr("transparency")));
    expect_refusal("a.ugr", "a { gradient: index=0 color=red }", "color 'red'");
}

TEST(Xaos, ListedColoursAreKept) {
    const std::vector<Rgb> colours = colours_of(palette_in("palettecolors.xpf"));
    ASSERT_EQ(colours.size(), 31);
    for (std::size_t i = 0; i < colours.size(); ++i) EXPECT_EQ(colours[i], i % 2 == 0 ? red : blue);
}

TEST(Xaos, ItsPicturesHoldTheirPosition) {
    const Scene scene = open_scene(sample("others/xaos-position-inside.png")).scene;
    EXPECT_EQ(scene.c.text(), "-0.8,-0.156");
    EXPECT_EQ(scene.view.span.text(), "3");
}

TEST(OtherFormats, AreRefusedByNameWhateverTheFileIsCalled) {
    for (const auto& [name, text, format] :
         {std::array<std::string, 3>{"a.upr", "a {\nfractal:\n title=\"a\" width=640\n}",
                                     "Ultra Fractal"},
          {"a.fct", "gnofract4d parameter file\nversion=3.10\n", "Gnofract 4D"},
          {"a.mp4", std::string("\0\0\0 ftypisom", 12) + std::string(3'000'000, 'x'), "is a video"},
          {"a.webm", "\x1a\x45\xdf\xa3", "is a video"},
          {"a.npy", "\x93NUMPY", "NumPy"},
          {"a.bin", std::string(3'000'000, '\0'), "neither text nor"},
          {"a.toml", "{\"machine\": 1}", "is JSON"},
          {"a.ppm", "P3\n1 1\n255\n0 0 0\n", "PPM picture holds no scene"}}) {
        expect_refusal(name, text, format);
        expect_refusal("a.txt", text, format);
    }
}

}  // namespace
}  // namespace juliascope::test
