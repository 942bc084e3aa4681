#include "render/formats/stored_formula.h"

#include <map>
#include <utility>

#include "render/dynamics/creeping.h"
#include "render/dynamics/infinity.h"
#include "render/dynamics/traits.h"
#include "render/numbers/expression_tokens.h"
#include "render/scene/named_formulas.h"

namespace juliascope {

void keep_stored_look(Scene& scene) {
    if (const int power = perturbed_power(scene.formula); power > 0) {
        if (scene.escape_radius == usual_escape_radius) scene.escape_radius.reset();
        // A parabolic set had no hairlines along its cusps.
        if (scene.formula.plane == Plane::dynamic && creeping_period(power, scene.c))
            scene.marks.cusps = false;
        return;
    }
    static const std::map<std::string, std::string> starts{
        {"lambda", "1/2"},       {"sine", "pi/2"}, {"exponential", "c"},
        {"mcmullen", "c^(1/6)"}, {"newton", "c"},  {"nova", "1"}};
    Formula& formula = scene.formula;
    const NamedFormula* named = named_formula_like(formula);
    const std::string name = named != nullptr ? named->name : "";
    if (formula.plane == Plane::parameter && formula.start == "auto")
        scene.inherited.start = formula.start = starts.contains(name) ? starts.at(name) : "0";

    Ending ending = formula.ending;
    if (ending == Ending::automatic) {
        ending = name == "magnet"                            ? Ending::both
                 : looks_like_newton(ParsedFormula(formula)) ? Ending::converge
                                                             : Ending::escape;
    }
    scene.escape_radius = scene.radius_of_powers();
    if (ending != Ending::escape && !scene.tolerance) scene.tolerance = plain_tolerance;
    scene.inherited.escape_radius = usual_escape_radius;
    scene.inherited.tolerance = plain_tolerance;
    // For a named formula, `auto` finds the same ending.
    if (name.empty() && formula.ending == Ending::automatic)
        scene.inherited.ending = formula.ending = ending;
}

void drop_inherited_settings(Scene& scene) {
    const InheritedSettings inherited = std::exchange(scene.inherited, {});
    if (scene.formula.start == inherited.start) scene.formula.start = Formula().start;
    if (scene.formula.ending == inherited.ending) scene.formula.ending = Ending::automatic;
    if (scene.escape_radius == inherited.escape_radius) scene.escape_radius.reset();
    if (scene.tolerance == inherited.tolerance) scene.tolerance.reset();
}

std::string with_stored_meaning(std::string_view formula) {
    using Kind = Token::Kind;
    std::string respelt;
    std::size_t copied = 0;
    const auto replace = [&](const Token& token, std::string_view text) {
        respelt.append(formula.substr(copied, token.position - copied)).append(text);
        copied = token.position + token.text.size();
    };
    const std::vector<Token> tokens = tokens_of(formula);
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.kind == Kind::value && token.term == Term::i) replace(token, "i ");
        const Kind next = tokens[i + 1].kind;
        if (token.kind != Kind::times || (next != Kind::plus && next != Kind::minus)) continue;
        replace(token, " * ");
        while (tokens[i + 1].kind == Kind::plus) replace(tokens[++i], "");
    }
    return respelt.append(formula.substr(copied));
}

}  // namespace juliascope
