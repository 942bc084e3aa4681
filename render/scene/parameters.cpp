#include "render/scene/parameters.h"

#include <fmt/format.h>

#include <initializer_list>
#include <string_view>
#include <utility>

#include "render/base/error.h"
#include "render/numbers/constant.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

bool has_letter(std::string_view letters, char letter) {
    return letters.find(letter) != std::string_view::npos;
}

// A formula's three texts, parsed. An automatic start has no letters of its own.
struct FormulaParts {
    explicit FormulaParts(const Formula& formula) {
        const NamedFormula* named = find_named_formula(formula.step);
        const auto parsed = [&](const std::string& text) {
            return parse_expression(text, all_variables, formula.variable);
        };
        step = parsed(named != nullptr ? named->step : formula.step);
        start = parsed(formula.start == "auto" ? "0" : formula.start);
        projection = parsed(formula.projection);
    }

    Expression step;
    Expression start;
    Expression projection;
};

std::string letters_in(std::initializer_list<const Expression*> expressions) {
    std::string letters;
    for (const Expression* expression : expressions) {
        for (const Expression::Node& node : expression->nodes) {
            if (node.letter != 0 && !has_letter(letters, node.letter)) letters += node.letter;
        }
    }
    return letters;
}

// Such as the n of z^(n - 1). An exponent's nodes lie between the base and the power itself.
std::string letters_in_powers_of_z(const Expression& step) {
    std::string letters;
    for (const Expression::Node& node : step.nodes) {
        if (node.term != Term::power || (step.operand(node, 0).uses & variables(Term::z)) == 0)
            continue;
        for (std::size_t i = node.operands[0] + 1; i <= node.operands[1]; ++i) {
            if (step.nodes[i].letter != 0) letters += step.nodes[i].letter;
        }
    }
    return letters;
}

void check_constants(const Formula& formula) {
    const FormulaParts parts(formula);
    for (const Expression* part : {&parts.step, &parts.start, &parts.projection})
        constants_of(*part, formula_places, formula.parameters);
}

bool is_defined(const Formula& formula) {
    try {
        check_constants(formula);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

// The usual defaults are 3 for a power and 0.5 for the rest. Where those make a constant undefined,
// as in 1/(a - b), each letter gets a value of its own.
void give_defaults(Formula& formula, const std::string& letters) {
    const std::string powers = letters_in_powers_of_z(FormulaParts(formula).step);
    for (const bool distinct : {false, true}) {
        int place = 0;
        for (const char letter : letters) {
            const int hundredths = has_letter(powers, letter) ? 300 + (distinct ? 100 * ++place : 0)
                                                              : 50 + (distinct ? 7 * ++place : 0);
            formula.parameters[letter] = {Decimal(fmt::format("{}e-2", hundredths)), {}};
        }
        if (is_defined(formula)) return;
    }
}

// Gives the scene `formula`, and puts each letter's value where its role now says.
void deal_values(Scene& scene, Formula formula, LetterValues values) {
    const std::string letters = letters_of(formula);
    // A letter that replaces the variable takes its value, so z^2 + a looks as z^2 + c did.
    values.try_emplace(formula.variable,
                       has_letter(letters, scene.formula.variable) ? Scene().c : scene.c);
    values.try_emplace('c', Scene().c);

    formula.parameters.clear();
    std::string new_letters;
    for (const char letter : letters) {
        if (letter == formula.variable || letter == 'k') continue;
        if (values.contains(letter)) {
            formula.parameters[letter] = values[letter];
        } else {
            new_letters += letter;
        }
    }
    if (!new_letters.empty()) give_defaults(formula, new_letters);
    check_constants(formula);

    scene.c = values[formula.variable];
    scene.k = formula.variable == 'k' ? DecimalPoint() : values['k'];
    scene.formula = std::move(formula);
}

void require_outside_projection(const Formula& formula) {
    const Expression projection = FormulaParts(formula).projection;
    if (!projection.uses(Term::c)) return;
    throw InputError(
        fmt::format("'{}' cannot be both in the projection and the variable.", formula.variable));
}

}  // namespace

std::string letters_of(const Formula& formula) {
    const FormulaParts parts(formula);
    return letters_in({&parts.step, &parts.start, &parts.projection});
}

std::string possible_variables(const Formula& formula) {
    const FormulaParts parts(formula);
    const std::string barred = letters_in({&parts.projection});
    std::string letters = letters_in({&parts.step, &parts.start});
    std::erase_if(letters, [&](char letter) { return has_letter(barred, letter); });
    return letters;
}

char default_variable(const Formula& formula) {
    const std::string letters = possible_variables(formula);
    if (has_letter(letters, 'c')) return 'c';
    const std::size_t first =
        letters.find_first_not_of(letters_in_powers_of_z(FormulaParts(formula).step));
    return first == std::string::npos ? 'c' : letters[first];
}

LetterValues letter_values(const Scene& scene) {
    LetterValues values = scene.formula.parameters;
    values['k'] = scene.k;
    values[scene.formula.variable] = scene.c;
    return values;
}

void set_letters(Scene& scene, const LetterValues& values) {
    Formula formula = scene.formula;
    for (auto& [letter, value] : formula.parameters) {
        if (values.contains(letter)) value = values.at(letter);
    }
    if (formula != scene.formula) check_constants(formula);
    if (values.contains(formula.variable)) scene.c = values.at(formula.variable);
    if (values.contains('k') && formula.variable != 'k') scene.k = values.at('k');
    scene.formula = std::move(formula);
}

void change_formula(Scene& scene, Formula wanted) {
    const Formula& before = scene.formula;
    const bool still_there = before.variable == 'c'
                                 ? wanted.step == before.step
                                 : has_letter(letters_of(wanted), before.variable);
    const bool stays = still_there && before.variable != default_variable(before);
    wanted.variable = stays ? before.variable : default_variable(wanted);
    require_outside_projection(wanted);
    deal_values(scene, std::move(wanted), letter_values(scene));
}

void offer_values(Scene& scene, const LetterValues& values) {
    for (const auto& [letter, value] : values)
        (letter == scene.formula.variable ? scene.c : scene.formula.parameters[letter]) = value;
}

void choose_variable(Scene& scene, char letter) {
    Formula formula = scene.formula;
    if (letter != 'c' && !has_letter(letters_of(formula), letter))
        throw InputError(fmt::format("'{}' is not a letter of the formula.", letter));
    formula.variable = letter;
    require_outside_projection(formula);
    deal_values(scene, std::move(formula), letter_values(scene));
}

bool same_but_for_values(Formula a, const Formula& b) {
    a.parameters = b.parameters;
    return a == b;
}

}  // namespace juliascope
