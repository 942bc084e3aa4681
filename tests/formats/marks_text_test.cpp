// Orbits and labels as text: in flags, in scene files and in films.
#include <gmock/gmock.h>

#include "render/base/error.h"
#include "render/film/animation.h"
#include "render/formats/open.h"
#include "render/formats/scene_file.h"
#include "render/scene/scene_fields.h"
#include "tests/support/files.h"
#include "tests/support/films.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(MarksText, TheStoredFigureOpensWhole) {
    const Document document = open_scene(sample("format-3/figure.toml"));
    EXPECT_TRUE(document.warnings.empty());
    EXPECT_EQ(document.scene.formula.sphere, (Sphere{true, 120, -30.5}));
    const Marks expected{
        .orbits = {{{Decimal("0.1"), Decimal("0.2")}}, {{Decimal("-0.5"), {}}, Rgb{255, 0, 0}}},
        .labels = {{{}, "z₀; \"<&\\"}, {{Decimal("1"), Decimal("-1")}, "α", Rgb{0, 0, 255}}},
        .rays = "1/7,2/7,1/6",
        .equipotentials = "0.5,1e-30",
        .periodic = 3,
        .cusps = false,
        .orbit_style = OrbitStyle::points,
        .colour = Rgb{16, 32, 48},
        .width = 0.004,
        .text_size = 0.05};
    EXPECT_EQ(document.scene.marks, expected);
    EXPECT_EQ(read_scene_text(scene_text(document)).scene, document.scene);
}

TEST(MarksText, TwoNumbersAreOneOrbitAndTwoPointsAreTwo) {
    const auto orbits = [](const std::string& value) {
        return scene_field("orbit").get(read_scene_text("orbit = " + value).scene);
    };
    EXPECT_EQ(orbits("['0.1', 0.2]"), "0.1,0.2");
    EXPECT_EQ(orbits("['0.1,0', '0.2']"), "0.1,0\n0.2,0");
    EXPECT_EQ(orbits("[[0, 1], [1, 0]]"), "0,1\n1,0");
    EXPECT_EQ(orbits("'i; 1'"), "0,1\n1,0");
    EXPECT_EQ(orbits("[]"), "none");
}

TEST(MarksText, AColourNeedsATextAfterIt) {
    EXPECT_EQ(scene_of({{"label", "0, 1 #ff0000"}}).marks.labels,
              (std::vector<MarkedLabel>{{{{}, Decimal("1")}, "#ff0000"}}));
}

TEST(MarksText, MistakesAndLimitsAreNamed) {
    const auto times = [](int count, const std::string& text) {
        std::string all;
        for (int i = 0; i < count; ++i) all += text;
        return all;
    };
    for (const auto& [flag, text, cause] : std::vector<std::array<std::string, 3>>{
             {"label", "0,0", "not a point and then a text"},
             {"label", "0,0 a\x1b", "control character"},
             {"label", "0,0 \xff", "UTF-8"},
             {"label", "0,0 " + times(201, "a"), "may have 200"},
             {"label", times(101, "0,0 a\n"), "may have 100"},
             {"label", times(60, "(1+i)/3 a\n"), "digits in all"},
             {"orbit", times(33, "0;"), "may have 32"},
             {"orbit", "0,0 #red", "'#red'"}}) {
        const auto set = [&, &name = flag, &value = text] { scene_of({{name, value}}); };
        EXPECT_THAT(set, testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
    }
}

TEST(MarksText, AFilmKeepsListsAndBlendsTheStyle) {
    const Scene from = scene_of({{"label", "0,0 a\n1,0 b"}, {"mark-width", "0.002"}});
    const Scene to = scene_of({{"label", "0,1 c\n1,1 d"}, {"mark-width", "0.004"}});
    const Film film = read_scene_text(film_text(tour_of({from, to}, 3))).film.value();
    EXPECT_EQ(Animation(film).frame(1).marks.labels, from.marks.labels);
    EXPECT_NEAR(Animation(film).frame(1).marks.width, 0.003, 1e-9);
    EXPECT_EQ(Animation(film).frame(2).marks, to.marks);
}

}  // namespace
}  // namespace juliascope::test
