#include "render/shade/shades.h"

#include "render/base/with_fma.h"
#include "render/colour/layer_params.h"
#include "render/formula/real_functions.h"
#include "render/shade/typed_graph.h"

namespace juliascope {
namespace {

Real value_of(const ColourLayer& layer, const ReductionProgram* reduced, GraphBuilder& builder) {
    const auto column = [&](int first, bool is_complex = false) -> Value {
        const auto at = static_cast<std::size_t>(first);
        return {builder.lookup(Op::column, at),
                is_complex ? builder.lookup(Op::column, at + 1) : builder.constant(0)};
    };
    const std::vector<Reduction> reductions = layer.shade.reductions(layer.steps);
    const auto of_shade = [&](const Expression::Node& node) -> Value {
        if (node.term == Term::reduction) {
            const Reduction& one = reductions.at(node.which);
            return column(shade_input::reductions + reduced->place_of(one).value(), !one.is_real);
        }
        constexpr std::array columns{shade_input::count,    shade_input::smooth, shade_input::level,
                                     shade_input::distance, shade_input::normal, shade_input::basin,
                                     shade_input::inside,   shade_input::cycle,  shade_input::ring};
        const auto reading = static_cast<Reading>(node.which);
        if (is_of_a_point(reading)) return column(shade_input::count);  // It reaches no output.
        if (reading == Reading::normal) return column(shade_input::normal, true);
        return abs(
            column(columns.at(node.which)));  // This tells the graph that it is not negative.
    };
    // z and the like are read only within reductions, whose nodes reach no output here.
    return translate_shade(parse_shade(layer.shade.text()), inputs_of(builder), of_shade).re;
}

Real for_painting(const ColourLayer& layer, Real value) {
    GraphBuilder& builder = *value.builder;
    const Real turns =
        fma(value, builder.parameter(layer.density), builder.parameter(layer.offset));
    const Real result = layer.shifts() ? held_between(value, -1, 1) : turns - floored(turns);
    return if_less(abs(value), value.constant(1e30), result, value.constant(shading::no_value));
}

template <typename T, typename Out>
void evaluate_in(const Graph& graph, const ShadeInputs& inputs, std::size_t count, Out* out) {
    ColumnEvaluator<T> evaluator(graph);
    with_fma([&] {
        for (std::size_t i = 0; i < count; ++i) {
            std::array<T, shade_input::all> values{};
            inputs.each_input<T>([&](int column, auto value_at) {
                values[static_cast<std::size_t>(column)] = value_at(i);
            });
            evaluator.run(values.data());
            for (std::size_t shade = 0; shade < graph.outputs.size(); ++shade)
                out[shade * count + i] = static_cast<Out>(values[shade]);
        }
    });
}

}  // namespace

ShadeProgram::ShadeProgram(std::span<const ColourLayer> layers, const ReductionProgram* reduced,
                           bool is_in_double, ShadeOutput output)
    : in_double(is_in_double) {
    GraphBuilder builder(!in_double);
    std::vector<Real> outputs;
    for (const ColourLayer& layer : layers) {
        const Real value = value_of(layer, reduced, builder);
        outputs.push_back(output == ShadeOutput::as_typed ? value : for_painting(layer, value));
    }
    code = {{}, builder.finish(outputs)};
}

template <typename Out>
void ShadeProgram::evaluate(const ShadeInputs& inputs, std::size_t count, Out* out) const {
    in_double ? evaluate_in<double>(graph(), inputs, count, out)
              : evaluate_in<float>(graph(), inputs, count, out);
}

template void ShadeProgram::evaluate(const ShadeInputs&, std::size_t, float*) const;
template void ShadeProgram::evaluate(const ShadeInputs&, std::size_t, double*) const;

bool has_reductions_for(const ColourLayer& layer, const ReductionProgram* reduced) {
    return std::ranges::all_of(layer.shade.reductions(layer.steps), [&](const Reduction& one) {
        return reduced != nullptr && reduced->place_of(one);
    });
}

}  // namespace juliascope
