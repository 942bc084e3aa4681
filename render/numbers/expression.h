// Arithmetic as people type it: a formula such as z^3 + c, or a constant such as 1 - phi. It is
// only data, and nothing in it can run as code. docs/formulas.md describes the language.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "render/base/error.h"
#include "render/numbers/decimal.h"
#include "render/numbers/shade_words.h"

namespace juliascope {

// clang-format off
enum class Term : std::uint8_t {
    z, prev, c, k,                                  // The variables come first.
    number, i, pi, e, phi,
    parameter,                                      // A letter that stands for a constant.
    add, subtract, multiply, divide, power, negate,
    less, at_least,                                 // Of the real parts. 1 if true, and else 0.
    choose,                                         // (comparison, if true, if false)
    sin, cos, tan, sinh, cosh, tanh, exp, log, sqrt,
    conj, abs, re, im, floor, sign,
    newton,                                         // z - p/p', for its operand p.
    octave,                                         // Never typed; see without_overflow() in tree.h.
    reading, reduction,                             // Only in a shade; see shade_words.h.
};
// clang-format on

// A set of variables, with a bit for each.
using Variables = unsigned;

template <typename... Terms>
constexpr Variables variables(Terms... terms) {
    return (0U | ... | (1U << static_cast<unsigned>(terms)));
}

constexpr Variables all_variables = variables(Term::z, Term::prev, Term::c, Term::k);
constexpr Variables of_the_sample = all_variables + 1;  // The bit of a reading or a reduction.

// The limits of any expression. A constant may be longer, for the digits of its numbers.
constexpr std::size_t max_formula_bytes = 1000;
constexpr std::size_t max_expression_tokens = 1000;
constexpr int max_expression_nesting = 32;
constexpr int max_expression_calls = 32;  // Functions, and powers that are not plain whole numbers.

// A mistake that can be pointed at.
class ExpressionError : public InputError {
public:
    // `problem` continues the sentence that starts with the text and the place.
    ExpressionError(std::string_view text, std::size_t at, std::string_view problem);

    std::size_t position;  // In bytes.
};

// A tree, stored so that each node comes after its operands. The last is the whole expression.
// Nodes may share an operand, so a walk from the root must remember what it has worked out.
struct Expression {
    struct Node {
        Term term = Term::number;
        std::array<std::size_t, 3> operands{};
        Decimal number{};
        std::size_t position = 0;    // In the text.
        Variables uses = 0;          // The variables in this node and all its operands.
        char letter = 0;             // As it was typed, for a parameter, c or k.
        bool has_parameter = false;  // In this node or any of its operands.
        std::uint8_t which = 0;      // A Reading, or an index into `reductions`.

        // Whether the text alone gives its value.
        [[nodiscard]] bool is_fixed() const { return uses == 0 && !has_parameter; }
    };

    [[nodiscard]] const Node& root() const { return nodes.back(); }
    [[nodiscard]] const Node& operand(const Node& node, std::size_t which) const {
        return nodes[node.operands.at(which)];
    }
    [[nodiscard]] bool uses(Term variable) const {
        return (root().uses & variables(variable)) != 0;
    }

    // Returns the new node's index.
    std::size_t add(Term term, std::size_t position, const std::vector<std::size_t>& operands);

    std::string text;
    std::vector<Node> nodes;
    std::vector<Reduction> reductions{};  // Those of a shade, each once.
    Readings readings{};                  // What a shade reads outside its reductions.
};

// With no variables allowed it reads a constant, which may also be a pair such as [-0.8, 0.156].
// The letter `variable` becomes Term::c, and any other letter but k a parameter. Throws InputError,
// with a message that starts with the text.
Expression parse_expression(std::string_view text, Variables allowed, char variable = 'c');

// The same for a shade, which is a typed colouring, and for the text of one of its Reductions.
Expression parse_shade(std::string_view text);
Expression parse_reduced(std::string_view text);

}  // namespace juliascope
