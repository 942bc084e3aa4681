#include "render/dynamics/symmetry.h"

namespace juliascope {
namespace {

// What a value does when z and prev change their signs. The sign of a 0 is not followed, so nothing
// is claimed of a division, unless its divisor is never -0.
enum class Parity { even, odd, unknown };

Parity of_product(Parity a, Parity b) {
    if (a == Parity::unknown || b == Parity::unknown) return Parity::unknown;
    return a == b ? Parity::even : Parity::odd;
}

Parity of_sum(Parity a, Parity b) {
    return a == b ? a : Parity::unknown;
}

bool is_sum_of_squares(const Graph& graph, std::size_t index) {
    for (;;) {
        const auto& [op, in, value] = graph.nodes[index];
        if (in[0] != in[1]) return false;
        if (op != Op::fma) return op == Op::multiply;
        index = in[2];
    }
}

Parity parity_of(const Graph& graph, const Graph::Node& node, const std::vector<Parity>& known) {
    const auto of = [&](std::size_t which) { return known[node.operands.at(which)]; };
    const auto if_even = [](Parity needed, Parity result) {
        return needed == Parity::even ? result : Parity::unknown;
    };
    switch (node.op) {
        case Op::input: return known.size() < c_re ? Parity::odd : Parity::even;
        case Op::constant:
        case Op::parameter: return Parity::even;
        case Op::copy:
        case Op::negate: return of(0);
        case Op::abs:
        case Op::from_exponent: return of_product(of(0), of(0));
        case Op::sqrt:
        case Op::to_exponent: return if_even(of(0), Parity::even);
        case Op::add:
        case Op::subtract: return of_sum(of(0), of(1));
        case Op::multiply: return of_product(of(0), of(1));
        case Op::divide:
            return is_sum_of_squares(graph, node.operands[1]) ? of_product(of(0), of(1))
                                                              : Parity::unknown;
        case Op::fma:
        case Op::fnma: return of_sum(of_product(of(0), of(1)), of(2));
        case Op::select: return if_even(of_sum(of(0), of(1)), of_sum(of(2), of(3)));
        default: return Parity::unknown;
    }
}

std::vector<Parity> parities_of(const Graph& graph) {
    std::vector<Parity> known;
    known.reserve(graph.nodes.size());
    for (const Graph::Node& node : graph.nodes) known.push_back(parity_of(graph, node, known));
    return known;
}

}  // namespace

bool has_even_size(const Graph& size) {
    return parities_of(size)[size.outputs[0]] == Parity::even;
}

Symmetry symmetry_of(const Graph& step, bool uses_prev) {
    const std::vector<Parity> known = parities_of(step);
    const Parity next = of_sum(known[step.outputs[0]], known[step.outputs[1]]);
    // After an even step the two orbits share their z, but not their prev.
    if (next == Parity::even && !uses_prev) return Symmetry::even;
    return next == Parity::odd ? Symmetry::odd : Symmetry::none;
}

}  // namespace juliascope
