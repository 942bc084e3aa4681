// The files of Fraktaler 3 and rust-fractal, which are TOML as our scenes are.
#include "tests/formats/imported_counts.h"
#include "tests/formats/refusal.h"

namespace juliascope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(TomlPlaces, EachProgramsLocationOpensOnTheMap) {
    const std::string center =
        "-0.101096363845622161025785445738622565463805443,"
        "0.956286510809141500771096057729977435809833337";
    for (const std::string name : {"place.f3.toml", "place-rust.toml"}) {
        const Document document = open_scene(sample("others/" + name));
        EXPECT_EQ(document.scene, scene_of({{"plane", "parameter"},
                                            {"c", center},
                                            {"center", center},
                                            {"span", "4e-25"},
                                            {"escape-radius", "1000"},
                                            {"max-iter", "4096"}}))
            << name;
        EXPECT_THAT(document.warnings.all(), ElementsAre());
    }
}

TEST(Fraktaler3, KeysMayBeInTablesAndLongNumbersOnSeveralLines) {
    const Document document = imported(
        "[location]\nreal = \"\"\"\n-1.2\\\n5\"\"\"\nzoom = 8\n"
        "[transform]\nrotate = 30.0\nreflect = true\nexponential_map = true");
    EXPECT_EQ(document.scene.view, (View{{Decimal("-1.25"), {}}, Decimal("0.5"), -30}));
    EXPECT_TRUE(document.scene.chooses_limit);
    EXPECT_THAT(document.warnings.all(), ElementsAre(HasSubstr("exponential_map")));
}

// It may reflect a pixel's offset, then stretches it, and then turns it.
TEST(Fraktaler3, AStretchedShipHasItsPixelsWhereThatProgramHasThem) {
    for (const bool reflects : {false, true}) {
        const std::string text =
            "location = {real = '-0.5', imag = '-0.5', zoom = '2'}\nbailout.iterations = 20\n"
            "[[formula]]\nabs_x = true\nabs_y = true\n"
            "[transform]\nrotate = 25.0\nstretch_angle = 70.0\nstretch_amount = 150.0\nreflect = " +
            std::string(reflects ? "true" : "false");
        EXPECT_THAT(imported(text).warnings.all(), ElementsAre());
        // Our picture is upside down beside a reflected one, so the two reflections cancel.
        expect_counts(text, 20, [&](Point place) {
            const Point offset =
                stretched_along(place, 70, std::exp2(1.5)) * turn_by(reflects ? -25 : 25);
            return ship_count(Point(-0.5, -0.5) + 2.0 * offset, 20);
        });
    }
}

TEST(Fraktaler3, AFormulaIsReadFromItsSwitchesOrItsOpcodes) {
    const std::string start = "program = 'fraktaler-3'\n[[formula]]\n";
    for (const auto& [lines, step] :
         {std::pair{"abs_x = true\nabs_y = true", "burning-ship"},
          {"neg_y = true", "tricorn"},
          {"power = 5\n[[formula]]\nopcodes = 'sqr sqr mul add'", "z^5+c"},
          {"abs_x = true\nneg_x = true\nneg_y = true\npower = 3", "(-abs(re(z)) - i im(z))^3 + c"},
          {"opcodes = 'negy absy store sqr mul add'", "(re(z) + i abs(im(z)))^3 + c"}})
        EXPECT_EQ(imported(start + lines).scene.formula.step, step) << lines;
    expect_refusal("a.f3.toml", start + "[[formula]]\npower = 3", "hybrid");
    expect_refusal("a.f3.toml", start + "opcodes = 'sqr absx add'", "'sqr absx add'");
    expect_refusal("a.f3.toml", start + "power = 1", "formula.power '1'");
}

TEST(RustFractal, APlaceMayBeVeryDeepAndAHigherLimitThanOursIsLowered) {
    const std::string real = "-1." + std::string(110'000, '7');
    const std::string place = "real = '" + real + "'\nzoom = '2.5E99999'\niterations = ";
    const Document kept = imported(place + "3000000001");
    EXPECT_TRUE(kept.scene.view.center.re.text() == real);
    EXPECT_EQ(kept.scene.view.span.text(), "1.6e-99999");
    EXPECT_EQ(kept.scene.max_iter, 3'000'000'001U);
    EXPECT_THAT(kept.warnings.all(), ElementsAre());

    const Document lowered = imported(place + "10000000000");
    EXPECT_EQ(lowered.scene.max_iter, 4'000'000'000U);
    EXPECT_THAT(lowered.warnings.all(), ElementsAre(HasSubstr("becomes 4000000000")));
}

TEST(RustFractal, AFileHoldsAPlaceAPaletteOrBoth) {
    const std::string palette = "palette = [1, 2, 3, 4, 5, 6, 1, 2, 3]\n";
    const std::vector<PaletteStop> stops{{0, {1, 2, 3}}, {0.5, {4, 5, 6}}};
    EXPECT_EQ(open_text(palette + "palette_iteration_span = 40.0").palette.value().stops, stops);

    const Scene scene =
        imported(palette + "real = '-1.75'\nrotate = 45.0\nfractal_type = 'BurningShip'").scene;
    EXPECT_EQ(scene.colouring.base().palette.stops, stops);
    EXPECT_EQ(scene.view, (View{{Decimal("-1.75"), {}}, Decimal("4"), 45}));
    EXPECT_EQ(scene.formula.step, "burning-ship");
    expect_refusal("a.toml", "real = '0'\nzoom = '0'", "zoom '0' must be above 0");
    expect_refusal("a.toml", "real = '0'\nfractal_type = 'nova'", "'nova'");
}

}  // namespace
}  // namespace juliascope::test
