#include "render/numbers/vocabulary.h"

#include <array>

namespace juliascope {
namespace {

using Kind = Token::Kind;

constexpr Spelling value(std::string_view text, Term term) {
    return {text, Kind::value, term};
}

constexpr Spelling function(std::string_view text, Term term, int arguments = 1) {
    return {text, Kind::function, term, arguments};
}

constexpr Spelling function(std::string_view text, Definition definition) {
    return {text, Kind::function, Term::number, 1, definition};
}

constexpr Spelling bracket(std::string_view text, Kind kind, Bracket shape) {
    return {text,
            kind,
            shape == Bracket::bars    ? Term::abs
            : shape == Bracket::floor ? Term::floor
                                      : Term::number,
            1,
            shape == Bracket::ceiling ? derived::ceil : nullptr,
            shape};
}

constexpr Spelling opening(std::string_view text, Bracket shape) {
    return bracket(text, Kind::open, shape);
}

constexpr Spelling closing(std::string_view text, Bracket shape) {
    return bracket(text, Kind::close, shape);
}

// clang-format off
constexpr auto spellings = std::to_array<Spelling>({
    value("z", Term::z), value("prev", Term::prev), value("c", Term::c), value("k", Term::k),
    value("pixel", Term::c), value("#pixel", Term::c),
    value("i", Term::i), value("j", Term::i), value("e", Term::e),
    value("pi", Term::pi), value("π", Term::pi), value("phi", Term::phi), value("φ", Term::phi),

    function("sin", Term::sin), function("cos", Term::cos), function("tan", Term::tan),
    function("sinh", Term::sinh), function("cosh", Term::cosh), function("tanh", Term::tanh),
    function("exp", Term::exp), function("log", Term::log), function("ln", Term::log),
    function("sqrt", Term::sqrt), function("√", Term::sqrt), function("conj", Term::conj),
    function("abs", Term::abs), function("re", Term::re), function("im", Term::im),
    function("real", Term::re), function("imag", Term::im), function("floor", Term::floor),
    function("sign", Term::sign), function("newton", Term::newton),
    function("pow", Term::power, 2), function("complex", Term::add, 2),
    function("if", Term::choose, 3),

    function("sqr", derived::sqr), function("arg", derived::arg), function("ceil", derived::ceil),
    function("cot", derived::cot), function("cotan", derived::cot),
    function("coth", derived::coth), function("cotanh", derived::coth),
    function("sec", derived::sec), function("sech", derived::sech),
    function("csc", derived::csc), function("csch", derived::csch),
    function("asin", derived::asin), function("arcsin", derived::asin),
    function("acos", derived::acos), function("arccos", derived::acos),
    function("atan", derived::atan), function("arctan", derived::atan),
    function("asinh", derived::asinh), function("arcsinh", derived::asinh),
    function("acosh", derived::acosh), function("arccosh", derived::acosh),
    function("atanh", derived::atanh), function("arctanh", derived::atanh),
    function("arsinh", derived::asinh), function("arcosh", derived::acosh),
    function("artanh", derived::atanh),

    {"+", Kind::plus}, {"-", Kind::minus}, {"\u2212", Kind::minus}, {"\u2013", Kind::minus},
    {"*", Kind::times}, {"·", Kind::times}, {"×", Kind::times}, {"\u22c5", Kind::times},
    {"/", Kind::over}, {"^", Kind::caret}, {"**", Kind::caret},
    {"<", Kind::less}, {"<=", Kind::at_most}, {"≤", Kind::at_most},
    {">", Kind::greater}, {">=", Kind::at_least}, {"≥", Kind::at_least},
    {"?", Kind::question}, {":", Kind::colon}, {",", Kind::comma}, {";", Kind::semicolon},

    opening("(", Bracket::round), closing(")", Bracket::round),
    opening("[", Bracket::square), closing("]", Bracket::square),
    opening("{", Bracket::curly), closing("}", Bracket::curly),
    opening("⌊", Bracket::floor), closing("⌋", Bracket::floor),
    opening("⌈", Bracket::ceiling), closing("⌉", Bracket::ceiling),
    bracket("|", Kind::bar, Bracket::bars),

    // LaTeX. The names above, such as \sin and \pi, need no rows of their own.
    value("\\varphi", Term::phi), function("\\bar", Term::conj), function("\\overline", Term::conj),
    function("\\frac", Term::divide, 2), function("\\dfrac", Term::divide, 2),
    function("\\tfrac", Term::divide, 2),
    {"\\cdot", Kind::times}, {"\\times", Kind::times}, {"\\div", Kind::over},
    {"\\lt", Kind::less}, {"\\le", Kind::at_most}, {"\\leq", Kind::at_most},
    {"\\gt", Kind::greater}, {"\\ge", Kind::at_least}, {"\\geq", Kind::at_least},
    opening("\\{", Bracket::curly), closing("\\}", Bracket::curly),
    opening("\\left|", Bracket::bars), closing("\\right|", Bracket::bars),
    opening("\\lvert", Bracket::bars), closing("\\rvert", Bracket::bars),
    opening("\\lfloor", Bracket::floor), closing("\\rfloor", Bracket::floor),
    opening("\\lceil", Bracket::ceiling), closing("\\rceil", Bracket::ceiling),
});
// clang-format on

}  // namespace

const Spelling* spelling_at_start_of(std::string_view text) {
    const Spelling* longest = nullptr;
    for (const Spelling& spelling : spellings) {
        if (text.starts_with(spelling.text) &&
            (longest == nullptr || spelling.text.size() > longest->text.size()))
            longest = &spelling;
    }
    return longest;
}

}  // namespace juliascope
