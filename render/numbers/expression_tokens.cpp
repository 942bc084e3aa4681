#include "render/numbers/expression_tokens.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "render/base/text.h"
#include "render/numbers/paired_bars.h"
#include "render/numbers/vocabulary.h"

namespace juliascope {
namespace {

using Kind = Token::Kind;

// clang-format off
constexpr std::array<std::string_view, 10> superscripts{
    "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
constexpr std::array<std::string_view, 12> spaces{
    " ", "\t", "\r", "\n", "\u00a0", "\u2009", "\u202f", "\\ ", "\\,", "\\;", "\\!", "$"};
// clang-format on

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";

class Lexer {
public:
    Lexer(std::string_view text, bool is_shade)
        : text_(text), lower_(lower_case(text)), is_shade_(is_shade) {}

    std::vector<Token> all() {
        if (!is_shade_) skip_opening();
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
        pair_bars(text_, tokens);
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

    bool take_any(std::initializer_list<std::string_view> choices) {
        return std::ranges::any_of(choices, [&](std::string_view one) { return take(one); });
    }

    // LaTeX's \left and \right only size the bracket after them.
    bool take_bracket_size() {
        const std::size_t start = at_;
        if (take_any({"\\left", "\\right"}) && !is_one_of(at_, "()[]{}\\")) at_ = start;
        return at_ > start;
    }

    void skip_spaces() {
        while (std::ranges::any_of(spaces, [&](std::string_view space) { return take(space); }) ||
               take_bracket_size()) {
        }
    }

    void skip_opening() {
        skip_spaces();
        // On the left of the sign, z_n+1 can only be the next z.
        const std::optional<int> index = take("z_n+1") ? 1 : take_indexed_z();
        const bool has_name = index || take_any({"f(z)", "f_c(z)", "z'", "z"});
        skip_spaces();
        if (has_name && take_any({"=", ":=", "->", "→", "↦", "\\to", "\\mapsto"})) {
            defined_index_ = index.value_or(1);
        } else {
            at_ = 0;
        }
    }

    // Takes z_n, z_{n-1}, z_(n+1) or zₙ₋₁, and returns what is added to n.
    std::optional<int> take_indexed_z() {
        if (take("zₙ")) return take("₊₁") ? 1 : take("₋₁") ? -1 : take("₋₂") ? -2 : 0;
        if (take("z_n")) return 0;
        const std::size_t start = at_;
        if (take_any({"z_{", "z_("})) {
            const std::size_t end = lower_.find(lower_[at_ - 1] == '{' ? '}' : ')', at_);
            std::string index = lower_.substr(at_, end - at_);
            std::erase(index, ' ');
            for (const int added : {1, 0, -1, -2}) {
                if (end == std::string::npos) break;
                if (index != (added == 0 ? "n" : fmt::format("n{:+}", added))) continue;
                at_ = end + 1;
                return added;
            }
        }
        at_ = start;
        return std::nullopt;
    }

    // In z_{n+1} = z_n^2 + z_{n-1} and in z_n = z_{n-1}^2 + z_{n-2} alike, one step back is z.
    std::optional<Token> indexed_z() {
        const std::size_t start = at_;
        if (take("z_n-1")) fail(start, "z_n-1 is ambiguous. Write z_{n-1} or z_n - 1.");
        if (take_any({"z(n)", "z[n]", "z(n-1)", "z[n-1]"}))
            fail(start, "this may be an index or a product. Write z_n, z_{n-1} or z*n.");
        const std::optional<int> index = take_indexed_z();
        if (!index && !take("z_")) return std::nullopt;
        const int back = index ? defined_index_ - *index : 0;
        if (back != 1 && back != 2)
            fail(start, "a step has only the last two z, as in z_{n+1} = z_n^2 + z_{n-1}.");
        return Token{Kind::value, back == 1 ? Term::z : Term::prev};
    }

    // \cdot, \sin or \operatorname{Re}.
    Token latex_command() {
        const std::size_t start = at_;
        const Spelling* found = spelling_at_start_of(std::string_view(lower_).substr(at_));
        const bool wrapped = take_any({"\\operatorname{", "\\mathrm{", "\\text{"});
        if (found == nullptr) {
            at_ += wrapped ? 0 : 1;
            if (is_one_of(at_, letters))
                found = spelling_at_start_of(std::string_view(lower_).substr(at_));
        }
        if (found != nullptr) at_ += found->text.size();
        const bool goes_on = is_one_of(at_ - 1, letters) && is_one_of(at_, letters);
        if (found == nullptr || goes_on || (wrapped && !take("}"))) {
            skip(letters);
            fail(start, quote(text_.substr(start, at_ - start)) + " is not a known command.");
        }
        if (found->term == Term::sqrt && is_one_of(at_, "["))
            fail(start, "write a root such as \\sqrt[3]{z} as z^(1/3).");
        return found->token();
    }

    Token next() {
        if (is_one_of(at_, ".") || is_one_of(at_, decimal_digits)) return number();
        if (is_one_of(at_, "\\")) return latex_command();
        if (const std::optional<Token> z = indexed_z()) return *z;
        if (const std::optional<Token> word = is_shade_ ? shade_word() : std::nullopt) return *word;

        std::string power;
        for (std::size_t digit = 0; digit < superscripts.size();) {
            const bool taken = take(superscripts[digit]);
            if (taken) power += decimal_digits[digit];
            digit = taken ? 0 : digit + 1;
        }
        if (!power.empty()) return {.kind = Kind::superscript, .number = read(power, at_)};

        const Spelling* longest = spelling_at_start_of(std::string_view(lower_).substr(at_));
        if (longest == nullptr) return parameter();
        refuse_joined(*longest);
        at_ += longest->text.size();
        return named(*longest);
    }

    std::optional<Token> shade_word() {
        const std::size_t start = at_;
        skip(letters);
        const std::string_view word = std::string_view(lower_).substr(start, at_ - start);
        const auto place_in = [&](const auto& names) {
            return static_cast<std::uint8_t>(std::ranges::find(names, word) - names.begin());
        };
        if (const std::uint8_t which = place_in(reading_names); which < reading_names.size())
            return Token{.kind = Kind::value, .term = Term::reading, .which = which};
        if (const std::uint8_t which = place_in(reduction_names); which < reduction_names.size())
            return Token{.kind = Kind::function, .term = Term::reduction, .which = which};
        if (word == "fract") return Token{Kind::function, Term::number, 1, derived::fract};
        at_ = start;
        return std::nullopt;
    }

    // A letter on its own, or just before z as in az. Any longer word is likelier a misspelt name.
    Token parameter() {
        if (!is_one_of(at_, letters) || is_one_of(at_, "_") || is_one_of(at_ - 1, letters) ||
            is_shade_)
            refuse_next();
        const std::string word = lower_case(word_around(at_));
        if (word.size() > 1 && word.substr(1) != "z" && word.compare(1, 2, "z_") != 0)
            refuse_next();

        const std::size_t start = at_++;
        const char letter = lower_[start];
        const std::string name = quote(text_.substr(start, 1));
        if (letter == 'x' || letter == 'y')
            fail(start, name + " is not a known name. The parts of z are re(z) and im(z).");
        if (take("(z)"))
            fail(start, fmt::format("{} is not a known function. For a product, write {} z.", name,
                                    letter));
        const char other_case = static_cast<char>(text_[start] ^ ('a' ^ 'A'));
        if (parameters_.find(other_case) != std::string::npos)
            fail(start,
                 fmt::format("capitals do not matter, so {} and '{}' would be one parameter.", name,
                             other_case));
        parameters_ += text_[start];
        return {.kind = Kind::value, .term = Term::parameter, .letter = letter};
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
        const bool word_goes_on = is_one_of(at_ - 1, letters) &&
                                  (is_one_of(at_, letters) || is_one_of(at_, decimal_digits));
        if (spelling.kind == Kind::function && word_goes_on) {
            at_ -= spelling.text.size();
            // sinz is a function with no brackets, but sinus and sinc(z) are names of their own.
            const std::string_view word = word_around(at_);
            if (word.size() > spelling.text.size() + 1 || bracket_follows(end_of(word)))
                refuse_next();
            fail(at_, fmt::format("{0} needs brackets, as in {0}(...).", spelling.text));
        }
        return spelling.token();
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
        if (!decimal && number.size() > Decimal::max_digits)
            fail(at,
                 fmt::format("this has more than {} digits.", with_commas(Decimal::max_digits)));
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
            const std::string hint =
                is_shade_          ? fmt::format(" A colouring can read z, prev, c, k, {}.",
                                                 fmt::join(reading_names, ", "))
                : word.size() == 2 ? " A product of letters needs a space or a *."
                                   : "";
            fail(static_cast<std::size_t>(word.data() - text_.data()),
                 fmt::format("{} is not a known name or function.{}", quote(word), hint));
        }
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
    bool is_shade_;
    std::size_t at_ = 0;
    std::string parameters_;  // Their letters so far, as they were typed.
    int defined_index_ = 1;   // 1 after the opening "z_{n+1} =", and 0 after "z_n =".
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text, bool is_shade) {
    return Lexer(text, is_shade).all();
}

}  // namespace juliascope
