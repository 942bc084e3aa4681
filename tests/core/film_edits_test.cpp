// What the timeline does to a film.
#include <gmock/gmock.h>

#include "render/base/error.h"
#include "render/scene/scene_fields.h"
#include "tests/support/films.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> tracks_of(const Film& film) {
    std::vector<std::string> names;
    names.reserve(film.tracks.size());
    for (const Track& track : film.tracks) names.push_back(track.setting);
    return names;
}

Film three_spans() {
    Film film{.scene = {}, .seconds = 4};
    for (const auto& [seconds, span] : {std::pair{0, "4"}, {2, "2"}, {4, "0.25"}})
        add_view(film, scene_of({{"span", span}}), seconds);
    return film;
}

std::string span_at(const Film& film, double seconds) {
    return Animation(film).at(seconds).view.span.text();
}

TEST(FilmEdits, ANewViewGivesTracksOnlyToWhatChangesAndLeavesEarlierViewsAlone) {
    Film film = three_spans();
    const Scene before = Animation(film).at(2);
    const Scene next = scene_of({{"c", "-1"}, {"palette", "ink"}});
    add_view(film, next, 6);
    EXPECT_THAT(tracks_of(film), testing::UnorderedElementsAre("camera", "c", "layer-1"));
    EXPECT_EQ(film.seconds, 6);
    EXPECT_EQ(Animation(film).at(2), before);
    EXPECT_EQ(describe(Animation(film).at(6)), describe(next));
}

TEST(FilmEdits, EachTrackHasItsOwnTimes) {
    Film film = three_spans();
    const Scene lit = scene_of({{"light", "0.5"}, {"light-angle", "0"}});
    film.scene = lit;
    add_key(film, "light-angle", lit, 1);
    add_key(film, "light-angle", scene_of({{"light-angle", "90"}}, lit), 3);
    for (const auto& [seconds, angle] : {std::pair{0, "0"}, {2, "45"}, {4, "90"}})
        EXPECT_EQ(scene_field("light-angle").get(Animation(film).at(seconds)), angle);
    EXPECT_THAT(view_times(film), ElementsAre(0, 2, 4));
}

TEST(FilmEdits, KeysAreReorderedCopiedAndRemoved) {
    Film film = three_spans();
    move_keys(film, {"", 0}, 3);
    EXPECT_THAT(view_times(film), ElementsAre(2, 3, 4));
    EXPECT_EQ(span_at(film, 3), "4");
    EXPECT_TRUE(would_replace(film, {"", 2}, 3));
    copy_keys(film, {"", 2}, 7);
    EXPECT_EQ(span_at(film, 7), "2");
    remove_keys(film, {"", 7});
    EXPECT_EQ(film.seconds, 4);
    set_length(film, 8);
    EXPECT_THAT(view_times(film), ElementsAre(4, 6, 8));
}

TEST(FilmEdits, EveningOutGivesEachHalvingTheSameTime) {
    Film film = three_spans();
    even_out(film);
    EXPECT_THAT(view_times(film), ElementsAre(0, testing::DoubleNear(1, 1e-3), 4));
}

TEST(FilmEdits, ADrawnPathIsFollowedAtASteadySpeed) {
    Film film = three_spans();
    std::vector<DecimalPoint> points;
    for (int i = 0; i <= 40; ++i)
        points.push_back({Decimal::shortest(i * i / 1600.0), Decimal("0.5")});
    fill_drawn_path(film, points, 0, 4);
    for (const double seconds : {0.0, 0.7, 2.0, 4.0})
        EXPECT_NEAR(Animation(film).at(seconds).c.re.to_double(), seconds / 4, 1e-9);
}

TEST(FilmEdits, AFilmPastItsLimitIsRefused) {
    Film film = three_spans();
    EXPECT_THROW(set_length(film, 1e5), InputError);
}

}  // namespace
}  // namespace juliascope::test
