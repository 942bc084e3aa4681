#include <gmock/gmock.h>

#include "render/base/error.h"
#include "render/formats/open.h"
#include "render/formats/presets.h"
#include "render/formats/scene_file.h"
#include "render/formats/text_file.h"
#include "render/scene/scene_fields.h"
#include "tests/formats/refusal.h"
#include "tests/support/formulas.h"

namespace juliascope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// These files were written by a released version. They must never be changed.
TEST(SceneFile, EveryStoredFileOfFormatOneOpensWhole) {
    const Scene expected = scene_of({{"c", "-0.8,0.156"},
                                     {"center", "0.12345678901234567890123,-0.25"},
                                     {"span", "1.5"},
                                     {"rotate", "30"},
                                     {"max-iter", "700"},
                                     {"auto-iter", "on"},
                                     {"escape-radius", "50"},
                                     {"samples", "2"},
                                     {"colouring", "histogram"},
                                     {"palette", "0:#102030,0.25:#ff8800,0.75:#ffffff"},
                                     {"density", "1.5"},
                                     {"offset", "0.25"},
                                     {"relief", "0.5"},
                                     {"interior", "203040"},
                                     {"blend", "srgb"},
                                     {"steady", "off"},
                                     {"dither", "off"}});
    for (const std::string name : {"scene.toml", "bookmark.toml", "picture.png", "picture.ppm"}) {
        const Document document = open_scene(sample("format-1/" + name));
        EXPECT_EQ(document.scene, expected) << name;
        EXPECT_TRUE(document.warnings.all().empty());
    }
    EXPECT_EQ(open_scene(sample("format-1/bookmark.toml")).name, "Tête \"1\"");
    EXPECT_EQ(open_scene(sample("format-1/picture.png")).exported,
              (ExportRecord{{24, 16}, Precision::float32, 150}));
}

TEST(SceneFile, ANameStaysOnOneLineInDoubleQuotesAndKeepsItsLetters) {
    const std::string text = scene_text({Scene(), "a\\b \"c\" 'd' é 集合 🌀\n"});
    EXPECT_THAT(text, HasSubstr(R"(name = "a\\b \"c\" 'd' é 集合 🌀?")"));
    EXPECT_EQ(read_scene_text(text).name, "a\\b \"c\" 'd' é 集合 🌀?");
}

TEST(SceneFile, EveryStoredFileOfFormatTwoOpensWhole) {
    const Scene expected = scene_of({{"formula", "c sin(z) + k prev²"},
                                     {"c", "1,0.25"},
                                     {"k", "0.125,-0.5"},
                                     {"plane", "parameter"},
                                     {"start", "pi/2"},
                                     {"projection", "1/z"},
                                     {"ending", "both"},
                                     {"escape-radius", "1000"},
                                     {"tolerance", "0.001"},
                                     {"max-iter", "1000"}},
                                    format_1_scene());
    for (const std::string name : {"scene.toml", "picture.png", "picture.ppm"}) {
        const Document document = open_scene(sample("format-2/" + name));
        EXPECT_EQ(document.scene, expected) << name;
        EXPECT_TRUE(document.warnings.all().empty());
    }
}

TEST(SceneFile, EveryStoredFileWithAColourStackOpensWhole) {
    const Scene expected = scene_of({{"colouring", "glow"},
                                     {"reverse", "on"},
                                     {"hue", "40"},
                                     {"texture", "circle"},
                                     {"texture-strength", "0.75"},
                                     {"stripes", "3"},
                                     {"trap", "0.5,-0.25"},
                                     {"trap-size", "0.125"},
                                     {"light", "0.5"},
                                     {"light-angle", "60"},
                                     {"light-height", "25"},
                                     {"gloss", "0.875"},
                                     {"outline", "0.002"},
                                     {"outline-colour", "102030"},
                                     {"inside", "auto"},
                                     {"inside-density", "2"},
                                     {"inside-offset", "0.625"},
                                     {"orbit", "0.1,0.2"},
                                     {"fixed-points", "on"},
                                     {"axes", "on"},
                                     {"scale", "on"},
                                     {"max-iter", "1000"}});
    for (const std::string name : {"stack.toml", "stack.jpg"}) {
        const Document document = open_scene(sample("format-2/" + name));
        EXPECT_EQ(document.scene, expected) << name;
        EXPECT_TRUE(document.warnings.all().empty());
    }
}

TEST(SceneFile, EveryStoredFileOfFormatThreeOpensWhole) {
    const Scene open_ended = scene_of({{"c", "-0.8,0.156"},
                                       {"max-iter", "5000+"},
                                       {"escape-radius", "1000"},
                                       {"orbit", "0.1,0.2"}});
    const Document scene = open_scene(sample("format-3/scene.toml"));
    EXPECT_EQ(scene.scene, open_ended);
    EXPECT_TRUE(scene.warnings.empty());

    EXPECT_EQ(open_scene(sample("format-3/letters.toml")).scene,
              scene_of({{"formula", "newton(z^3+a z+b)"},
                        {"param", "a=0.25,1 b=-1"},
                        {"tolerance", "0.0001"}}));

    const Document ship = open_scene(sample("format-3/sheared.toml"));
    EXPECT_EQ(ship.scene.view.shear, (Shear{12.5, -30}));
    EXPECT_EQ(ship.scene.other_view, (View{{}, Decimal("0.5"), 10, {2, 90}}));
    EXPECT_TRUE(ship.warnings.empty());
    EXPECT_EQ(read_scene_text(scene_text(ship)).scene, ship.scene);
    EXPECT_EQ(scene_text(scene).find("shear"), std::string::npos);

    const Document exported = open_scene(sample("format-3/exported.toml"));
    EXPECT_EQ(exported.scene, scene_of({{"max-iter", "20000"}}, open_ended));
    EXPECT_EQ(
        exported.exported,
        (ExportRecord{.size = {24, 16}, .precision = Precision::float32, .limit_chosen = true}));
    EXPECT_TRUE(exported.warnings.empty());
}

TEST(SceneFile, HoldsALimitThatIsGivenOrLeftToBeChosen) {
    for (const auto& [limit, line] : {std::pair{"auto", "max_iter = \"auto\"\n"},
                                      {"5000+", "max_iter = \"5000+\"\n"},
                                      {"1000", "max_iter = 1000\n"}}) {
        const Scene scene = scene_of({{"max-iter", limit}});
        EXPECT_THAT(scene_text({scene}), testing::StartsWith("format = 3\n"));
        EXPECT_THAT(scene_text({scene}), HasSubstr(line));
        EXPECT_EQ(read_scene_text(scene_text({scene})).scene, scene);
    }
    EXPECT_TRUE(read_scene_text("format = 1\nspan = 2").scene.chooses_limit);
    EXPECT_FALSE(read_scene_text("max_iter = 1000").scene.chooses_limit);
}

TEST(SceneFile, WhatIsWrittenIsReadBack) {
    Random random(14);
    for (unsigned round = 0; round < 100; ++round) {
        Document document{
            round < presets().size() ? presets()[round].document.scene : random.scene(),
            "a \\ \"b\" é"};
        if (round >= 80) document.scene = random_formula_scene(random);
        if (round >= 60)
            document.scene.colouring = round % 2 == 0 ? random.stack() : random.layers();
        if (round % 7 == 0)
            document.scene.marks = {{{document.scene.c}}, true, round % 2 == 0, true};
        document.scene.colouring.base().palette = random_palette(round);
        document.scene.colouring.base().offset = random.log_real(1e-12, 1);
        const Document read = read_scene_text(scene_text(document));
        ASSERT_EQ(read.scene, document.scene) << scene_text(document);
        ASSERT_EQ(read.name, document.name);
    }
}

TEST(SceneFile, PlainNumbersKeepEveryDigit) {
    const Scene scene = read_scene_text(
                            "x = {'é' = 1.5}\ncenter = [0.123456789012345678901234567890, -1] # "
                            "é\nspan=1e-400\nmax_iter = 1e6\nc = [ 1_0.2_5,+2.0]")
                            .scene;
    EXPECT_EQ(scene, scene_of({{"center", "0.12345678901234567890123456789,-1"},
                               {"span", "1e-400"},
                               {"max-iter", "1000000"},
                               {"c", "10.25,2"}},
                              format_1_scene()));
}

TEST(SceneFile, OpensAsPeopleSaveIt) {
    const std::string text = "\r\nFORMAT = 1\r\n\r\n  C = \"-0.8 + 0.156i\"\r\nMax-Iter = 50\r\n";
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char c : text) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    const Folder folder;
    for (const std::string& bytes :
         {text, "```toml\n\u00a0" + text + "```", "\xef\xbb\xbf" + text, little, big}) {
        write_text(folder / "ma scène.TOML", bytes);
        EXPECT_EQ(open_scene(folder / "ma scène.TOML").scene,
                  scene_of({{"c", "-0.8,0.156"}, {"max-iter", "50"}}, format_1_scene()));
    }
    expect_refusal("a.toml", little.substr(2), "If it is UTF-16");
    expect_refusal("a.toml", little + "\x01\xd8", "not valid UTF-16");
}

TEST(SceneFile, APointThatMayHaveADecimalCommaGetsAWarning) {
    EXPECT_THAT(read_scene_text("c = '0,5'").warnings.all(), ElementsAre(HasSubstr("0.5")));
    EXPECT_THAT(read_scene_text("c = [0, 5]\ncenter = '0,1'").warnings.all(), ElementsAre());
}

TEST(SceneFile, AnUnknownKeyIsNamedAsPlainText) {
    EXPECT_THAT(read_scene_text("span = 1\n\"zo\\u001bom\" = 3").warnings.all(),
                ElementsAre(HasSubstr("'zo?om'")));
}

TEST(SceneFile, BothSpellingsWorkAndAnUnknownKeySuggestsTheNearest) {
    const Document document = read_scene_text(
        "Centre = [1, 2]\ncoloring = 'log'\noutline-color = 'ff0000'\norbit = ['0.1', '0']\n"
        "iterations = 5\nsapn = 1\nxyzzy = 1\n[export]\nsize = '2x2'\ndpo = 1");
    EXPECT_EQ(document.scene, scene_of({{"center", "1,2"},
                                        {"colouring", "log"},
                                        {"outline-colour", "ff0000"},
                                        {"orbit", "0.1,0"}},
                                       format_1_scene()));
    EXPECT_THAT(document.warnings.all(),
                ElementsAre(HasSubstr("mean 'dpi'?"), HasSubstr("mean 'max_iter'?"),
                            HasSubstr("mean 'span'?"), testing::EndsWith("'xyzzy' is ignored.")));
    expect_refusal("a.toml", "center = 0\ncentre = 1", "given twice");
}

TEST(SceneFile, TomlWithNoKeyOfOursIsNotAScene) {
    expect_refusal("Cargo.toml", "[package]\nname = 'a'", "such as 'package'");
    expect_refusal("site.toml", "name = 'a'\ntheme = 'b'", "holds no scene");
    expect_refusal("a.toml", "spam = 1", "Did you mean 'span'?");
}

TEST(SceneFile, AdviceFitsTheMistake) {
    expect_refusal("a.toml", "\n" + read_text(sample("others/ansi-comment.toml")),
                   "line 2 has a character in another encoding. Save it as UTF-8.");
    for (const auto& mistake : {std::pair{"c = -0.8+0.156i", true},
                                {"palette = ink", true},
                                {"span = 1\nspan = 2", false},
                                {"max iter = 5", false},
                                {"name = 'open", false},
                                {"[export", false}}) {
        const testing::Matcher<std::string> advice = HasSubstr("need quotes");
        EXPECT_THAT([&] { read_scene_text(mistake.first); },
                    testing::ThrowsMessage<InputError>(
                        mistake.second ? advice : testing::Matcher<std::string>(Not(advice))))
            << mistake.first;
    }
}

TEST(TextFile, ReadingTakesRoomInProportionToTheFile) {
    for (const std::size_t size : {0U, 100U, 4096U, 70'000U}) {
        const std::string text(size, 'a');
        std::istringstream file(text);
        const std::string bytes = read_bytes(file, max_text_file_bytes);
        EXPECT_EQ(bytes, text);
        EXPECT_LE(bytes.capacity(), 4096 + 2 * size);
    }
    std::istringstream file(std::string(9000, 'a'));
    EXPECT_EQ(read_bytes(file, 5000).size(), 5000);
    EXPECT_EQ(read_bytes(file, 5000).size(), 4000);
}

TEST(SceneFile, AnEditedPaletteNameIsNotIgnoredInSilence) {
    EXPECT_THAT(read_scene_text("palette = 'ink'\npalette_stops = ['#000000']").warnings.all(),
                ElementsAre(HasSubstr("overrides the palette 'ink'")));
}

TEST(SceneFile, ABadOneIsRefusedWithItsCause) {
    expect_refusal("a.toml", "format = 4\nc = 'nonsense'", "format 4 is newer");
    expect_refusal("a.toml", "formats = [\n'a',\n]\nformat = 4", "format 4 is newer");
    expect_refusal("a.toml", "c = [-0,8, 0,156]", "c has 4 parts");
    expect_refusal("a.toml", "c = ['-0,8', '0,156']", "with no comma");
    expect_refusal("a.toml", "span = 1\nspan2 = 3,2", "line 2, 'span2 = 3,2'");
    expect_refusal("a.toml", "span = nan", "span 'nan'");
    expect_refusal("a.toml", "span = 1\nSPAN = 2", "given twice");
    expect_refusal("a.toml", "palette_stops = ['0.5:#000000', '0.2:#ffffff']", "out of order");
    expect_refusal("a.toml", "", "no scene");
    expect_refusal("a.jpg", std::string("\xff\xd8\xff\xe0\0\x10JFIF", 10),
                   "JPEG picture is damaged");
    expect_refusal("a.gif", std::string("GIF89a\1\0\1\0", 10), "neither text nor");
}

TEST(SceneFile, AnExpressionIsWorkedOutAsFarAsTheSpanNeeds) {
    const auto digits = [](const std::string& span) {
        const Scene scene =
            read_scene_text("c = '1/3'\ncenter = '2/3'\nspan = '" + span + "'").scene;
        return std::pair{scene.c.re.digit_count(), scene.view.center.re.digit_count()};
    };
    EXPECT_THAT(digits("1"), testing::Pair(20'100, 10'100));
    EXPECT_THAT(digits("1e-10000"), testing::Pair(20'100, 10'100));
    EXPECT_THAT(digits("1e-100000"), testing::Pair(200'100, 100'100));
}

TEST(SceneFile, EachLimitIsNamed) {
    std::string dotted;
    for (int i = 0; i < 50'000; ++i) dotted += "a.";
    expect_refusal("a.toml", dotted + "a = 1", "limit on nesting");
    expect_refusal("a.toml", "a = " + std::string(50'000, '['), "nested");
    expect_refusal("a.toml", "span = '0." + std::string(250'001, '1') + "'", "250,000 digits");
    expect_refusal("a.toml", "c = '0." + std::string(250'001, '1') + ",1'", "250,000 digits");
    expect_refusal("a.toml", std::string(4'200'000, '#'), "4 MiB");
    expect_refusal("a.par", std::string(5'000'000, ' '), "4 MiB");
    std::string entries;
    for (int i = 0; i <= 10'000; ++i) entries += "a{}";
    expect_refusal("a.par", entries, "10,000 entries");
}

TEST(SceneFile, AnOlderFormatsAmbiguousFormulaKeepsItsMeaning) {
    for (const auto& [stored, meaning] : {std::pair{"z^2+0.3z*+c", "z^2+0.3z * c"},
                                          {"z*-c+z**+2", "z * -c+z**+2"},
                                          {"z^2+c+0.3 Im z+im(z)", "z^2+c+0.3 i  z+im(z)"}}) {
        const std::string line = std::string("formula = '") + stored + "'";
        const Document document = read_scene_text("format = 2\n" + line);
        EXPECT_EQ(document.scene.formula.step, meaning);
        EXPECT_FALSE(document.warnings.empty());
        EXPECT_THROW(read_scene_text("format = 3\n" + line), InputError);
    }
}

}  // namespace
}  // namespace juliascope::test
