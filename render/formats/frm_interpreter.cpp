#include "render/formats/frm_interpreter.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/numbers/decimal.h"

namespace juliascope {
namespace {

bool starts_frm_number(std::string_view text) {
    return text.find_first_of("0123456789.") == 0;
}

bool starts_frm_name(std::string_view text) {
    return !text.empty() && ((text[0] >= 'a' && text[0] <= 'z') || text[0] == '_');
}

std::size_t frm_token_length(std::string_view text) {
    for (const std::string_view pair : {"<=", ">=", "==", "!=", "&&", "||"}) {
        if (text.starts_with(pair)) return 2;
    }
    std::size_t length = 0;
    for (; length < text.size(); ++length) {
        const std::string_view rest = text.substr(length);
        const bool exponent_sign = starts_frm_number(text) && length > 0 &&
                                   text[length - 1] == 'e' && (rest[0] == '-' || rest[0] == '+');
        if (!starts_frm_name(rest) && !starts_frm_number(rest) && !exponent_sign) break;
    }
    return std::max<std::size_t>(length, 1);
}

// A recursive-descent parser, which computes each value as soon as it has read it.
// NOLINTBEGIN(misc-no-recursion): nested() limits the depth.
class FrmInterpreter {
public:
    FrmInterpreter(FrmGraph& graph, const FrmTokens& tokens, const FrmFunctionNames& functions,
                   FrmVariables variables)
        : graph_(graph), tokens_(tokens), functions_(functions), state_{std::move(variables), {}} {}

    struct State {
        FrmVariables variables;
        FrmValue last;  // Of the last statement.
    };

    State whole() {
        statements();
        if (!peek().empty()) refuse("a statement");
        return state_;
    }

private:
    [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const {
        return next_ + ahead < tokens_.size() ? std::string_view(tokens_[next_ + ahead]) : "";
    }

    bool take(std::string_view token) {
        if (peek() != token) return false;
        ++next_;
        return true;
    }

    [[noreturn]] void refuse(std::string_view wanted) const {
        throw InputError(peek().empty()
                             ? fmt::format("it ends where {} should be.", wanted)
                             : fmt::format("it has {} where {} should be.", quote(peek()), wanted));
    }

    void expect(std::string_view token) {
        if (!take(token)) refuse(quote(token));
    }

    FrmValue nested(FrmValue (FrmInterpreter::*rule)()) {
        if (++depth_ > max_frm_nesting)
            throw InputError(fmt::format("it passes the limit of {} levels.", max_frm_nesting));
        const FrmValue value = (this->*rule)();
        --depth_;
        return value;
    }

    // Up to the end, or to the end of a branch.
    void statements() {
        while (!peek().empty() && peek() != "elseif" && peek() != "else" && peek() != "endif") {
            if (take(",")) continue;
            const FrmValue value = take("if") ? nested(&FrmInterpreter::branches)
                                              : nested(&FrmInterpreter::assignment);
            state_.last = value;
            if (!peek().empty()) expect(",");
        }
    }

    // What follows an if or an elseif. Both branches are run, and then each variable becomes a
    // choice between the two values that it got.
    FrmValue branches() {
        const FrmValue condition = state_.last = assignment();
        State before = state_;
        statements();
        State yes = std::exchange(state_, std::move(before));
        if (take("elseif")) {
            const FrmValue value = nested(&FrmInterpreter::branches);
            state_.last = value;
        } else {
            if (take("else")) statements();
            expect("endif");
        }
        for (const auto& variable : yes.variables) state_.variables.try_emplace(variable.first);
        for (auto& [name, value] : state_.variables)
            value = frm_choice(graph_, condition, yes.variables[name], value);
        return frm_choice(graph_, condition, yes.last, state_.last);
    }

    FrmValue assignment() {
        if (!starts_frm_name(peek()) || peek(1) != "=") return chain(0);
        const std::string name(peek());
        next_ += 2;
        const FrmValue value = nested(&FrmInterpreter::assignment);
        return state_.variables[name] = value;
    }

    // Values with the signs of one level between them, which all bind to the left: a^b^c is
    // (a^b)^c, and a || b && c is (a || b) && c.
    FrmValue chain(std::size_t level) {
        static const std::vector<std::vector<std::string_view>> levels{
            {"&&", "||"}, {"<", "<=", ">", ">=", "==", "!="}, {"+", "-"}, {"*", "/"}, {"^"}};
        if (level == levels.size()) return negation();
        FrmValue left = chain(level + 1);
        while (std::ranges::count(levels[level], peek()) > 0) {
            const std::string_view sign = tokens_[next_++];
            if (sign == "^") check_operand_of(sign);
            left = frm_operator(graph_, sign, left, chain(level + 1));
        }
        return left;
    }

    // Fractint applies a ^ or a negation too early if a | or a negation follows it.
    void check_operand_of(std::string_view sign) const {
        if (peek() == "|" || (peek() == "-" && number_length(0) == 0))
            throw InputError(
                fmt::format("it has {0}{1} with no bracket after the {0}, which Fractint misreads.",
                            sign, peek()));
    }

    // A minus binds as tightly as a power, so -z^2 is (-z)^2.
    FrmValue negation() {
        if (number_length(0) > 0) return constant();
        if (take("+")) return nested(&FrmInterpreter::negation);
        if (!take("-")) return primary();
        check_operand_of("-");
        return frm_apply(graph_, FrmOp::negate, primary());
    }

    // How many tokens a number has that starts so far ahead, with its minus. 0 if none does.
    [[nodiscard]] std::size_t number_length(std::size_t ahead) const {
        const std::size_t minus = peek(ahead) == "-" ? 1 : 0;
        return starts_frm_number(peek(ahead + minus)) ? minus + 1 : 0;
    }

    double number() {
        const bool negative = take("-");
        const std::optional<Decimal> read = Decimal::read(peek());
        if (!read) refuse("a number");
        ++next_;
        return negative ? -read->to_double() : read->to_double();
    }

    // Two numbers with a comma between them are one complex number, even with no brackets.
    FrmValue constant() {
        const double re = number();
        const std::string_view after = peek(1 + number_length(1));
        const bool pair = number_length(1) > 0 && (after == ")" || after == "," || after.empty());
        return frm_constant(graph_, {re, pair && take(",") ? number() : 0});
    }

    FrmValue enclosed(std::string_view closing) {
        const FrmValue inside = nested(&FrmInterpreter::assignment);
        expect(closing);
        return inside;
    }

    FrmValue primary() {
        if (take("(")) return enclosed(")");
        if (take("|")) return frm_apply(graph_, FrmOp::norm, enclosed("|"));
        if (!starts_frm_name(peek())) refuse("a value");
        std::string name = tokens_[next_++];
        if (!take("("))
            return state_.variables.contains(name) ? state_.variables[name] : FrmValue{};

        const FrmValue argument = enclosed(")");
        if (name.size() == 3 && name >= "fn1" && name <= "fn4")
            name = functions_.at(static_cast<std::size_t>(name[2] - '1'));
        if (name == "sqr") state_.variables["lastsqr"] = frm_apply(graph_, FrmOp::norm, argument);
        return frm_function(graph_, name, argument);
    }

    FrmGraph& graph_;
    const FrmTokens& tokens_;
    const FrmFunctionNames& functions_;
    State state_;
    std::size_t next_ = 0;
    int depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

FrmProgram frm_program(std::string_view body) {
    // Spaces mean nothing, even within a name, and a line's end is a comma.
    std::string code;
    for (const char letter : body) {
        if (letter != ' ' && letter != '\t') code += letter == '\n' ? ',' : letter;
        if (code.size() > max_frm_bytes)
            throw InputError(fmt::format("it is longer than the limit of {} bytes.",
                                         with_commas(max_frm_bytes)));
    }
    code = lower_case(code);

    FrmProgram program;
    bool has_colon = false;
    for (std::string_view rest = code; !rest.empty();) {
        const std::string_view token = rest.substr(0, frm_token_length(rest));
        rest.remove_prefix(token.size());
        if (token == ":" && !std::exchange(has_colon, true)) {
            std::swap(program.initialisation, program.loop);
        } else {
            program.loop.emplace_back(token);
        }
    }
    return program;
}

FrmValue run_frm(FrmGraph& graph, const FrmTokens& statements, const FrmFunctionNames& functions,
                 FrmVariables& variables) {
    FrmInterpreter::State end = FrmInterpreter(graph, statements, functions, variables).whole();
    variables = std::move(end.variables);
    return end.last;
}

}  // namespace juliascope
