#include "render/shade/reductions.h"

#include "render/base/with_fma.h"
#include "render/shade/typed_graph.h"

namespace juliascope {
namespace {

using Kind = Reduction::Kind;

// Builds the fold and the closing graph together. A point's *age* is the steps that the orbit still
// has to go, less 1, with the count's fraction. Weights that depend only on the age do not jump
// where the count changes.
class FoldBuilder {
public:
    FoldBuilder(Complex<double> k, const Coordinates& coordinates) {
        const auto parameter = [&](Complex<double> value) -> Value {
            return {builder_.parameter(value.re), builder_.parameter(value.im)};
        };
        const auto point = [&](int first) {
            const Value w{finite(input(first)), finite(input(first + 1))};
            return parameter(coordinates.center) + parameter({coordinates.scale, 0}) * w;
        };
        variables_ = {point(fold_input::z),
                      point(fold_input::prev),
                      {input(fold_input::c), input(fold_input::c + 1)},
                      parameter(k)};
    }

    void add(const Reduction& reduction) {
        steps_ = reduction.steps;
        const Value value =
            translate_shade(parse_reduced(reduction.text), variables_,
                            [&](const Expression::Node& node) { return reading(node); });
        const Real total_weight = reduction.kind == Kind::mean ? mean_divisor() : number(1);
        for (int part = 0; part < reduction.size(); ++part) {
            const Real x = part == 0 ? value.re : value.im;
            switch (reduction.kind) {
                case Kind::sum: results_.push_back(sum(x, weight())); break;
                case Kind::mean: results_.push_back(sum(x, mean_weight()) / total_weight); break;
                case Kind::min: results_.push_back(least(x)); break;
                case Kind::max: results_.push_back(-least(-x)); break;
                case Kind::last: results_.push_back(x); break;
            }
        }
    }

    // The results are padded, so that no spare one is left holding a running value.
    Program::Code finish() {
        results_.resize(max_reductions, number(0));
        return {builder_.finish(results_), builder_.finish(next_)};
    }

private:
    Real input(int column) { return builder_.lookup(Op::column, static_cast<std::size_t>(column)); }
    Real number(double value) { return builder_.constant(value); }
    // An orbit's last point may have overflowed, as those of exp(z) do. It then counts as huge.
    Real finite(Real x) {
        const Real huge = number(1e30);
        return if_less(abs(x), huge, x, if_less(x, number(0), -huge, huge));
    }
    Real window() { return builder_.parameter(steps_); }
    Real age() { return input(fold_input::left) - number(1) + input(fold_input::fraction); }
    Real if_first(Real then, Real otherwise) {
        return if_less(input(fold_input::n), number(1.5), then, otherwise);
    }
    Real if_in_window(Real then, Real otherwise) {
        return if_less(window(), input(fold_input::left), otherwise, then);
    }

    // It is 0 for the last point, and also at the far end of a window of last points.
    Real weight() {
        const Real young = held_between(age(), 0, 1);
        return steps_ == 0 ? young
                           : young * fma(-age(), builder_.parameter(1.0 / steps_), number(1));
    }

    // An orbit of one step has no other weight.
    Real mean_weight() { return if_first(weight() + number(1e-6), weight()); }
    Real mean_divisor() {
        return steps_ == 0 ? input(fold_input::n) : sum(number(1), mean_weight());
    }

    Value reading(const Expression::Node& node) {
        switch (static_cast<Reading>(node.which)) {
            case Reading::n: return real_value(input(fold_input::n));
            case Reading::age: return real_value(age());
            case Reading::weight: return real_value(weight());
            default: return real_value(input(fold_input::count));
        }
    }

    // The value that the next call of next_.push_back() will replace.
    Real state(int ahead = 0) { return input(static_cast<int>(next_.size()) + ahead); }

    // Each of these two adds running values, and returns the one that is the result at the end.
    Real sum(Real x, Real by_weight) {
        const Real total = state();
        if (steps_ > 0) {
            const Real more = if_less(number(0), by_weight, fma(by_weight, x, total), total);
            next_.push_back(if_in_window(more, total));
            return total;
        }
        // Kahan's sum keeps what rounding loses. A plain float would stop growing at 2²⁴ terms.
        const Real term = x - state(1);
        const Real more = total + term;
        next_.push_back(more);
        next_.push_back((more - total) - term);
        return total;
    }

    Real least(Real x) {
        const Real so_far = state();
        Real lower = if_less(x, so_far, x, so_far);
        if (steps_ > 0) {
            // The oldest point fades out as the newest fades in.
            const auto part_way = [&](Real from, Real to, Real share) {
                const Real between = if_less(share, number(1), fma(share, to - from, from), to);
                return if_less(number(0), share, between, from);
            };
            lower = part_way(x, lower, window() - number(1) - age());
            lower = if_in_window(part_way(so_far, lower, age()), so_far);
        }
        next_.push_back(if_first(x, lower));
        return so_far;
    }

    GraphBuilder builder_{true};
    VariableValues variables_;
    int steps_ = 0;  // Of the reduction that is being added.
    std::vector<Real> next_;
    std::vector<Real> results_;
};

bool reads_prev(const Graph& graph) {
    return std::ranges::any_of(graph.nodes, [](const Graph::Node& node) {
        return node.op == Op::column &&
               (node.value == fold_input::prev || node.value == fold_input::prev + 1);
    });
}

}  // namespace

ReductionProgram::ReductionProgram(const OrbitNeeds& needs, Complex<double> k,
                                   const Coordinates& coordinates)
    : reductions(needs.reductions) {
    FoldBuilder builder(k, coordinates);
    for (const Reduction& one : reductions) {
        builder.add(one);
        size += one.size();
        if (one.kind == Kind::last) continue;
        rules.steps = std::max(rules.steps, one.steps == 0 ? max_iteration_limit
                                                           : static_cast<std::uint32_t>(one.steps));
    }
    if (size > max_reductions) throw std::logic_error("a colouring has too many reductions");
    code = builder.finish();
    rules.uses_prev = reads_prev(fold()) || reads_prev(close());
    rules.inside = needs.reduces_inside;
}

std::optional<int> ReductionProgram::place_of(const Reduction& reduction) const {
    int place = 0;
    for (const Reduction& one : reductions) {
        if (one == reduction) return place;
        place += one.size();
    }
    return std::nullopt;
}

void InterpretedReductions::fold(float* values) {
    with_fma([&] { fold_.run(values); });
}

void InterpretedReductions::close(float* values) {
    with_fma([&] { close_.run(values); });
}

}  // namespace juliascope
