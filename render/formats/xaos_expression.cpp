// Rewrites a XaoS user formula in our language. Swapping names would not be enough, since XaoS
// binds differently: a^b^c is (a^b)^c, -2^2 is 4, and 1/2z is z/2. So the text is parsed by XaoS's
// rules, and written out with the brackets that ours need.
#include "render/formats/xaos_formulas.h"

#include <fmt/format.h>

#include <map>

#include "render/base/text.h"
#include "render/formats/imported_formula.h"
#include "render/numbers/expression.h"

namespace juliascope {
namespace {

using Meanings = std::map<std::string_view, std::string_view>;

// Left out are n and rnd, which we lack.
const Meanings& xaos_values() {
    static const Meanings values{{"z", "z"}, {"c", "c"},   {"p", "prev"},      {"i", "i"},
                                 {"e", "e"}, {"pi", "pi"}, {"pi_2", "(pi/2)"}, {"pi2", "(2*pi)"}};
    return values;
}

// #1 and #2 are the arguments. Left out are those that we lack, and those that XaoS does not
// compute as their names say: sqr, rtni, inv, atan2, ceil and floor.
const Meanings& xaos_functions() {
    static const Meanings functions{{"sin", "sin(#1)"},
                                    {"cos", "cos(#1)"},
                                    {"tan", "tan(#1)"},
                                    {"cot", "(1/tan(#1))"},
                                    {"sinh", "sinh(#1)"},
                                    {"cosh", "cosh(#1)"},
                                    {"tanh", "tanh(#1)"},
                                    {"coth", "(1/tanh(#1))"},
                                    {"exp", "exp(#1)"},
                                    {"log", "log(#1)"},
                                    {"log2", "(log(#1)/log(2))"},
                                    {"log10", "(log(#1)/log(10))"},
                                    {"logn", "(log(#2)/log(#1))"},
                                    {"logcn", "(log(#2)/log(#1))"},
                                    {"pow", "pow(#1, #2)"},
                                    {"powi", "pow(#1, #2)"},
                                    {"powdc", "pow(#1, #2)"},
                                    {"powd", "pow(#1, re(#2))"},
                                    {"sqrt", "sqrt(#1)"},
                                    {"abs", "abs(#1)"},
                                    {"rabs", "abs(re(#1))"},
                                    {"re", "re(#1)"},
                                    {"im", "im(#1)"}};
    return functions;
}

// NOLINTBEGIN(misc-no-recursion): sum() limits the depth.
class XaosParser {
public:
    explicit XaosParser(std::string_view text) : text_(text) {}

    std::string whole() {
        std::string result = sum();
        if (at_ < text_.size()) fail(at_, "this does not belong here.");
        return result;
    }

private:
    static constexpr std::string_view digits = "0123456789";
    static constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789_";

    [[noreturn]] void fail(std::size_t at, std::string_view problem) const {
        throw ExpressionError(text_, at, problem);
    }

    [[nodiscard]] bool has(std::size_t at, std::string_view characters) const {
        return at < text_.size() && characters.find(text_[at]) != std::string_view::npos;
    }

    bool take(std::string_view characters) {
        if (!has(at_, characters)) return false;
        ++at_;
        return true;
    }

    void skip(std::string_view characters) {
        while (has(at_, characters)) ++at_;
    }

    void expect(std::string_view characters) {
        if (!take(characters)) fail(at_, fmt::format("a '{}' is missing.", characters.front()));
    }

    std::string sum() {
        if (++depth_ > max_expression_nesting)
            fail(at_, fmt::format("it passes the limit of {} levels.", max_expression_nesting));
        std::string result = product();
        while (take("+-")) {
            result += text_[at_ - 1] == '+' ? " + " : " - ";
            result += product();
        }
        --depth_;
        return result;
    }

    std::string product() {
        std::string result = power();
        while (take("*/") || has(at_, name_characters) || has(at_, "({[")) {
            result += text_[at_ - 1] == '/' ? '/' : '*';
            result += power();
        }
        return result;
    }

    std::string power() {
        std::string result = primary();
        for (bool first = true; take("^"); first = false) {
            if (!first) result = fmt::format("({})", result);
            result += '^';
            result += primary();
        }
        return result;
    }

    std::string primary() {
        if (take("(")) {
            const std::string inside = sum();
            expect(")");
            return fmt::format("({})", inside);
        }
        if (take("{[")) {
            const Decimal re = number();
            expect(",;");
            const Decimal im = number();
            expect("}]");
            return constant_text({re, im});
        }
        // A sign is part of a number, and XaoS takes one only in these places.
        if (has(at_, digits) || (has(at_, "+-") && (at_ == 0 || has(at_ - 1, "*/^("))))
            return constant_text({number(), {}});
        if (!has(at_, name_characters)) fail(at_, "a value is missing.");
        return named();
    }

    Decimal number() {
        const std::size_t start = at_;
        take("+-");
        skip("0123456789.");
        const std::size_t after_sign = at_ + (has(at_ + 1, "+-") ? 2 : 1);
        if (has(at_, "e") && has(after_sign, digits)) {
            at_ = after_sign;
            skip(digits);
        }
        const std::size_t first = start + (has(start, "+") ? 1 : 0);
        const std::optional<Decimal> value = Decimal::read(text_.substr(first, at_ - first));
        if (!value) fail(start, "XaoS needs a number here.");
        return *value;
    }

    std::string named() {
        const std::size_t start = at_;
        skip(name_characters);
        const std::string_view name = text_.substr(start, at_ - start);
        const bool called = take("(");
        const Meanings& meanings = called ? xaos_functions() : xaos_values();
        if (!meanings.contains(name)) {
            throw InputError(fmt::format("{} has the {} {}, which cannot be kept.", quote(text_),
                                         called ? "function" : "variable", quote(name)));
        }
        std::string result(meanings.at(name));
        if (!called) return result;
        result = replaced(result, "#1", sum());
        if (result.find("#2") != std::string::npos) {
            expect(",;");
            result = replaced(result, "#2", sum());
        }
        expect(")");
        return result;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    int depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string from_xaos_expression(std::string_view text) {
    if (text.size() > max_formula_bytes) {
        throw InputError(fmt::format("{} is longer than the limit of {} bytes.", quote(text),
                                     with_commas(max_formula_bytes)));
    }
    return XaosParser(text).whole();
}

}  // namespace juliascope
