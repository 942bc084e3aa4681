// What the rows of the table of settings promise, besides their text.
#include "render/scene/scene_fields.h"

#include <gtest/gtest.h>

#include <set>

#include "render/plan/planner.h"
#include "render/scene/layer_fields.h"
#include "tests/support/films.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(SceneFields, AChangeLeavesAloneWhatItsRowDoesNotRedo) {
    const Scene scene = scene_of({{"c", "-0.123,0.745"},
                                  {"max-iter", "40"},
                                  {"texture", "circle"},
                                  {"light", "0.5"},
                                  {"outline", "0.01"},
                                  {"inside", "auto"}});
    const Channels channels = scene.colouring.channels();
    const auto computed = [](const Scene& of, Channels wanted) {
        return reference(Planner().plan(of, {6, 4}, false).job, wanted);
    };
    const std::set<std::string> traced{"texture", "trap", "trap-size"};
    for (const auto& [flag, text] : std::map<std::string, std::string>{{"colouring", "log"},
                                                                       {"palette", "ink"},
                                                                       {"density", "3"},
                                                                       {"relief", "1"},
                                                                       {"hue", "9"},
                                                                       {"steady", "off"},
                                                                       {"axes", "on"},
                                                                       {"texture", "cross"},
                                                                       {"trap", "0.1,0"},
                                                                       {"trap-size", "2"},
                                                                       {"stripes", "4"},
                                                                       {"texture-strength", "1"},
                                                                       {"light", "1"},
                                                                       {"gloss", "0"},
                                                                       {"shade", "smooth"},
                                                                       {"exposure", "1"},
                                                                       {"inside-offset", "0"}}) {
        const Scene changed = scene_of({{flag, text}}, scene);
        ASSERT_NE(changed, scene) << flag;
        const Channels kept = traced.contains(flag) ? counts_and_fractions : channels;
        EXPECT_TRUE(same_results(computed(changed, kept), computed(scene, kept))) << flag;
        EXPECT_EQ(changed.unpainted() != scene.unpainted(), traced.contains(flag)) << flag;
    }
}

TEST(SceneFields, EachIsInterpolatedInItsOwnWay) {
    const Scene from = scene_of({{"gloss", "0"},
                                 {"light-angle", "170"},
                                 {"offset", "0.875"},
                                 {"texture", "stripe"},
                                 {"escape-radius", "2"},
                                 {"axes", "on"}});
    const Scene to = scene_of({{"gloss", "1"},
                               {"light-angle", "-150"},
                               {"offset", "0.125"},
                               {"texture", "cross"},
                               {"escape-radius", "32"},
                               {"samples", "3"}});
    const Scene between = scene_between(from, to, 0.75);
    for (const auto& [flag, text] : {std::pair{"gloss", "0.75"},
                                     {"light-angle", "-160"},
                                     {"offset", "0.0625"},
                                     {"texture", "cross"},
                                     {"texture-strength", "0.25"}})
        EXPECT_EQ(scene_field(flag).get(between), text) << flag;
    EXPECT_DOUBLE_EQ(between.radius_of_powers(), 16);
    EXPECT_EQ(between.samples, 3);
    EXPECT_TRUE(between.marks.axes);
}

TEST(SceneFields, ATourKeepsItsSamplesIfOnlyThePaintChanges) {
    const Scene lit = scene_of({{"light", "0.5"}, {"texture", "stripe"}});
    const auto keeps = [&](const std::string& flag, const std::string& text) {
        return Animation(tour_of({lit, scene_of({{flag, text}}, lit)}, 300)).only_recolours();
    };
    EXPECT_TRUE(keeps("light-angle", "0"));
    EXPECT_TRUE(keeps("trap-size", "2"));  // Stripes have no orbit trap.
    EXPECT_FALSE(keeps("stripes", "4"));
    EXPECT_FALSE(keeps("outline", "0.01"));  // It needs another channel.
    EXPECT_FALSE(keeps("span", "1"));
}

TEST(SceneFields, EachControlIsInAFoldThatThePanelsDraw) {
    for (const LayerField& field : layer_fields()) {
        EXPECT_EQ((std::set<std::string_view>{"Source", "Mixing", "Palette"}.contains(
                      field.control.place.fold)),
                  field.control.widget != Widget::none)
            << field.flag;
    }
    const std::set<std::string_view> folds{"Finish", "Marks", "c and view", "Formula and plane"};
    for (const SceneField& field : scene_fields()) {
        EXPECT_EQ(folds.contains(field.control.place.fold), field.control.widget != Widget::none)
            << field.flag;
    }
}

}  // namespace
}  // namespace juliascope::test
