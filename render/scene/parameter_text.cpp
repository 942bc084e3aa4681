#include "render/scene/parameter_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/numbers/typed_values.h"
#include "render/scene/parameters.h"

namespace juliascope {
namespace {

bool is_small_letter(char byte) {
    return byte >= 'a' && byte <= 'z';
}

// Where the next "a=" begins, from `from` on. The signs <= and >= follow no letter.
std::size_t next_assignment(std::string_view text, std::size_t from) {
    for (std::size_t at = from; at < text.size(); ++at) {
        const bool starts_word =
            at == 0 || std::string_view(" ,;").find(text[at - 1]) != std::string_view::npos;
        if (starts_word && is_small_letter(text[at]) &&
            trimmed(text.substr(at + 1)).starts_with('='))
            return at;
    }
    return text.size();
}

LetterValues values_but_c_and_k(const Scene& scene) {
    LetterValues values = letter_values(scene);
    values.erase('c');
    values.erase('k');
    return values;
}

}  // namespace

std::vector<std::pair<char, std::string>> assignments_in(std::string_view text) {
    const std::string lower = lower_case(trimmed(text));
    if (lower == "none") return {};
    if (lower.empty() || next_assignment(lower, 0) != 0) {
        throw InputError(
            fmt::format("{} is not a letter and its value, as in a=0.3,0.1.", quote(text)));
    }
    std::vector<std::pair<char, std::string>> assignments;
    for (std::size_t at = 0; at < lower.size();) {
        const std::size_t start = lower.find('=', at) + 1;
        const std::size_t end = next_assignment(lower, start);
        std::string_view value = trimmed(std::string_view(lower).substr(start, end - start));
        if (end < lower.size() && (value.ends_with(',') || value.ends_with(';')))
            value.remove_suffix(1);
        if (value.empty())
            throw InputError(fmt::format("{} gives {} no value.", quote(text), lower[at]));
        assignments.emplace_back(lower[at], value);
        at = end;
    }
    return assignments;
}

LetterValues parse_letter_values(std::string_view text, char variable, long variable_places) {
    std::map<char, std::string> last;
    for (const auto& [letter, value] : assignments_in(text)) last[letter] = value;
    LetterValues values;
    for (const auto& [letter, value] : last)
        values[letter] =
            parse_point(value, letter == variable ? variable_places : parameter_places);
    return values;
}

void set_parameters(Scene& scene, std::string_view text) {
    const LetterValues values =
        parse_letter_values(text, scene.formula.variable, c_places_for(scene.view.span));
    const std::string letters = letters_of(scene.formula);
    for (const auto& [letter, value] : values) {
        if (letters.find(letter) != std::string::npos) continue;
        throw InputError(
            fmt::format("'{}' is not a parameter of the formula {}, which has {}.", letter,
                        quote(scene.formula.step),
                        letters.empty() ? "none" : fmt::format("{}", fmt::join(letters, ", "))));
    }
    set_letters(scene, values);
}

std::string parameters_text(const Scene& scene) {
    std::string text;
    for (const auto& [letter, value] : values_but_c_and_k(scene))
        text += fmt::format(" {}={}", letter, value.text());
    return text.empty() ? "none" : text.substr(1);
}

void set_variable(Scene& scene, std::string_view text) {
    const std::string word = plain_spelling(text);
    if (word != "auto" && (word.size() != 1 || !is_small_letter(word[0])))
        throw InputError(fmt::format("{} is neither one letter nor auto.", quote(text)));
    choose_variable(scene, word == "auto" ? default_variable(scene.formula) : word[0]);
}

std::string note_on_defaults(const Scene& scene, const LetterValues& given) {
    std::vector<std::string> taken;
    for (const auto& [letter, value] : values_but_c_and_k(scene)) {
        // The picture of the parameter plane has every value of the variable.
        const bool varies =
            letter == scene.formula.variable && scene.formula.plane == Plane::parameter;
        if (!given.contains(letter) && !varies)
            taken.push_back(fmt::format("{}={}", letter, plain_text(value.text(), 40)));
    }
    if (taken.empty()) return "";
    return fmt::format("with no value given, the formula takes {}.", fmt::join(taken, " and "));
}

std::string naming_variable(std::string sentence, const Formula& formula) {
    for (std::size_t at = 0; (at = sentence.find('c', at)) != std::string::npos; ++at) {
        // A string has a 0 after its last character.
        if ((at == 0 || sentence[at - 1] == ' ') && !is_small_letter(sentence[at + 1]))
            sentence[at] = formula.variable;
    }
    return sentence;
}

}  // namespace juliascope
