// Lets a graph be written as ordinary arithmetic: a + b on two Reals adds a node. Operations on
// constants are worked out at once, and a node that has been built before is used again.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <tuple>

#include "render/formula/graph.h"

namespace juliascope {

class GraphBuilder;

// A value in a graph that is being built.
struct Real {
    GraphBuilder* builder = nullptr;
    std::size_t index = 0;

    [[nodiscard]] const Graph::Node& node() const;
    [[nodiscard]] Real operand(std::size_t which) const {
        return {builder, node().operands.at(which)};
    }
    [[nodiscard]] bool is(double value) const {
        return node().op == Op::constant && node().value == value;
    }
    // A constant in the same graph.
    [[nodiscard]] Real constant(double value) const;

    bool operator==(const Real&) const = default;
};

class GraphBuilder {
public:
    explicit GraphBuilder(bool in_float) : in_float_(in_float), nodes_(input_count) {}

    [[nodiscard]] bool in_float() const { return in_float_; }
    [[nodiscard]] const Graph::Node& node(std::size_t index) const { return nodes_[index]; }

    Real input(std::size_t which) { return {this, which}; }
    Real constant(double value);
    Real parameter(double value);
    Real lookup(Op column_or_heading, std::size_t index) {
        return shared({column_or_heading, {}, static_cast<double>(index)});
    }
    Real make(Op op, const std::vector<Real>& operands);

    // Changes the values, and returns a number that is above 0 if they need another round. `round`
    // counts from 1.
    using Round = std::function<Real(std::vector<Real>& values, Real round)>;
    // The values after at most `most_rounds` rounds. Once they need no more they stay as they are,
    // so it makes no difference that a vector's lanes go on until the last of them is done.
    std::vector<Real> loop(const std::vector<Real>& first, int most_rounds, const Round& round);

    // The graph, with only the nodes that the outputs need.
    [[nodiscard]] Graph finish(const std::vector<Real>& outputs) const;

    // For a graph that may be worked out in wide numbers: the highest exponent that exp() can give.
    std::optional<Real> most_exponent;
    // Whether log, sqrt and powers leave out the imaginary part for a number that is sure not to be
    // negative. That rounds a little differently, so it is for colours and not for a formula's
    // step.
    bool uses_signs = false;

private:
    Real shared(const Graph::Node& node);

    bool in_float_;
    std::vector<Graph::Node> nodes_;
    std::map<std::tuple<Op, std::array<std::size_t, 4>, std::uint64_t>, std::size_t> known_;
};

Real operator-(Real a);
Real operator+(Real a, Real b);
Real operator-(Real a, Real b);
Real operator*(Real a, Real b);
Real operator/(Real a, Real b);
Real fma(Real a, Real b, Real c);
Real abs(Real a);
Real sqrt(Real a);
Real if_less(Real a, Real b, Real then, Real otherwise);

// Whether the graph shows that it is never below 0.
bool is_never_negative(Real a);

// a + b. If either is a product, the sum becomes an fma, which saves an operation.
Real fused_sum(Real a, Real b);

}  // namespace juliascope
