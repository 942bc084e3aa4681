#include "render/formula/tape.h"

#include <algorithm>
#include <span>

namespace juliascope {

Tape tape_of(const Graph& graph, bool keeps_columns) {
    const std::size_t size = graph.nodes.size();
    const auto operands_of = [&](std::size_t i) {
        return std::span(graph.nodes[i].operands).first(operand_count(graph.nodes[i].op));
    };

    std::vector<bool> changes(size);
    std::vector<std::size_t> last_use(size);
    for (std::size_t i = 0; i < size; ++i) {
        const Graph::Node& node = graph.nodes[i];
        changes[i] = i < c_re || (i >= first_tangent && i < input_count) || node.op == Op::carry ||
                     node.op == Op::column;
        // What a loop reads from before it is needed again in the next round.
        for (std::size_t j = 0; node.op == Op::repeat && j <= node.operands[1]; ++j) {
            if (last_use[j] > node.operands[1]) last_use[j] = size;
        }
        for (const std::size_t operand : operands_of(i)) {
            changes[i] = changes[i] || changes[operand];
            last_use[operand] = std::max(last_use[operand], i);
        }
    }

    Tape tape;
    tape.registers = Tape::first_output + static_cast<std::uint32_t>(graph.outputs.size());
    const std::uint32_t first_spare = tape.registers;
    std::vector<std::uint32_t> places(size);
    std::vector<std::uint32_t> free;
    const auto place_for = [&](std::size_t i) {
        const auto output = std::ranges::find(graph.outputs, i);
        if (i < input_count) return static_cast<std::uint32_t>(i);
        if (graph.nodes[i].op == Op::column) return tape.registers++;
        if (changes[i] && output != graph.outputs.end())
            return Tape::first_output + static_cast<std::uint32_t>(output - graph.outputs.begin());
        if (!changes[i] || free.empty()) return tape.registers++;
        const std::uint32_t place = free.back();
        free.pop_back();
        return place;
    };

    std::uint32_t loop_start = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const Graph::Node& node = graph.nodes[i];
        places[i] = place_for(i);
        if (node.op == Op::constant || node.op == Op::parameter)
            tape.constants.push_back({places[i], node.value});
        if (node.op == Op::column || node.op == Op::heading) {
            (node.op == Op::column ? tape.columns : tape.headings)
                .push_back({places[i], static_cast<std::uint32_t>(node.value)});
        }
        if (operands_of(i).empty()) continue;

        Tape::Instruction instruction{node.op, places[i], {}};
        for (std::size_t k = 0; const std::size_t operand : operands_of(i)) {
            instruction.operands.at(k++) = places[operand];
            if (!changes[operand] || last_use[operand] != i || places[operand] < first_spare)
                continue;
            if (keeps_columns && graph.nodes[operand].op == Op::column) continue;
            free.push_back(places[operand]);
            last_use[operand] = 0;  // It may be this node's next operand too.
        }
        if (node.op == Op::carry || node.op == Op::after) instruction.op = Op::copy;
        if (node.op == Op::assign)
            instruction = {Op::copy, instruction.operands[0], {instruction.operands[1]}};
        if (node.op == Op::repeat) instruction.result = loop_start;
        (changes[i] ? tape.each_step : tape.once).push_back(instruction);
        if (node.op == Op::carry) loop_start = static_cast<std::uint32_t>(tape.each_step.size());
    }

    for (std::uint32_t place = Tape::first_output; const std::size_t output : graph.outputs) {
        if (places[output] != place) tape.each_step.push_back({Op::copy, place, {places[output]}});
        ++place;
    }
    return tape;
}

}  // namespace juliascope
