// Making a film with the mouse and the keys.
#include <csignal>

#include "render/formats/open.h"
#include "tests/support/films.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

class TimelineTest : public WindowTest {
protected:
    // As it is kept for the next start.
    Film kept_film() {
        rest();
        return open_scene(home / ".local/state/juliascope/film.toml").film.value_or(Film());
    }
};

TEST_F(TimelineTest, ViewsAreAddedScrubbedDraggedAndKept) {
    open({"--span", "2", "--max-iter", "60"});
    EXPECT_FALSE(has_control("Ruler"));
    for (const char* name : {"k", "Right", "k", "Up", "k"}) key(name);
    EXPECT_THAT(view_times(kept_film()), testing::ElementsAre(0, 4, 8));
    const DecimalPoint last = scene().view.center;

    click(Spot{(middle(place("View 1")).x + middle(place("View 2")).x) / 2,
               middle(place("Ruler")).y});
    EXPECT_TRUE(shows("2.00 s"));
    EXPECT_GT(scene().view.center.re.to_double(), 0);
    EXPECT_LT(scene().view.center.re.to_double(), last.re.to_double());

    const Spot third = middle(place("View 3"));
    drag(third, {middle(place("View 1")).x + 100, third.y});
    click("View 2");
    EXPECT_EQ(scene().view.center, last);
    click("rest");
    const Film film = kept_film();
    EXPECT_EQ(film.track("camera")->keys[1].ease, Ease::rest);
    key("Delete");
    EXPECT_EQ(view_times(kept_film()).size(), 2);
    key("ctrl+z");
    EXPECT_EQ(kept_film(), film);

    program->signal(SIGKILL);
    open();
    click("View 2");
    EXPECT_EQ(scene().view.center, last);
}

TEST_F(TimelineTest, ATooltipAppearsThoughNothingElseMoves) {
    open({"--max-iter", "60"});
    key("l");
    rest();
    move(middle(place("Draw c")));
    ASSERT_TRUE(shows("Draw a path for c on the map"));
    rest();
    EXPECT_TRUE(has_control("Tooltip"));
}

TEST_F(TimelineTest, APathOfCIsDrawnOnTheMap) {
    open({"--max-iter", "60"});
    key("l");
    click("Draw c");
    const Spot start = middle(place("Map"));
    drag(start, {start.x + 40, start.y});
    ASSERT_TRUE(shows("takes c along that path"));
    const Animation film(kept_film());
    EXPECT_GT(film.at(10).c.re.to_double(), film.at(0).c.re.to_double() + 0.1);
    EXPECT_EQ(film.at(10).c.im, film.at(0).c.im);
}

TEST_F(TimelineTest, AZoomIsOfferedFromAStripAndItsVideoOpensAsTheFilm) {
    if (!has_program("ffprobe")) GTEST_SKIP() << "no ffmpeg";
    open({"--span", "1", "--max-iter", "60"});
    for (const char* control : {"Export", "Film", "Zoom to here"}) click(control);
    type_into("Size", "64x36");
    type_into("Film seconds", "1");
    ASSERT_TRUE(shows("s from a strip, before encoding."));
    click("From a strip");
    click("Export film");
    ASSERT_TRUE(shows("The slowest stage was"));
    const Film film = kept_film();

    program->signal(SIGKILL);
    remove(home / ".local/state/juliascope/film.toml");
    open({"julia.mp4"});
    EXPECT_TRUE(has_control("View 2"));
    EXPECT_EQ(kept_film().tracks, film.tracks);
}

}  // namespace
}  // namespace juliascope::test
