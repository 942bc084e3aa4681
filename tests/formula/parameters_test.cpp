// A formula's letters: their values, their roles, and what is drawn from them.
#include "render/scene/parameters.h"

#include <gmock/gmock.h>

#include "render/formats/scene_file.h"
#include "render/formula/compile.h"
#include "render/scene/scene_fields.h"
#include "tests/support/films.h"
#include "tests/support/formulas.h"

namespace juliascope::test {
namespace {

std::string setting(const Scene& scene, std::string_view flag) {
    return scene_field(flag).get(scene);
}

TEST(Parameters, DrawWhatTheirValuesWouldIfTyped) {
    const auto counts = [](std::map<std::string, std::string> fields) {
        fields["max-iter"] = "30";
        return reference_counts(scene_of(fields), {12, 9}, Precision::float64);
    };
    EXPECT_EQ(counts({{"formula", "z^n + az + c"}, {"param", "a=0.3,0.1 n=4"}}),
              counts({{"formula", "z^4 + (0.3+0.1i)z + c"}}));
    EXPECT_EQ(counts({{"formula", "z^3 + a z + b"}, {"param", "a=0.3 b=i/2"}}),
              counts({{"formula", "z^3 + c z + 0.5i"}, {"c", "0.3"}}));
    EXPECT_EQ(counts({{"formula", "z^3 + c z + b"},
                      {"c", "0.3"},
                      {"variable", "b"},
                      {"plane", "parameter"},
                      {"start", "b + s"},
                      {"projection", "z/r"}}),
              counts({{"formula", "z^3 + 0.3z + c"},
                      {"plane", "parameter"},
                      {"start", "c + 0.5"},
                      {"projection", "z/0.5"}}));
    EXPECT_EQ(counts({{"formula", "z^3 + a/z^3"}, {"plane", "parameter"}}),
              counts({{"formula", "z^3 + c/z^3"}, {"plane", "parameter"}}));
}

TEST(Parameters, AreConstantsToAllThatFollowsTheParser) {
    const Scene scene = scene_of({{"formula", "z^n + c"}, {"param", "n=5"}});
    EXPECT_EQ(ParsedFormula(scene.formula).power, 5);

    const Formula formula = scene_of({{"formula", "2a z + c"}}).formula;
    const Typed typed(formula.step, all_variables, formula);
    std::vector<bool> adjustable(typed.constants.size());  // Of 2, a, 2a, z, 2a z, c and the sum.
    for (std::size_t node = 0; node < typed.constants.size(); ++node)
        adjustable[node] = typed.is_adjustable(node);
    EXPECT_THAT(adjustable, testing::ElementsAre(false, true, true, false, false, false, false));

    const auto key = [](const char* flag, const char* text) {
        return compile(ParsedFormula(scene_of({{"formula", "a z^2 + c"}, {flag, text}}).formula))
            ->in_double.key;
    };
    EXPECT_EQ(key("param", "a=3"), key("param", "a=2"));  // So a drag compiles nothing for a GPU.
    EXPECT_NE(key("variable", "a"), key("variable", "c"));
}

TEST(Parameters, TheVariableIsCOrElseTheFirstLetterThatIsNoPower) {
    for (const auto& [step, variable] : std::map<std::string, char>{{"z^3 + b z + a", 'b'},
                                                                    {"a z^2 + c", 'c'},
                                                                    {"z^2 + k", 'k'},
                                                                    {"z^(n-1) + a", 'a'},
                                                                    {"newton(z^n - 1)", 'c'}})
        EXPECT_EQ(scene_of({{"formula", step}}).formula.variable, variable) << step;
    EXPECT_EQ(setting(scene_of({{"formula", "z^n + a^2 z + c"}}), "param"), "a=0.5,0 n=3,0");
    EXPECT_EQ(setting(scene_of({{"formula", "z/(a - b) + c"}}), "param"), "a=0.57,0 b=0.64,0");
}

TEST(Parameters, LettersKeepTheirValuesAsTheirRolesChange) {
    const Scene first = scene_of({{"formula", "z^3 + a z + c + k"}, {"param", "a=1 c=2 k=3"}});
    Scene scene = first;
    for (const auto& [letter, value] : {std::pair{'a', 1}, {'k', 3}, {'c', 2}}) {
        choose_variable(scene, letter);
        EXPECT_EQ(scene.c.re.to_double(), value);
        for (const char* flag : {"c", "k", "param"})
            EXPECT_EQ(setting(scene, flag), setting(first, flag)) << letter;
        EXPECT_EQ(read_scene_text(scene_text({scene})).scene, scene) << letter;
    }
    EXPECT_EQ(scene, first);

    choose_variable(scene, 'a');
    EXPECT_EQ(scene_of({{"formula", "z^4 + a z + c"}}, scene).formula.variable, 'a');
    EXPECT_EQ(scene_of({{"formula", Formula().step}}, scene).formula, Formula());
}

TEST(Parameters, BadInputNamesItsCauseAndChangesNothing) {
    const Scene before =
        scene_of({{"formula", "z/a + b + c"}, {"param", "b=0"}, {"projection", "z+r"}});
    for (const auto& row : std::vector<std::array<std::string, 3>>{
             {"param", "b=1 a=0", "divides by 0, with a = 0"},
             {"formula", "z/b + c", "divides by 0, with b = 0"},
             {"param", "q=1",
              "'q' is not a parameter of the formula 'z/a + b + c', which has a, b"},
             {"param", "0.5", "not a letter and its value"},
             {"param", "a= b=1", "gives a no value"},
             {"param", "a=b", "'b' is not a constant"},
             {"variable", "q", "not a letter of the formula"},
             {"variable", "r", "both in the projection and the variable"},
             {"formula", "z^2 + y", "re(z) and im(z)"},
             {"formula", "z^2 + ab", "'ab' is not a known name"},
             {"formula", "foo(z)", "'foo' is not a known name"},
             {"formula", "f(z) + c", "'f' is not a known function"},
             {"formula", "z(n)^2 + c", "z_n"},
             {"formula", "A z + a", "capitals"},
             {"formula", "z^n z", "ambiguous"}}) {
        Scene scene = before;
        EXPECT_THAT([&] { scene_field(row[0]).set(scene, row[1]); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(row[2])))
            << row[1];
        EXPECT_EQ(scene, before) << row[1];
    }
}

TEST(Parameters, MoveInAFilmAndStepOverAPole) {
    const auto with = [](const char* values) {
        return scene_of({{"formula", "z^2/a + c"}, {"param", values}});
    };
    const auto a_at = [&](double t) {
        return scene_between(with("a=-1"), with("a=1"), t)
            .formula.parameters.at('a')
            .re.to_double();
    };
    EXPECT_EQ(a_at(0.75), 0.5);
    EXPECT_NEAR(a_at(0.5), 2e-6, 1e-9);
}

TEST(Parameters, MoveInAFilmWhicheverIsTheVariable) {
    const Scene from = scene_of({{"formula", "z^3+a z+b"}, {"param", "a=0 b=1"}});
    Scene to = scene_of({{"formula", "z^3+a z+b"}, {"param", "a=1 b=0"}});
    const LetterValues right = letter_values(scene_between(from, to, 0.4));
    choose_variable(to, 'b');
    EXPECT_EQ(letter_values(scene_between(from, to, 0.4)), right);
    EXPECT_NE(right, letter_values(from));
}

TEST(Parameters, AreNoStandInForZ) {
    EXPECT_THROW(scene_of({{"formula", "w^2+c"}}), InputError);
}

TEST(Parameters, AFileOpensWhateverTheDefaultsWouldGive) {
    const Document document =
        read_scene_text("formula = 'exp(1000a) z + b + c'\nparam = 'a=0.001'");
    EXPECT_EQ(setting(document.scene, "param"), "a=0.001,0 b=0.5,0");
    EXPECT_THAT(document.warnings.text(), testing::HasSubstr("takes b=0.5,0"));
    EXPECT_EQ(read_scene_text("c = '1'\nformula = 'z^2 + a'\nstart = 'c'").scene.c.text(), "1,0");
}

TEST(Parameters, TheVariableOfAnOlderFormatIsAlwaysC) {
    const Scene scene = read_scene_text("format = 2\nformula = 'z^2 + k'\nc = '1'\nk = '2'").scene;
    EXPECT_EQ(scene.formula.variable, 'c');
    EXPECT_EQ(scene.c.text() + " " + scene.k.text(), "1,0 2,0");
    EXPECT_EQ(read_scene_text(scene_text({scene})).scene, scene);
}

}  // namespace
}  // namespace juliascope::test
