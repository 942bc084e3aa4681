// A formula as real arithmetic in big numbers. It is built as a Graph is, but its functions are
// MPFR's own, and its constants keep all their digits.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "render/numbers/big_float.h"

namespace juliascope {

// clang-format off
enum class ExactOp : std::uint8_t {
    input,
    whole,   // A small whole number, which operations on constants may be folded into.
    number,  // Any other constant.
    negate, abs, floor, sqrt, exp, log, sin, cos, sinh, cosh,
    add, subtract, multiply, divide,
    angle,   // Of b + ia.
    select,  // a < b ? c : d
};
// clang-format on

class ExactGraph;

// A value in an ExactGraph.
struct Exact {
    struct Node {
        ExactOp op = ExactOp::input;
        std::array<std::size_t, 4> operands{};
        double value = 0;     // Of a whole number. For a `number`, its place in the graph's list.
        bool varies = false;  // Whether it can change from one step of an orbit to the next.
    };

    ExactGraph* graph = nullptr;
    std::size_t index = 0;

    [[nodiscard]] const Node& node() const;
    [[nodiscard]] Exact operand(std::size_t which) const {
        return {graph, node().operands.at(which)};
    }
    [[nodiscard]] bool is(double value) const {
        return node().op == ExactOp::whole && node().value == value;
    }
    // A constant in the same graph.
    [[nodiscard]] Exact constant(double value) const;

    bool operator==(const Exact&) const = default;
};

// Its values point to it, so it stays where it is.
class ExactGraph {
public:
    ExactGraph() = default;
    ExactGraph(const ExactGraph&) = delete;
    ExactGraph& operator=(const ExactGraph&) = delete;

    Exact new_input(bool varies);
    Exact constant(const BigFloat& value);
    Exact make(ExactOp op, std::initializer_list<Exact> operands);

    [[nodiscard]] const std::vector<Exact::Node>& nodes() const { return nodes_; }
    [[nodiscard]] const BigFloat& number(const Exact::Node& node) const {
        return numbers_[static_cast<std::size_t>(node.value)];
    }

private:
    Exact shared(const Exact::Node& node);

    std::vector<Exact::Node> nodes_;
    std::vector<BigFloat> numbers_;
    std::map<std::tuple<ExactOp, std::array<std::size_t, 4>, double>, std::size_t> known_;
};

Exact operator-(Exact a);
Exact operator+(Exact a, Exact b);
Exact operator-(Exact a, Exact b);
Exact operator*(Exact a, Exact b);
Exact operator/(Exact a, Exact b);
// For the operations from `abs` to `cosh`.
Exact applied(ExactOp function, Exact a);
Exact if_less(Exact a, Exact b, Exact then, Exact otherwise);

// Works out the nodes that some outputs need.
class ExactEvaluator {
public:
    ExactEvaluator(const ExactGraph& graph, std::span<const Exact> outputs, long bits);

    // An input, to be set, or an output.
    [[nodiscard]] BigFloat& operator[](Exact value) { return values_[value.index]; }

    // prepare() must follow a change to an input that does not vary, and run() any change.
    void prepare() { work_out(steady_); }
    void run() { work_out(varying_); }

private:
    void work_out(const std::vector<std::size_t>& indices);

    const ExactGraph& graph_;
    std::vector<BigFloat> values_;
    std::vector<std::size_t> steady_;
    std::vector<std::size_t> varying_;
};

}  // namespace juliascope
