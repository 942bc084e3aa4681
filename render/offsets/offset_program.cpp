#include "render/offsets/offset_program.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "render/offsets/move_translator.h"

namespace juliascope {
namespace {

// A GPU takes about a minute to compile a step with so many operations.
constexpr std::size_t most_step_nodes = 30'000;

// Gives each of the graphs' lookups its place in the table.
class Numbering {
public:
    Numbering(OffsetProgram& program, std::size_t first_heading)
        : program_(program), first_heading_(first_heading) {}

    void number(Graph& graph, std::vector<Exact>& columns) {
        for (Graph::Node& node : graph.nodes) {
            if (node.op != Op::column && node.op != Op::heading) continue;
            const auto index = static_cast<std::size_t>(node.value);
            const Exact exact{&program_.exact, index};
            node.value = static_cast<double>(
                index >= MoveTranslator::own_lookups ? index - MoveTranslator::own_lookups
                : node.op == Op::column
                    ? offset_column::first_exact + place_of(exact, columns)
                    : first_heading_ + place_of(exact, program_.exact_headings));
        }
    }

    // Call this after number() has seen every graph.
    void turn_parameters_into_headings(Graph& graph) {
        for (Graph::Node& node : graph.nodes) {
            if (node.op != Op::parameter) continue;
            node.op = Op::heading;
            node.value = static_cast<double>(first_heading_ + program_.exact_headings.size() +
                                             place_of(node.value, program_.plain_headings));
        }
    }

private:
    template <typename Entry>
    static std::size_t place_of(const Entry& entry, std::vector<Entry>& list) {
        const auto place = static_cast<std::size_t>(std::ranges::find(list, entry) - list.begin());
        if (place == list.size()) list.push_back(entry);
        return place;
    }

    OffsetProgram& program_;
    std::size_t first_heading_;
};

// What a step does not change is left out of its tape, and 0 takes its place in the graph.
void finish_code(OffsetProgram::Code& code, FormulaTraits traits) {
    code.step_tape = tape_of(code.step);
    std::erase_if(code.step_tape.each_step, [&](const Tape::Instruction& instruction) {
        const int output = static_cast<int>(instruction.result - Tape::first_output);
        if (output == offset_output::gap) return !traits.converges;
        return output >= offset_output::next && std::cmp_less(output, code.step.outputs.size()) &&
               !OffsetOrbit<true>::is_carried(output - offset_output::next, traits);
    });
    for (const Graph* graph : {&code.start, &code.step}) {
        for (const Graph::Node& node : graph->nodes) {
            code.key += fmt::format("{} {} {};", static_cast<int>(node.op), node.value,
                                    fmt::join(node.operands, " "));
        }
        code.key += fmt::format("{}.", fmt::join(graph->outputs, " "));
    }
}

}  // namespace

OffsetProgram::OffsetProgram(const ExactFormula& formula, const Program& direct, const Shape& shape)
    : traits(direct.traits()) {
    traits.needs_prev = direct.uses_prev;
    for (std::size_t i = 0; i < formula.start_count() && !traits.needs_prev; ++i) {
        if (formula.is_asymptotic(i)) asymptotic_starts.push_back(i);
    }
    GraphBuilder builder(false);
    builder.most_exponent =
        builder.lookup(Op::heading, MoveTranslator::own_lookups + offset_heading::most_exponent);
    const Real zero = builder.constant(0);

    for (const bool is_start : {false, true}) {
        MoveTranslator translator(*this, builder, formula, shape, is_start, 0);
        const Move& move = translator.move();
        (is_start ? start : step) = Reference{move.next.reference, translator.exact_size(), {}};
        const Value offset = move.next.offset.value;
        if (is_start) {
            const Value dc = move.c.offset.value;
            start_may_jump = std::ranges::any_of(translator.edges(), &Edge::may_jump);
            start_probe = builder.finish({offset.re, offset.im, dc.re, dc.im});
        } else {
            std::vector<Real> outputs{offset.re, offset.im};
            for (const Edge& edge : translator.edges()) {
                outputs.insert(outputs.end(), {edge.reference, edge.offset});
                may_jump.push_back(edge.may_jump);
            }
            probe = builder.finish(outputs);
            is_tame = move.next.is_tame();
            has_links = !is_tame || std::ranges::count(may_jump, true) > 0 ||
                        shape.critical_points.size() > 1 || norm(shape.critical_points[0]) > 0;
        }

        std::vector<Real> outputs = translator.outputs(has_links || !move.next.is_tame());
        const auto add_graph = [&](Code& code) {
            for (int i = 0; !is_start && std::cmp_less(offset_output::next + i, outputs.size());
                 ++i) {
                if (!OffsetOrbit<true>::is_carried(i, traits))
                    outputs[offset_output::next + static_cast<std::size_t>(i)] = zero;
            }
            (is_start ? code.start : code.step) = builder.finish(outputs);
        };
        add_graph(counter);

        // A tangent is brought back to a size near 1 before it can leave double's range.
        Real tangents = zero;
        for (const std::size_t direction : {0, 1}) {
            if (direction == 1 && !traits.two_directions) {
                outputs.resize(outputs.size() + tangent_inputs, zero);
                break;
            }
            const MoveTranslator along(*this, builder, formula, shape, is_start, direction);
            const Perturbed& next = along.move().next;
            const Value rate = next.near_or(next.offset, next.value).rate;
            tangents = tangents + perturbed::size_of(steady(rate));
            for (const Value part :
                 {rate, along.move().prev.offset.rate, along.move().c.offset.rate})
                outputs.insert(outputs.end(), {part.re, part.im});
        }
        Real& signal = outputs[offset_output::signal];
        const Real look = if_less(signal, builder.constant(signal_to_look),
                                  builder.constant(signal_to_look), signal);
        signal = if_less(tangents, builder.constant(0x1p100), signal, look);
        signal = if_less(builder.constant(0x1p-100), tangents, signal, look);
        add_graph(tracer);
    }
    if (counter.step.nodes.size() + counter.start.nodes.size() > most_step_nodes) {
        throw TooDeep(fmt::format(
            "this formula is too long for deep precision: it takes {} operations there, and the "
            "limit is {}. Zoom out, or shorten it.",
            counter.step.nodes.size() + counter.start.nodes.size(), most_step_nodes));
    }

    // Lengths and quotients square an offset, and the square must stay in range too.
    const bool squares = traits.converges ||
                         std::ranges::count(counter.step.nodes, Op::divide, &Graph::Node::op) > 0;
    least_offset = squares || !is_tame ? 0x1p-400 : 0x1p-900;

    Numbering numbering(*this, offset_heading::first_critical_row + shape.critical_points.size() +
                                   asymptotic_starts.size());
    for (Graph* graph : {&counter.step, &tracer.step, &probe})
        numbering.number(*graph, step.columns);
    for (Graph* graph : {&counter.start, &tracer.start, &start_probe})
        numbering.number(*graph, start.columns);
    for (Graph* graph :
         {&counter.step, &tracer.step, &probe, &counter.start, &tracer.start, &start_probe})
        numbering.turn_parameters_into_headings(*graph);
    finish_code(counter, traits);
    finish_code(tracer, traits);
}

}  // namespace juliascope
