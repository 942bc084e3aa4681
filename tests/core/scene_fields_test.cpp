// What the rows of the table of settings promise, besides their text.
#include "render/scene/scene_fields.h"

#include <gtest/gtest.h>

#include <set>

#include "render/camera/animation.h"
#include "render/camera/scene_between.h"
#include "render/plan/planner.h"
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
    Scene other = scene_of({{"colouring", "log"},
                            {"palette", "ink"},
                            {"density", "3"},
                            {"relief", "1"},
                            {"hue", "9"},
                            {"steady", "off"},
                            {"axes", "on"}});
    Random random(5);
    const Colouring layers = random.stack();
    other.colouring.texture = layers.texture;
    other.colouring.lighting = layers.lighting;
    const Channels channels = scene.colouring.channels();
    const auto computed = [](const Scene& of, Channels wanted) {
        return reference(Planner().plan(of, {6, 4}, false).job, wanted);
    };
    int tried = 0;
    for (const SceneField& field : scene_fields()) {
        Scene changed = scene;
        field.copy(changed, other);
        if (field.redo == Redo::counts || changed == scene) continue;
        ++tried;
        const bool traces = field.redo == Redo::tracing && field.relevance.test(scene);
        const Channels kept = traces ? counts_and_fractions : channels;
        EXPECT_TRUE(same_results(computed(changed, kept), computed(scene, kept))) << field.flag;
        EXPECT_EQ(changed.unpainted() != scene.unpainted(), traces) << field.flag;
    }
    EXPECT_GT(tried, 12);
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
    EXPECT_EQ(between.colouring.lighting.gloss, 0.75);
    EXPECT_EQ(between.colouring.lighting.angle_deg, -160);
    EXPECT_EQ(between.colouring.offset, 0.0625);
    EXPECT_EQ(between.colouring.texture.kind, TextureKind::cross);
    EXPECT_EQ(between.colouring.texture.strength, 0.25);
    EXPECT_DOUBLE_EQ(between.radius_of_powers(), 16);
    EXPECT_EQ(between.samples, 3);
    EXPECT_TRUE(between.marks.axes);
}

TEST(SceneFields, ATourKeepsItsSamplesIfOnlyThePaintChanges) {
    const Scene lit = scene_of({{"light", "0.5"}, {"texture", "stripe"}});
    const auto keeps = [&](const std::string& flag, const std::string& text) {
        return Animation{{lit, scene_of({{flag, text}}, lit)}}.only_recolours();
    };
    EXPECT_TRUE(keeps("light-angle", "0"));
    EXPECT_TRUE(keeps("trap-size", "2"));  // Stripes have no orbit trap.
    EXPECT_FALSE(keeps("stripes", "4"));
    EXPECT_FALSE(keeps("outline", "0.01"));  // It needs another channel.
    EXPECT_FALSE(keeps("span", "1"));
}

TEST(SceneFields, EachControlIsInAFoldThatThePanelsDraw) {
    std::set<std::string_view> folds{"Colour", "Palette", "Marks", "c and view",
                                     "Formula and plane"};
    for (const Fold& fold : layer_folds()) folds.insert(fold.title);
    for (const SceneField& field : scene_fields()) {
        EXPECT_EQ(folds.contains(field.control.place.fold), field.control.widget != Widget::none)
            << field.flag;
    }
}

}  // namespace
}  // namespace juliascope::test
