// The tables of a film's file.
#include <gmock/gmock.h>

#include "render/formats/open.h"
#include "render/formats/presets.h"
#include "render/formats/scene_file.h"
#include "render/scene/scene_fields.h"
#include "tests/support/files.h"
#include "tests/support/films.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(FilmFile, OfFormat3OpensWhole) {
    const Document document = open_scene(sample("format-3/film.toml"));
    EXPECT_EQ(document.warnings.text(), "");
    const Animation animation(document.film.value_or(Film()));
    const Film& film = animation.film();
    EXPECT_EQ(film.frames(), 61);
    EXPECT_EQ(film.size, (Size{64, 36}));
    EXPECT_EQ(film.moments, 2);
    EXPECT_EQ(chosen_key(film, {"", 0})->ease, Ease::rest);
    EXPECT_EQ(animation.at(2).c.text(), "-0.8,0.144");
    EXPECT_EQ(view_text(animation.at(5).view), "0.3,0.1 0.05 20");
    EXPECT_EQ(scene_field("light-angle").get(animation.at(4)), "90");
    EXPECT_EQ(read_scene_text(film_text(film)).film, film);
}

TEST(FilmFile, KeepsAnyTourExactly) {
    for (unsigned seed = 0; seed < seeds_or(8); ++seed) {
        Random random(seed);
        std::vector<Scene> stops{random.scene(), random.pick(presets()).document.scene,
                                 random.scene()};
        stops[2].colouring = random.layers();
        Film film = film_of(stops[0], random.integer(2, 999), random.chance(0.5));
        film.follows = false;
        fill_tour(film, stops);
        fill_spin(film, random.real(-720, 720), Easing::in);
        const Film read = read_scene_text(film_text(film)).film.value_or(Film());
        EXPECT_EQ(film_text(read), film_text(film)) << seed;
        EXPECT_EQ(describe(Animation(read).frame(1)), describe(Animation(film).frame(1))) << seed;
    }
}

TEST(FilmFile, WarnsOfKeysThatDoNothing) {
    const auto warning = [](const std::string& setting) {
        return read_scene_text("format = 3\n[[key]]\ntime = 1\n" + setting).warnings.text();
    };
    EXPECT_THAT(warning("a = 1"), testing::HasSubstr("has no a,"));
    EXPECT_THAT(warning("layer_3 = 'light'"), testing::HasSubstr("has no layer_3,"));
    EXPECT_EQ(warning("a = 1\nformula = 'z^2+a'\nlayer_1 = 'log'"), "");
}

TEST(FilmFile, ALoopWithNoLengthGetsTimeToReturn) {
    const auto seconds = [](const std::string& last_c) {
        const std::string keys = "[[key]]\ntime = 0\nc = 0\n[[key]]\ntime = 3\nc = " + last_c;
        return read_scene_text("format = 3\n[film]\nloop = true\n" + keys)
            .film.value_or(Film())
            .seconds;
    };
    EXPECT_EQ(seconds("1"), 6);
    EXPECT_EQ(seconds("0"), 3);
}

TEST(FilmFile, AMistakeIsNamed) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"[[key]]\nc = '0,1'", "it needs a time"},
             {"[[key]]\ntime = 1", "it has no setting"},
             {"[[key]]\ntime = 1\ncamra = '0,0 1 0'", "camra"},
             {"[[key]]\ntime = 1\ncamera = 'near'", "camera"},
             {"[[key]]\ntime = 1\nc = 0\nease = 'soft'", "smooth"},
             {"[[key]]\ntime = 1\nc = 0\n[[key]]\ntime = 1\nc = 1", "at 1 seconds already"},
             {"[[key]]\ntime = 1\nspin = 1\npath = 'circle'", "needs a letter"},
             {"[[key]]\ntime = 1\nformula = 'z^^2'", "at 0 seconds"},
             {"[[key]]\ntime = 1\nc = 0\npath = 'cardioid'", "not on its path"},
             {"[[key]]\ntime = 1\ncamera = '0, 0 3 0'", "no space after a comma"},
             {"[[key]]\ntime = 1\nlayer_9 = 'light'", "layer_1 to layer_8"},
             {"[key]\ntime = 1", "[[key]]"},
             {"[film]\nseconds = 1\n[[key]]\ntime = 2\nc = 0", "the film ends at 1"},
             {"[film]\nseconds = 1e6", "1,000,000 frames"}}) {
        const std::string file = "format = 3\n" + text;
        EXPECT_THAT([&] { read_scene_text(file); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
    }
}

}  // namespace
}  // namespace juliascope::test
