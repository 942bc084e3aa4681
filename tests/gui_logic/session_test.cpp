// The window's session, with no window.
#include "app/gui/session/session.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "render/scene/view.h"
#include "tests/gui_logic/session_fixture.h"
#include "tests/support/films.h"
#include "tests/support/picture.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST_F(SessionTest, FramingWaitsForASnapAndEachIsOneStepOfTheHistory) {
    const Scene start = scene_of({{"c", "1e-30,1"}, {"other-view", "0,1 1e-29 0"}});
    session->show({start}, "it");
    session->perform(Action::snap_to_centre);
    session->perform(Action::frame);
    ASSERT_TRUE(says("Framed the small copy"));
    EXPECT_LT(session->controls.scene.view.span.magnitude(), -27);
    session->perform(Action::undo);
    EXPECT_EQ(session->controls.scene.view, start.view);
    EXPECT_NE(session->controls.scene.c, start.c);
    session->perform(Action::undo);
    EXPECT_EQ(session->controls.scene, start);
}

TEST_F(SessionTest, ASnapIsDroppedIfItIsCancelledOrCHasMovedOn) {
    const DecimalPoint chosen = scene_of({{"c", "-1.1"}}).c;
    for (const bool cancels : {true, false}) {
        session->show({scene_of({{"c", cancels ? "-1.1" : "0.1"}})}, "it");
        session->perform(Action::snap_to_centre);
        cancels ? session->finder.cancel() : session->move_c(chosen);
        session->update(false, {640, 480});
        EXPECT_FALSE(session->finder.busy());
        EXPECT_EQ(session->controls.scene.c, chosen);
    }
    session->perform(Action::snap_to_tip);
    EXPECT_TRUE(says("inside a component of period 2"));
    session->controls.scene.formula.step = "phoenix";
    session->perform(Action::frame);
    EXPECT_TRUE(says("formula with prev has no critical point"));
}

TEST_F(SessionTest, ARayIsFollowedToItsLandingPointInOneStepOfTheHistory) {
    const Scene start = scene_of({{"c", "-1"}, {"other-view", "-1,0 1e-5 0"}});
    session->show({start}, "it");
    session->put_c_at_end_of_ray("1/6");
    ASSERT_TRUE(says("Misiurewicz point of preperiod 2 and period 2"));
    const Scene& scene = session->controls.scene;
    EXPECT_EQ(scene.c.text(), "0,1");
    EXPECT_EQ(scene.other_view.value().center, scene.c);
    EXPECT_EQ(scene.marks.rays, "1/6");
    session->perform(Action::undo);
    EXPECT_EQ(scene, start);
    EXPECT_THROW(session->put_c_at_end_of_ray("golden"), InputError);
}

TEST_F(SessionTest, ASmallShipIsSnappedToAndFramed) {
    session->show({scene_of({{"formula", "burning-ship"},
                             {"plane", "parameter"},
                             {"c", "-0.788,-0.951"},
                             {"center", "-0.788,-0.951"},
                             {"span", "0.05"}})},
                  "it");
    session->perform(Action::snap_to_centre);
    session->perform(Action::frame);
    ASSERT_TRUE(says("Framed the small copy"));
    EXPECT_LT(session->controls.scene.view.span.to_double(), 0.01);
    EXPECT_TRUE(session->controls.scene.view.shear.exists());
    EXPECT_TRUE(session->controls.scene.other_view);
}

TEST_F(SessionTest, UnshearingIsOneStepOfTheHistoryAndIsDroppedIfTheViewHasMovedOn) {
    const Scene start =
        scene_of({{"c", "0,1"}, {"center", "0,1"}, {"span", "1e-5"}, {"projection", "z + re(z)"}});
    Scene& scene = session->controls.scene;
    session->show({start}, "it");
    session->perform(Action::unshear);
    ASSERT_TRUE(says("a distortion of 2 to 1"));
    EXPECT_EQ(scene.view.shear, (Shear{2, 90}));
    session->perform(Action::undo);
    EXPECT_EQ(scene, start);

    session->perform(Action::unshear);
    scene.view = panned(scene.view, {0.1, 0});
    session->update(false, {640, 480});
    EXPECT_FALSE(session->finding());
    EXPECT_EQ(scene.view.shear, Shear());

    session->show({scene_of({{"shear", "3,10"}})}, "it");
    session->perform(Action::unshear);
    EXPECT_TRUE(says("Removed the shear"));
    EXPECT_EQ(scene.view.shear, Shear());
}

TEST_F(SessionTest, BothViewsFollowATypedCByAsMuchAsItHasMoved) {
    const Scene opened = scene_of({{"c", "i"}, {"span", "1e-30"}, {"other-view", "0,1 1e-60 0"}});
    const Scene& scene = session->controls.scene;
    session->show({opened}, "it");
    session->update(false, {640, 480});
    session->set_c(scene_of({{"c", "1e-61,1"}}).c);
    EXPECT_EQ(scene.view, opened.view);
    EXPECT_EQ(scene.other_view, opened.other_view);
    session->set_c(scene_of({{"c", "1e-40,1"}}).c);
    EXPECT_EQ(scene.view.span.magnitude(), -20);
    EXPECT_EQ(scene.other_view, (View{scene.c, Decimal("1e-40")}));
    session->put_c_on_cardioid("1/2");
    EXPECT_EQ(scene, scene_of({{"c", "-0.75"}}));
    session->perform(Action::undo);
    EXPECT_EQ(scene, opened);
}

TEST_F(SessionTest, SideBySideTakingTheOtherHalfKeepsWhatCanBeRedone) {
    session->show({scene_of({{"orbit", "0.1,0.2"}})}, "it");
    session->perform(Action::side_by_side);
    session->update(false, {640, 480});
    session->put_c_on_cardioid("1/2");
    session->perform(Action::undo);
    session->swap_planes();
    session->update(false, {640, 480});
    session->perform(Action::redo);
    EXPECT_EQ(session->controls.scene.c.re, Decimal("-0.75"));
}

TEST_F(SessionTest, APinnedOrbitStaysWithItsPlane) {
    const Scene pinned = scene_of({{"orbit", "0.1,0.2"}});
    session->show({pinned}, "it");
    session->perform(Action::swap_planes);
    EXPECT_TRUE(session->controls.scene.marks.orbits.empty());
    session->perform(Action::swap_planes);
    EXPECT_EQ(session->controls.scene, pinned);
}

TEST_F(SessionTest, ThePinsOfBothPlanesAreInTheHistory) {
    const Scene pinned = scene_of({{"orbit", "0.1,0.2"}});
    Scene& scene = session->controls.scene;
    session->show({pinned}, "it");
    session->perform(Action::side_by_side);
    session->update(false, {640, 480});
    session->swap_planes();
    scene.marks.orbits = {MarkedOrbit()};
    session->perform(Action::undo);
    EXPECT_EQ(scene, pinned);
    session->swap_planes();
    EXPECT_TRUE(scene.marks.orbits.empty());

    session->show({Scene()}, "another");
    session->perform(Action::undo);
    session->swap_planes();
    EXPECT_EQ(scene, pinned);
}

TEST_F(SessionTest, TheMapFollowsPlayAndATypedCUnderAProjectedJuliaSet) {
    Scene& scene = session->controls.scene;
    session->show({scene_of({{"projection", "1/z"}, {"other-view", "-0.4,0.6 0.05 0"}})}, "it");
    session->set_c(scene_of({{"c", "-1"}}).c);
    EXPECT_EQ(scene.other_view, (View{scene.c, Decimal("0.05")}));
    session->perform(Action::play);
    scene.c = {};
    session->update(false, {640, 480});
    EXPECT_EQ(scene.other_view, (View{{}, Decimal("0.05")}));
}

TEST_F(SessionTest, TheLastOfManyViewsAndThePreferencesReturn) {
    for (std::uint32_t limit = 1; limit <= 50; ++limit) {
        session->controls.scene.max_iter = limit;
        session->start_keeping();
    }
    session->controls.baseline_paused = true;
    session->remember_size({800, 600});
    session->finish_keeping();
    restart();
    EXPECT_EQ(session->controls.scene.max_iter, 50);
    EXPECT_TRUE(session->controls.baseline_paused);
    EXPECT_EQ(load_preferences().window_size, (Size{800, 600}));
}

TEST_F(SessionTest, AViewThatCannotBeKeptIsANotice) {
    write_text(home / "state", "a file where a folder should be");
    session->controls.scene.max_iter = 7;
    EXPECT_TRUE(says("will not return at the next start"));
}

TEST_F(SessionTest, APastedSceneIsOneStepAndAnyFailureIsANotice) {
    const Scene first = session->controls.scene;
    session->perform(Action::copy_scene);
    session->perform(Action::random_palette);
    const Scene second = session->controls.scene;
    session->perform(Action::paste);
    finish_opening();
    EXPECT_EQ(session->controls.scene, first);
    session->perform(Action::undo);
    EXPECT_EQ(session->controls.scene, second);

    paste = []() -> std::string { throw std::bad_alloc(); };
    session->perform(Action::paste);
    EXPECT_EQ(session->notices.text(), "Out of memory.");
}

TEST_F(SessionTest, ASceneIsReadInTheBackgroundAndCanBeCancelled) {
    std::promise<void> go;
    const Scene first = session->controls.scene;
    const Entry slow{"slow",
                     "",
                     [ready = go.get_future().share()] {
                         ready.wait();
                         return Document{scene_of({{"c", "-1"}})};
                     },
                     {}};
    session->show(slow);
    session->update(false, {640, 480});
    EXPECT_TRUE(session->opening());
    session->cancel_opening();
    go.set_value();
    session->update(false, {640, 480});
    EXPECT_EQ(session->controls.scene, first);
    session->show(slow);
    EXPECT_TRUE(says("Opened 'slow'"));
}

TEST_F(SessionTest, AFileThatArrivesWhileAnotherIsReadWaitsItsTurn) {
    std::promise<void> go;
    session->show(Entry{"slow",
                        "",
                        [ready = go.get_future().share()] {
                            ready.wait();
                            return Document{scene_of({{"c", "-1"}})};
                        },
                        {}});
    write_text(folder / "next.toml", "c = '0.3'");
    session->open(folder / "next.toml");
    go.set_value();
    EXPECT_TRUE(says("Opened 'next.toml'"));
    session->perform(Action::undo);
    EXPECT_EQ(session->controls.scene.c.text(), "-1,0");
}

TEST_F(SessionTest, WarningsStayTogetherAndAFailureGoesWithTheView) {
    session->notices.warn("one.");
    session->notices.warn("two.");
    session->notices.fail("three.");
    for (int frame = 0; frame < 2; ++frame) session->update(false, {640, 480});
    EXPECT_EQ(session->notices.text(), "One.\nTwo.\nThree.");
    session->controls.scene.view.rotation_deg = 5;
    session->update(false, {640, 480});
    EXPECT_EQ(session->notices.text(), "One.\nTwo.");
}

TEST_F(SessionTest, AnOpenedPictureIsShownWholeAndKeepsItsLimitUntilTheViewMoves) {
    const Scene saved = scene_of({{"max-iter", "5000"}});
    const Size portrait{200, 400};
    session->show({saved, "", ExportRecord{.size = portrait, .limit_chosen = true}}, "it");
    Scene& scene = session->controls.scene;
    for (const Size window : {Size{640, 480}, Size{300, 480}}) {
        session->update(false, window);
        EXPECT_NEAR(cropped(scene.view, window, portrait).span.to_double(), 3.2, 1e-3);
        EXPECT_EQ(session->opened_view(), saved.view);
        EXPECT_FALSE(scene.chooses_limit);
    }
    scene.view = panned(scene.view, {0.01, 0});
    session->update(false, {300, 480});
    EXPECT_NEAR(cropped(scene.view, {300, 480}, portrait).span.to_double(), 3.2, 1e-3);
    EXPECT_EQ(session->opened_view(), std::nullopt);
    EXPECT_TRUE(scene.chooses_limit);
}

TEST_F(SessionTest, SideBySideShowsAllOfAWholeSetAndThenGivesTheViewBack) {
    const Scene rabbit = scene_of({{"c", "-0.123,0.745"}, {"span", "2.4"}});
    session->show({rabbit}, "it");
    session->perform(Action::side_by_side);
    session->update(false, {320, 480});
    EXPECT_NEAR(session->controls.scene.view.span.to_double(), 3.2, 1e-3);
    session->perform(Action::side_by_side);
    session->update(false, {640, 480});
    EXPECT_EQ(session->controls.scene, rabbit);
}

TEST_F(SessionTest, AnExportGoesToTheFolderInWhichItWasStarted) {
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    session->exports.add({cycle_of(Scene(), 9), "%d.png"}, settings);
    std::filesystem::current_path(home.path());
    EXPECT_TRUE(says("Saved"));
    std::filesystem::current_path(before);
    EXPECT_EQ(folder.names().size(), 9);
}

TEST_F(SessionTest, AFilmIsWrittenOnSeveralThreadsWhileTheUserGoesOn) {
    session->exports.add({cycle_of(Scene(), 9), folder / "%d.png"}, settings);
    session->perform(Action::add_bookmark);
    EXPECT_TRUE(says("Saved"));
    EXPECT_EQ(folder.names().size(), 9);
    EXPECT_EQ(read_png(folder / "8.png").size, (Size{24, 16}));
}

TEST_F(SessionTest, ACancelledPosterLeavesNothing) {
    const int id = session->exports.add({scene_of({{"samples", "8"}})}, {30'000, 30'000},
                                        folder / "a.png", IfExists::refuse, settings);
    ASSERT_TRUE(eventually([&] { return session->exports.list().front().progress > 0; }));
    session->exports.cancel(id);
    EXPECT_TRUE(says("Cancelled"));
    EXPECT_EQ(folder.names(), Words{});
}

// An export that lasts until the test lets it go, and then ends as `ending` does.
ExportQueue::Write held_until(const std::shared_future<void>& released,
                              const std::function<void()>& ending) {
    return [=](ExportPool& /*pool*/) {
        released.wait();
        ending();
        return ExportQueue::Written{};
    };
}

TEST_F(SessionTest, QuittingWaitsForEveryExport) {
    std::promise<void> release;
    session->exports.add(folder / "a.png", {8, 8}, settings,
                         held_until(release.get_future(), [] {}));
    session->exports.add(ExportRequest{}, {8, 8}, folder / "b.png", IfExists::refuse, settings);
    EXPECT_FALSE(session->may_quit());
    session->follow_exports();
    EXPECT_FALSE(closed);
    release.set_value();
    EXPECT_TRUE(eventually([&] {
        session->follow_exports();
        return closed;
    }));
    EXPECT_EQ(folder.names(), Words{"b.png"});
    EXPECT_TRUE(session->may_quit());
}

TEST_F(SessionTest, AnExportThatFailsWhileQuittingKeepsTheWindowOpen) {
    std::promise<void> release;
    session->exports.add(folder / "a.png", {8, 8}, settings, held_until(release.get_future(), [] {
                             throw InputError("the disk is full.");
                         }));
    EXPECT_FALSE(session->may_quit());
    release.set_value();
    EXPECT_TRUE(says("Not saved ('a.png'): the disk is full."));
    session->follow_exports();
    EXPECT_FALSE(closed);
    EXPECT_TRUE(session->may_quit());
}

#ifndef _WIN32
TEST_F(SessionTest, APipeIsRefusedSinceItCouldHangTheWindow) {
    ASSERT_EQ(mkfifo((folder / "a.png").c_str(), 0600), 0);
    session->open(folder / "a.png");
    EXPECT_TRUE(says("is a pipe"));
    session->exports.add(ExportRequest{}, {8, 8}, folder / "a.png", IfExists::replace, settings);
    EXPECT_TRUE(says("Not saved"));
}

TEST_F(SessionTest, TheDesktopsDialogAnswersInTheBackground) {
    const std::string path = std::getenv("PATH");
    const std::string script = "echo '" + (folder / "a.toml").string() + "'";
    fake_program(home, "kdialog", script);
    setenv("PATH", fake_program(home, "zenity", script).substr(5).c_str(), 1);
    session->perform(Action::save_scene);
    EXPECT_TRUE(says("Saved the scene"));
    EXPECT_EQ(open_scene(folder / "a.toml").scene, session->controls.scene);
    session.reset();
    setenv("PATH", path.c_str(), 1);
}
#endif

}  // namespace
}  // namespace juliascope::test
