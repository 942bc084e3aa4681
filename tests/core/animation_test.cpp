// The scenes of a film's frames.
#include <gtest/gtest.h>

#include <complex>
#include <set>

#include "render/formats/presets.h"
#include "render/numbers/big_float.h"
#include "render/plan/planner.h"
#include "render/scene/view.h"
#include "tests/support/films.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(Animation, AZoomHasASteadyTargetAndASteadySpeed) {
    const Scene target = preset_named("deep-1000").document.scene;
    const Animation zoom(zoom_of(target, "3.2", 101));
    const double octaves = (BigFloat(3.2) / BigFloat(target.view.span)).log2();
    for (int i = 0; i <= 100; ++i) {
        const View view = zoom.frame(i).view;
        EXPECT_EQ(view.center, target.view.center);
        EXPECT_NEAR(BigFloat(view.span).log2(), std::log2(3.2) - octaves * i / 100, 1e-6);
    }
    EXPECT_EQ(zoom.frame(100), target);
}

// The span shrinks by 1% a frame, across the change from double to deep.
TEST(Animation, ColoursStartAtASteadilyRisingCount) {
    Scene target = preset_named("deep-100").document.scene;
    target.view.span = Decimal("1e-13");
    const Animation zoom(zoom_of(target, "1e-10", 700));
    const auto lead_in_of = [&](int frame) {
        return Planner().plan(zoom.frame(frame), {8, 8}, false).job.lead_in;
    };
    double last = lead_in_of(0);
    for (int i = 1; i < 700; ++i) {
        const double lead_in = lead_in_of(i);
        ASSERT_GE(lead_in, last) << i;
        ASSERT_LT(lead_in, last + 2) << i;
        last = lead_in;
    }
    EXPECT_GT(last, lead_in_of(0) + 50);
}

TEST(Animation, AClosedPathLeadsBackToItsStartWithNoRepeatedFrame) {
    const auto along = [](CPath::Shape shape, const char* c) {
        Film film = film_of(scene_of({{"c", c}}), 4, shape != CPath::Shape::line);
        fill_path(film, {shape, {}});
        fill_cycle(film);
        return Animation(film);
    };
    const Animation circle = along(CPath::Shape::circle, "0.5");
    EXPECT_EQ(circle.frame(1).c.text(), "0,0.5");
    EXPECT_EQ(circle.frame(3).colouring.base().offset, 0.75);
    EXPECT_EQ(circle.frame(4), circle.frame(0));
    const Animation cardioid = along(CPath::Shape::cardioid, "0.25");
    EXPECT_EQ(cardioid.frame(0).c.text(), "0.25,0");
    EXPECT_EQ(cardioid.frame(2).c.text(), "-0.75,0");
    EXPECT_EQ(along(CPath::Shape::line, "0.25").frame(3).c.text(), "0,0");
}

TEST(Animation, ATourVisitsEachKeyframeAndNeverLeaps) {
    const Scene deep = preset_named("deep-100").document.scene;
    Scene other = deep;
    other.view = {{Decimal("0.3"), Decimal("-0.2")}, Decimal("1e-30"), 90};
    other.colouring.base().palette = palettes().back();
    Scene wide = deep;
    wide.view = {};
    const Animation tour(tour_of({deep, other, wide}, 3000, true));
    EXPECT_EQ(tour.frame(0), deep);
    EXPECT_EQ(tour.frame(1000).view, other.view);
    EXPECT_EQ(tour.frame(2000).view, wide.view);
    for (int i = 0; i < 3000; ++i) {
        const ViewMap map = map_between(tour.frame(i).view, tour.frame(i + 1).view);
        ASSERT_LT(std::abs(std::log(std::hypot(map.scale_re, map.scale_im))), 0.5) << i;
        ASSERT_LT(std::hypot(map.shift.x, map.shift.y), 0.3) << i;
    }
}

TEST(Animation, ATourMovesCFarOnlyWhileTheWholeSetIsInView) {
    const Scene from = preset_named("seahorses").document.scene;
    const Scene to = preset_named("deep-100").document.scene;
    const Animation tour(tour_of({from, to}, 501));
    int moving = 0;
    for (int i = 0; i <= 500; ++i) {
        const Scene scene = tour.frame(i);
        if (scene.c == from.c || scene.c == to.c) continue;
        ++moving;
        EXPECT_EQ(scene.view, View());
    }
    EXPECT_GT(moving, 3);
}

TEST(Animation, AnyTwoScenesAreShownExactlyAtTheirKeys) {
    for (unsigned seed = 0; seed < seeds_or(12); ++seed) {
        Random random(seed);
        std::vector<Scene> stops;
        while (stops.size() < 3) {
            Scene scene = random.pick(presets()).document.scene;
            if (scene.view.span.magnitude() < -200) continue;
            if (random.chance(0.5)) scene.colouring = random.layers();
            scene.other_view.reset();  // It is no part of the picture.
            stops.push_back(scene);
        }
        const Animation tour(tour_of(stops, 21));
        for (std::size_t i = 0; i < stops.size(); ++i)
            EXPECT_EQ(describe(tour.frame(10.0 * i)), describe(stops[i])) << seed << " " << i;
        for (int frame = 1; frame < 20; frame += 3)
            EXPECT_NO_THROW((void)tour.frame(frame)) << seed;
    }
}

TEST(Animation, ALookLingersAtItsKey) {
    const Scene plain = scene_of({{"layers", "smooth"}});
    const Animation tour(tour_of({plain, scene_of({{"layers", "smooth; stripe"}}), plain}, 41));
    const auto opacity = [&](int frame) {
        return tour.frame(frame).colouring.layers.at(1).opacity;
    };
    for (const int frame : {19, 21}) EXPECT_GT(opacity(frame), 0.99 * opacity(20));
}

TEST(Animation, TheLimitGrowsInAStillPictureAndIsTheHigherInAMovingOne) {
    const Scene low = scene_of({{"max-iter", "4"}});
    EXPECT_EQ(scene_between(low, scene_of({{"max-iter", "400"}}), 0.5).max_iter, 40);
    EXPECT_EQ(scene_between(low, scene_of({{"max-iter", "400"}, {"span", "2"}}), 0.5).max_iter,
              400);
}

Film film_of_views(const std::vector<const char*>& views) {
    Film film = film_of(Scene(), 100 * static_cast<int>(views.size()) - 99);
    film.frames_per_second = 100;
    film.seconds = static_cast<double>(views.size() - 1);
    for (std::size_t i = 0; i < views.size(); ++i)
        film.put("camera", {static_cast<double>(i), views[i]});
    return film;
}

// How far the picture's middle and a point near its edge move on the screen in one frame.
std::array<Offset, 2> flow(const Animation& animation, double frame) {
    const ViewMap map = map_between(animation.view(frame), animation.view(frame + 0.1));
    const Offset edge = map({0.6, 0});
    return {Offset{10 * map.shift.x, 10 * map.shift.y}, {10 * (edge.x - 0.6), 10 * edge.y}};
}

double size_of(const std::array<Offset, 2>& flow) {
    return std::hypot(std::hypot(flow[0].x, flow[0].y), flow[1].x - flow[0].x,
                      flow[1].y - flow[0].y);
}

TEST(Camera, PassesItsKeysWithNoJoltAndNoStop) {
    const Animation film(film_of_views(
        {"0,0 3 0", "0.3,0.2 0.1 0", "0.5,0.25 0.1 40", "0.5,0.3 1e-3 40", "0.5,0.3 1e-5 0"}));
    for (const int key : {100, 200, 300}) {
        const auto before = flow(film, key - 0.1);
        const auto after = flow(film, key);
        EXPECT_GT(size_of(after), 0.01) << key;
        for (std::size_t i = 0; i < 2; ++i) {
            EXPECT_LT(std::hypot(after.at(i).x - before.at(i).x, after.at(i).y - before.at(i).y),
                      0.02 * size_of(after))
                << key;
        }
    }
    for (int frame = 0; frame < 400; frame += 3)
        ASSERT_GT(size_of(flow(film, frame)), 0.008) << frame;
}

TEST(Camera, FliesAtOneApparentSpeedAtAnyDepth) {
    const std::string deep = "0." + std::string(297, '0') + "1,0 1e-302 0";
    for (const auto& views : {std::vector{"0,0 0.01 0", "1,1 1e-4 0"},
                              {"0,0 1e-300 0", deep.c_str()},
                              {"0,0 1e-300 0", "1,0 1e-20 0"}}) {
        Film film = film_of_views(views);
        film.frames_per_second = 1e5;
        const Animation flight(film);
        const double speed = size_of(flow(flight, 0));
        for (int frame = 0; frame < 100'000; frame += 4321)
            ASSERT_NEAR(size_of(flow(flight, frame)) / speed, 1, 0.01) << views[1] << " " << frame;
    }
}

TEST(Camera, RestsOrHoldsAtAKeyThatSaysSo) {
    Film film = film_of_views({"0,0 4 0", "0,0 1 0", "0,0 0.25 0"});
    EXPECT_NEAR(Animation(film).view(150).span.to_double(), 0.5, 1e-9);
    set_ease(film, {"", 1}, Ease::rest);
    EXPECT_LT(size_of(flow(Animation(film), 100)), 0.01 * size_of(flow(Animation(film), 150)));
    set_ease(film, {"", 1}, Ease::hold);
    EXPECT_EQ(Animation(film).view(199).span.text(), "1");
    EXPECT_EQ(Animation(film).view(200).span.text(), "0.25");
}

// The repelling fixed point of z² + c is (1 + √(1 − 4c)) / 2, and its negative is a preimage.
TEST(Following, KeepsARepellingPointAndItsPreimagesInPlace) {
    const auto second_preimage = [](const DecimalPoint& c) {
        const std::complex<double> value(c.re.to_double(), c.im.to_double());
        return std::sqrt(-(1.0 + std::sqrt(1.0 - 4.0 * value)) / 2.0 - value);
    };
    Scene scene = scene_of({{"c", "-0.12,0.75"}, {"span", "1e-9"}});
    const std::complex<double> start = second_preimage(scene.c);
    scene.view.center = {Decimal::shortest(start.real()), Decimal::shortest(start.imag())};
    Film film = film_of(scene, 21);
    fill_path(film, {CPath::Shape::line, {Decimal("-0.1"), Decimal("0.78")}});
    const auto spans_away = [&](const Scene& frame) {
        return std::abs(second_preimage(frame.c) - std::complex(frame.view.center.re.to_double(),
                                                                frame.view.center.im.to_double())) /
               1e-9;
    };
    const Animation following(film);
    for (const int frame : {20, 3, 11})
        EXPECT_LT(spans_away(following.frame(frame)), 1e-3) << frame;
    EXPECT_EQ(Animation(film).frame(11), following.frame(11));
    film.follows = false;
    EXPECT_GT(spans_away(Animation(film).frame(1)), 1e5);
}

TEST(Following, GivesTheSameViewsInAnyOrderInALongFilm) {
    Film film = film_of(preset_named("seahorses").document.scene, 20'000);
    fill_zoom(film, Decimal("0.01"));
    fill_path(film, {CPath::Shape::line, point_between(film.scene.c, {}, 0.02)});
    const Animation animation(film);
    for (const int frame : {19'000, 7, 12'345})
        EXPECT_EQ(animation.view(frame), Animation(film).view(frame)) << frame;
    for (int frame = 0; frame < 19'999; frame += 97)
        ASSERT_LT(size_of(flow(animation, frame)), 0.02) << frame;
    EXPECT_FALSE(animation.camera()->has_failed_to_follow());
}

std::size_t different_counts(const Scene& scene) {
    const std::vector<std::uint32_t> counts = reference_counts(scene, {8, 8}, Precision::deep);
    return std::set(counts.begin(), counts.end()).size();
}

TEST(Following, KeepsTheSetInSightAtAnyDepthAndForOtherFormulas) {
    // The centre is a repelling fixed point: (1 + i/10)³ + c = 1 + i/10.
    const Scene cubic = scene_of(
        {{"formula", "z^3+c"}, {"c", "0.03,-0.199"}, {"center", "1,0.1"}, {"span", "1e-6"}});
    for (const Scene& scene : {preset_named("deep-100").document.scene, cubic}) {
        Film film = film_of(scene, 9);
        const DecimalPoint further = point_between(scene.c, {}, 0.03);
        fill_path(film, {CPath::Shape::line, further});
        const Scene last = Animation(film).frame(8);
        EXPECT_EQ(last.view.span, scene.view.span);
        EXPECT_NE(last.view.center, scene.view.center);
        EXPECT_GT(different_counts(last), 3);
        film.follows = false;
        EXPECT_LT(different_counts(Animation(film).frame(8)), different_counts(last));
    }
}

TEST(Following, FindsAnAnchorInEveryClosePreset) {
    int close_ones = 0;
    for (const Preset& preset : presets()) {
        if (!can_have_anchor(preset.document.scene)) continue;
        ++close_ones;
        EXPECT_TRUE(Anchor::find(preset.document.scene)) << preset.document.name;
    }
    EXPECT_GT(close_ones, 10);
}

TEST(Following, SaysSoIfAViewHasNothingToFollow) {
    for (const bool on_the_set : {true, false}) {
        Film film = film_of(
            scene_of({{"c", "0,0"}, {"center", on_the_set ? "1,0" : "3,0"}, {"span", "0.01"}}), 3);
        fill_path(film, {CPath::Shape::line, {Decimal("0.01"), Decimal("0")}});
        const Animation animation(film);
        EXPECT_EQ(animation.frame(2).view != film.scene.view, on_the_set);
        EXPECT_EQ(animation.camera()->has_failed_to_follow(), !on_the_set);
    }
}

TEST(Following, LetsATourMorphInPlaceWhenCMovesByLittle) {
    const Scene from = preset_named("seahorses").document.scene;
    Scene to = from;
    to.c = point_between(from.c, {}, 1e-4);
    const Animation tour(tour_of({from, to}, 11));
    EXPECT_EQ(view_times(tour.film()).size(), 2);
    EXPECT_NE(tour.frame(5).c, from.c);
    EXPECT_NE(tour.frame(5).c, to.c);
}

}  // namespace
}  // namespace juliascope::test
