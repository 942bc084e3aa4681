// Formulas through the commands.
#include <nlohmann/json.hpp>

#include "render/base/text.h"
#include "render/formats/open.h"
#include "render/scene/named_formulas.h"
#include "render/scene/scene_fields.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

class FormulaCommand : public Command {
protected:
    Scene rendered(Words flags) {
        flags.insert(flags.begin(), {"render", "--size", "24x16", "-o", "a.png"});
        succeed(flags);
        return open_scene(folder / "a.png").scene;
    }
};

TEST_F(FormulaCommand, ANameBringsItsOwnCAndViewUnlessOthersAreGiven) {
    const NamedFormula& sine = *find_named_formula("sine");
    EXPECT_EQ(rendered({"--formula", "Sine"}).c, sine.c);
    EXPECT_EQ(rendered({"--formula", "sine"}).view, sine.julia_view);
    EXPECT_EQ(rendered({"--plane", "parameter", "--formula", "sine"}).view, sine.parameter_view);
    EXPECT_EQ(rendered({"--c", "1", "--formula", "sine"}).c.text(), "1,0");
    EXPECT_EQ(rendered({"--preset", "basilica", "--formula", "sine"}).c.text(), "-1,0");
    EXPECT_EQ(rendered({"--formula", "c*sin(z)"}).c, Scene().c);
}

TEST_F(FormulaCommand, TheCopiedFlagsGiveTheSceneEvenWhereItHasTheUsualValues) {
    const Scene scene =
        scene_of({{"formula", "phoenix"}, {"plane", "parameter"}, {"max-iter", "1000"}});
    EXPECT_EQ(rendered(words_of(scene_flags(scene))), scene);
}

TEST_F(FormulaCommand, APictureReopensAsItself) {
    rendered({"--formula", "newton(z^4 - k) + c/9", "--k", "1+i", "--projection", "1/z"});
    succeed({"render", "--scene", "a.png", "-o", "b.png", "--backend", "reference"});
    EXPECT_EQ(read_text(folder / "a.png"), read_text(folder / "b.png"));
}

TEST_F(FormulaCommand, LettersAreSetByNameInAnyOrder) {
    const Scene scene = rendered({"--param", "b=1/4", "--c", "0.1", "--variable", "a", "--param",
                                  "a=0.3,0.1", "--formula", "z^3 + a z + b/c"});
    EXPECT_EQ(scene.c.text(), "0.3,0.1");
    EXPECT_EQ(scene.formula.parameters,
              (LetterValues{{'b', {Decimal("0.25"), {}}}, {'c', {Decimal("0.1"), {}}}}));

    EXPECT_THAT(
        succeed({"render", "--scene", "a.png", "--formula", "z^n + a", "--c", "1", "-o", "b.png"})
            .err,
        testing::AllOf(testing::HasSubstr("takes n=3,0."), testing::HasSubstr("has no c")));
    expect_failure(run({"render", "--param", "a=1", "-o", "c.png"}), 2,
                   "--param 'a' is not a parameter of the formula");
}

TEST_F(FormulaCommand, TheCopiedFlagsGiveTheLettersAndTheVariable) {
    for (const char* variable : {"c", "k", "a"}) {
        const Scene scene = scene_of(
            {{"formula", "z^2+k*z+a"}, {"k", "0.1"}, {"max-iter", "20"}, {"variable", variable}});
        Words flags = words_of(scene_flags(scene));
        for (std::string& flag : flags) std::erase(flag, '\'');
        EXPECT_EQ(rendered(flags), scene) << variable;
    }
}

TEST_F(FormulaCommand, BadInputIsRefusedWithItsCause) {
    expect_failure(run({"render", "--formula", "z^3+qq", "-o", "a.png"}), 2, "character 5");
    expect_failure(run({"animate", "--formula", "newton", "--path", "circle", "-o", "%d.png"}), 2,
                   "--path moves c");
}

TEST_F(FormulaCommand, ATourGoesFromOneFormulaToAnother) {
    write_text(folder / "a.toml", "formula = 'cubic'\nspan = 0.1");
    write_text(folder / "b.toml", "formula = 'sine'\nc = '1,0.3'\nspan = 0.1");
    succeed({"animate", "--keyframe", "a.toml", "--keyframe", "b.toml", "--frames", "6", "--size",
             "16x12", "-o", "%d.png"});
    for (int frame = 0; frame < 6; ++frame) {
        const Scene scene = open_scene(folder / (std::to_string(frame) + ".png")).scene;
        EXPECT_EQ(scene.formula.step, frame < 3 ? "cubic" : "sine");
        EXPECT_EQ(scene.c.text(), frame < 3 ? "-0.4,0.6" : "1,0.3");
    }
}

TEST_F(FormulaCommand, BenchSaysWhereItsBaselineIsInterpreted) {
    const auto rows = nlohmann::json::parse(
        succeed({"bench", "--quick", "--scenes", "cubic,sine", "--size", "24x16", "--precision",
                 "double", "--backends", "reference", "--json"})
            .out)["results"];
    ASSERT_EQ(rows.size(), 2);
    EXPECT_EQ(rows[0]["formula"], "z^3+c");
    EXPECT_EQ(rows[0]["label"], "plain loop, 1 thread");
    EXPECT_EQ(rows[1]["label"], "interpreted, 1 thread");
}

}  // namespace
}  // namespace juliascope::test
