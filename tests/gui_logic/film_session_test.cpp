// The film that a session keeps.
#include "render/formats/open.h"
#include "render/formats/scene_file.h"
#include "tests/gui_logic/session_fixture.h"
#include "tests/support/films.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

class FilmSession : public SessionTest {
protected:
    void settle() {
        ASSERT_TRUE(eventually([&] {
            session->update(false, {640, 360});
            return !session->film.busy();
        }));
    }
    void add(const Scene& scene) {
        session->show({scene}, "it");
        settle();
        session->perform(Action::add_view);
        settle();
    }
    [[nodiscard]] const Film& film() const { return session->film.film(); }

    const Scene wide = scene_of({{"span", "3"}});
    const Scene close = scene_of({{"span", "0.5"}, {"c", "-0.7,0.3"}, {"palette", "ink"}});
};

TEST_F(FilmSession, ScrubbingShowsTheFilmAndChangesNoKey) {
    add(wide);
    add(close);
    const Film made = film();
    session->seek_film(made.seconds / 2);
    settle();
    const Scene half_way = Animation(made).at(made.seconds / 2);
    EXPECT_EQ(session->controls.scene.c, half_way.c);
    EXPECT_EQ(session->controls.scene.view, half_way.view);
    EXPECT_EQ(session->controls.scene.colouring, half_way.colouring);
    EXPECT_EQ(film(), made);
}

TEST_F(FilmSession, EachEditIsAStepOfUndo) {
    add(wide);
    const Film one_view = film();
    add(close);
    const Film two_views = film();
    EXPECT_EQ(view_times(film()).size(), 3);  // c changes by so much that a detour adds one.
    session->perform(Action::remove_key);
    settle();
    EXPECT_EQ(view_times(film()).size(), 2);
    session->perform(Action::undo);
    EXPECT_EQ(film(), two_views);
    session->perform(Action::undo);
    EXPECT_EQ(film(), one_view);
    session->perform(Action::redo);
    EXPECT_EQ(film(), two_views);
}

TEST_F(FilmSession, ThePictureShowsTheFrameAsAnEditLeavesIt) {
    add(wide);
    add(close);
    session->seek_film(1);
    settle();
    const View before = session->controls.scene.view;
    session->film.edit([](Film& own) { set_ease(own, {"", 0}, Ease::hold); });
    settle();
    EXPECT_NE(session->controls.scene.view, before);
    EXPECT_EQ(session->controls.scene.view, Animation(film()).view(0));
}

TEST_F(FilmSession, ALengthThatWasTypedFirstIsKept) {
    session->set_film_length(20);
    add(wide);
    add(close);
    EXPECT_EQ(film().seconds, 20);
}

TEST_F(FilmSession, TheFilmReturnsAfterARestart) {
    add(wide);
    add(close);
    session->set_film_length(20);
    settle();
    const std::string text = film_text(film());
    session->finish_keeping();
    restart();
    EXPECT_EQ(film().seconds, 20);
    EXPECT_EQ(film_text(film()), text);
}

TEST_F(FilmSession, AFilmThatIsReplacedIsKeptInAFile) {
    add(wide);
    add(close);
    const std::string text = film_text(film());
    session->show(open_scene(sample("format-3/film.toml")), "it");
    EXPECT_TRUE(says("The earlier film is kept as"));
    EXPECT_EQ(film().seconds, 6);
    const std::filesystem::directory_iterator kept(home / "data/juliascope/films");
    EXPECT_EQ(read_text(kept->path()), text);
}

}  // namespace
}  // namespace juliascope::test
