#include "render/numbers/expression_tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "render/base/text.h"

namespace juliascope {
namespace {

using Kind = Token::Kind;

struct Spelling {
    std::string_view text;
    Kind kind;
    Term term = Term::number;
    int arguments = 1;
};

constexpr Spelling value(std::string_view text, Term term) {
    return {text, Kind::value, term};
}

constexpr Spelling function(std::string_view text, Term term, int arguments = 1) {
    return {text, Kind::function, term, arguments};
}

// The longest that fits is taken, so "cos" is never c times something.
// clang-format off
constexpr std::array spellings{
    value("z", Term::z), value("prev", Term::prev), value("c", Term::c), value("k", Term::k),
    value("i", Term::i), value("j", Term::i), value("e", Term::e),
    value("pi", Term::pi), value("π", Term::pi), value("phi", Term::phi), value("φ", Term::phi),
    function("sin", Term::sin), function("cos", Term::cos), function("tan", Term::tan),
    function("sinh", Term::sinh), function("cosh", Term::cosh), function("tanh", Term::tanh),
    function("exp", Term::exp), function("log", Term::log), function("ln", Term::log),
    function("sqrt", Term::sqrt), function("√", Term::sqrt), function("conj", Term::conj),
    function("abs", Term::abs), function("re", Term::re), function("im", Term::im),
    function("sign", Term::sign), function("newton", Term::newton),
    function("pow", Term::power, 2), function("complex", Term::add, 2),
    function("if", Term::choose, 3),
    Spelling{"+", Kind::plus}, Spelling{"-", Kind::minus}, Spelling{"\u2212", Kind::minus},
    Spelling{"\u2013", Kind::minus}, Spelling{"*", Kind::times}, Spelling{"·", Kind::times},
    Spelling{"×", Kind::times}, Spelling{"\u22c5", Kind::times}, Spelling{"/", Kind::over},
    Spelling{"^", Kind::caret}, Spelling{"**", Kind::caret},
    Spelling{"<", Kind::less}, Spelling{"<=", Kind::at_most}, Spelling{"≤", Kind::at_most},
    Spelling{">", Kind::greater}, Spelling{">=", Kind::at_least}, Spelling{"≥", Kind::at_least},
    Spelling{"?", Kind::question}, Spelling{":", Kind::colon},
    Spelling{",", Kind::comma}, Spelling{";", Kind::semicolon},
    Spelling{"(", Kind::open}, Spelling{"[", Kind::open}, Spelling{"{", Kind::open},
    Spelling{")", Kind::close}, Spelling{"]", Kind::close}, Spelling{"}", Kind::close},
};

constexpr std::array<std::string_view, 10> superscripts{
    "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
constexpr std::array<std::string_view, 7> spaces{
    " ", "\t", "\r", "\n", "\u00a0", "\u2009", "\u202f"};
// clang-format on

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text), lower_(lower_case(text)) {}

    std::vector<Token> all() {
        skip_opening();
        std::vector<Token> tokens;
        while (skip_spaces(), at_ < text_.size()) {
            if (tokens.size() == max_expression_tokens)
                fail(at_, fmt::format("it passes the limit of {} parts.", max_expression_tokens));
            const std::size_t start = at_;
            Token& token = tokens.emplace_back(next());
            token.position = start;
            token.text = text_.substr(start, at_ - start);
        }
        tokens.push_back({.position = text_.size()});
        return tokens;
    }

private:
    [[noreturn]] void fail(std::size_t at, std::string_view problem) const {
        throw ExpressionError(text_, at, problem);
    }

    [[nodiscard]] bool is_one_of(std::size_t at, std::string_view characters) const {
        return at < lower_.size() && characters.find(lower_[at]) != std::string_view::npos;
    }

    bool take(std::string_view wanted) {
        const bool there = lower_.compare(at_, wanted.size(), wanted) == 0;
        if (there) at_ += wanted.size();
        return there;
    }

    void skip(std::string_view characters) {
        while (is_one_of(at_, characters)) ++at_;
    }

    void skip_spaces() {
        while (std::ranges::any_of(spaces, [&](std::string_view space) { return take(space); })) {
        }
    }

    void skip_opening() {
        skip_spaces();
        for (const char* name : {"f(z)", "z'", "z"}) {
            if (take(name)) break;
        }
        const bool has_name = at_ > 0 && is_one_of(at_ - 1, "z')");
        skip_spaces();
        if (!has_name || !(take("=") || take(":=") || take("->") || take("→") || take("↦")))
            at_ = 0;
    }

    Token next() {
        if (is_one_of(at_, ".") || is_one_of(at_, decimal_digits)) return number();

        std::string power;
        for (std::size_t digit = 0; digit < superscripts.size();) {
            const bool taken = take(superscripts[digit]);
            if (taken) power += decimal_digits[digit];
            digit = taken ? 0 : digit + 1;
        }
        if (!power.empty()) return {.kind = Kind::superscript, .number = read(power, at_)};

        const Spelling* longest = nullptr;
        for (const Spelling& spelling : spellings) {
            if (lower_.compare(at_, spelling.text.size(), spelling.text) == 0 &&
                (longest == nullptr || spelling.text.size() > longest->text.size()))
                longest = &spelling;
        }
        if (longest == nullptr) refuse_next();
        refuse_joined(*longest);
        at_ += longest->text.size();
        return named(*longest);
    }

    // In C and Fractint, cabs is a function. And zprev is likelier a name than a product.
    void refuse_joined(const Spelling& next) const {
        const bool joined = next.term == Term::prev
                                ? is_one_of(at_ - 1, "z")
                                : next.kind == Kind::function && is_one_of(at_ - 1, "c");
        if (!joined) return;
        fail(at_ - 1, fmt::format("{0}{1} is ambiguous. Write {1}, or {0}*{1}.", lower_[at_ - 1],
                                  next.text));
    }

    Token named(const Spelling& spelling) {
        const bool called = bracket_follows(at_);
        if (spelling.term == Term::im && !called)
            return {Kind::value, Term::i};  // The Julia language's i.
        if (spelling.kind == Kind::function && !called) {
            at_ -= spelling.text.size();
            // sinz is a function with no brackets, but sinus and sinc(z) are names of their own.
            const std::string_view word = word_around(at_);
            const bool own_name =
                word.size() > spelling.text.size() + 1 || bracket_follows(end_of(word));
            if (is_one_of(at_, letters) && own_name) refuse_next();
            fail(at_, fmt::format("{0} needs brackets, as in {0}(...).", spelling.text));
        }
        return {spelling.kind, spelling.term, spelling.arguments};
    }

    bool bracket_follows(std::size_t from) {
        const std::size_t before = std::exchange(at_, from);
        skip_spaces();
        return is_one_of(std::exchange(at_, before), "([{");
    }

    [[nodiscard]] std::size_t end_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - text_.data()) + part.size();
    }

    // An e is the number's exponent only if digits follow it: 2e-3 is 0.002, and 2e-z is 2·e - z.
    Token number() {
        const std::size_t start = at_;
        skip("0123456789.");
        const std::size_t after_sign = at_ + (is_one_of(at_ + 1, "+-") ? 2 : 1);
        if (is_one_of(at_, "e") && is_one_of(after_sign, decimal_digits)) {
            at_ = after_sign;
            skip(decimal_digits);
        }
        return {.kind = Kind::value, .number = read(text_.substr(start, at_ - start), start)};
    }

    [[nodiscard]] Decimal read(std::string_view number, std::size_t at) const {
        const std::optional<Decimal> decimal = Decimal::read(number);
        if (!decimal) fail(at, quote(number) + " is not a number within the limits.");
        return *decimal;
    }

    // Digits belong to a name if a bracket follows them, as in log10(z).
    [[nodiscard]] std::string_view word_around(std::size_t at) const {
        std::size_t start = at;
        while (start > 0 && is_one_of(start - 1, letters)) --start;
        while (is_one_of(at, letters)) ++at;
        const std::size_t past_digits = lower_.find_first_not_of(decimal_digits, at);
        return text_.substr(start, (is_one_of(past_digits, "([{") ? past_digits : at) - start);
    }

    [[noreturn]] void refuse_next() const {
        if (is_one_of(at_, letters)) {
            const std::string_view word = word_around(at_);
            fail(static_cast<std::size_t>(word.data() - text_.data()),
                 quote(word) + " is not a known name or function.");
        }
        if (is_one_of(at_, "|")) fail(at_, "write |x| as abs(x).");
        if (is_one_of(at_, "=!")) fail(at_, "the comparisons are <, <=, > and >=.");
        for (const std::string_view bar : {"\u0304", "\u0305", "\u00af"}) {
            if (text_.substr(at_).starts_with(bar)) fail(at_, "write z with a bar as conj(z).");
        }
        std::size_t end = at_ + 1;
        while (end < text_.size() && (text_[end] & 0xc0) == 0x80) ++end;
        fail(at_, quote(text_.substr(at_, end - at_)) + " has no meaning here.");
    }

    std::string_view text_;
    std::string lower_;
    std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text) {
    return Lexer(text).all();
}

}  // namespace juliascope
