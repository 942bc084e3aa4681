// A formula as real arithmetic: a list of operations, each of which rounds in one defined way. A
// GPU compiles the list and the CPU interprets it, so both get the same bits. Even sin and exp are
// spelt out in these operations, since every maths library rounds them in its own way.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include "render/orbit/wide_real.h"

namespace juliascope {

enum class Op : std::uint8_t {
    input,
    constant,
    column,     // Read from the row of a table that an orbit has got to; see offset_program.h.
    heading,    // Read from that table's heading, which is the same for all rows.
    parameter,  // A constant that a GPU gets as an argument, so that changing it compiles nothing.
    copy,
    carry,  // Starts as a, and is then changed by each round of a loop; see GraphBuilder::loop().
    negate,
    abs,
    sqrt,
    to_exponent,    // Moves the low bits of a into the exponent's place.
    from_exponent,  // Moves the exponent of a into the low bits of 2^fraction_bits.
    after,          // a, once the loop that ends at b is over.
    add,
    subtract,
    multiply,
    divide,
    fma,     // a·b + c, rounded once.
    fnma,    // c - a·b, rounded once.
    assign,  // Sets the carry a to b. It comes after the node c.
    repeat,  // While a > 0, goes back to the node after b. It comes after the node c.
    select,  // a < b ? c : d
};

constexpr std::size_t operand_count(Op op) {
    return op < Op::copy ? 0 : op < Op::after ? 1 : op < Op::fma ? 2 : op < Op::select ? 3 : 4;
}

// The two kinds of number, as IEEE 754 lays them out.
template <typename T>
struct Format {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    static constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
    static constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
    // The bits of 2^fraction_bits. From that number up to twice it, the last bit is worth 1.
    static constexpr Bits whole_numbers = Bits{bias + fraction_bits} << fraction_bits;
};

// The definition of each operation.
template <typename T>
[[gnu::always_inline]] inline T apply(Op op, T a, T b, T c, T d) {
    using Bits = typename Format<T>::Bits;
    constexpr int shift = Format<T>::fraction_bits;
    switch (op) {
        case Op::negate: return -a;
        case Op::abs: return std::abs(a);
        case Op::sqrt: return std::sqrt(a);
        case Op::to_exponent: return std::bit_cast<T>(std::bit_cast<Bits>(a) << shift);
        case Op::from_exponent:
            return std::bit_cast<T>(std::bit_cast<Bits>(a) << 1 >> (shift + 1) |
                                    Format<T>::whole_numbers);
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        case Op::fma: return std::fma(a, b, c);
        case Op::fnma: return std::fma(-a, b, c);
        case Op::select: return a < b ? c : d;
        default: return a;
    }
}

[[gnu::always_inline]] inline WideReal apply(Op op, WideReal a, WideReal b, WideReal c,
                                             WideReal d) {
    switch (op) {
        case Op::negate: return -a;
        case Op::abs: return abs(a);
        case Op::sqrt: return sqrt(a);
        case Op::to_exponent: return to_exponent(a);
        case Op::from_exponent: return from_exponent(a);
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        case Op::fma: return fma(a, b, c);
        case Op::fnma: return fma(-a, b, c);
        case Op::select: return a < b ? c : d;
        default: return a;
    }
}

// Every graph's first nodes are these. After k come two tangents, each with the parts of z, prev
// and c. Only the graphs of derivative.h read those.
enum Input : std::uint8_t { z_re, z_im, prev_re, prev_im, c_re, c_im, k_re, k_im, first_tangent };
constexpr std::size_t tangent_inputs = 6;
constexpr std::size_t input_count = first_tangent + 2 * tangent_inputs;

struct Graph {
    struct Node {
        Op op = Op::input;
        std::array<std::size_t, 4> operands{};  // Earlier nodes.
        // The value of a constant or a parameter, rounded to the precision; or an index into a
        // table.
        double value = 0;
    };

    // About how many instructions a GPU needs for the graph.
    [[nodiscard]] int cost() const {
        int sum = 0;
        for (const Node& node : nodes)
            sum += node.op == Op::divide || node.op == Op::sqrt ? 12 : node.op > Op::negate ? 1 : 0;
        return sum;
    }

    std::vector<Node> nodes;
    std::vector<std::size_t> outputs;
};

// Works a graph out, one node after another.
template <typename T>
class Evaluator {
public:
    explicit Evaluator(const Graph& graph) : graph_(graph), values_(graph.nodes.size()) {
        for (std::size_t i = 0; i < values_.size(); ++i)
            values_[i] = static_cast<T>(graph.nodes[i].value);
    }

    // For an input, or a node that is read from a table.
    void set(std::size_t node, T value) { values_[node] = value; }

    // Takes the inputs in the order of `Input`. The later ones may be left out.
    template <typename... Inputs>
    void run(Inputs... inputs) {
        T* values = values_.data();
        [[maybe_unused]] T* next = values;
        operations_ += values_.size();
        ((*next++ = inputs), ...);
        for (std::size_t i = input_count; i < values_.size(); ++i) {
            const auto& [op, in, constant] = graph_.nodes[i];
            if (op == Op::assign) {
                values[in[0]] = values[in[1]];
            } else if (op == Op::repeat) {
                if (T{0} < values[in[0]]) {
                    operations_ += i - in[1];
                    i = in[1];
                }
            } else if (op > Op::parameter) {
                values[i] = apply(op, values[in[0]], values[in[1]], values[in[2]], values[in[3]]);
            }
        }
    }

    [[nodiscard]] T output(std::size_t which) const { return values_[graph_.outputs[which]]; }

    // The nodes worked out in all runs so far.
    [[nodiscard]] std::size_t operations() const { return operations_; }

private:
    std::size_t operations_ = 0;
    const Graph& graph_;
    std::vector<T> values_;
};

}  // namespace juliascope
