#include "render/formula/program.h"

#include <algorithm>

namespace juliascope {

Program::Code::Code(Graph its_start, Graph its_step, Graph its_size)
    : start(std::move(its_start)),
      step(std::move(its_step)),
      size(std::move(its_size)),
      start_tape(tape_of(start, true)),
      step_tape(tape_of(step, true)),
      size_tape(tape_of(size)) {
    const auto add_to_key = [&](auto value) {
        key.append(reinterpret_cast<const char*>(&value), sizeof value);
    };
    for (Graph* graph : {&step, &size, &start}) {
        for (Graph::Node& node : graph->nodes) {
            if (node.op == Op::parameter && slot_of(node) == parameters.size()) {
                if (parameters.size() < most_parameters) {
                    parameters.push_back(node.value);
                } else {
                    node.op = Op::constant;
                }
            }
            add_to_key(node.op);
            if (node.op == Op::constant) add_to_key(node.value);
            if (node.op == Op::parameter) add_to_key(slot_of(node));
            for (std::size_t i = 0; i < operand_count(node.op); ++i)
                add_to_key(static_cast<std::uint32_t>(node.operands.at(i)));
        }
        for (const std::size_t output : graph->outputs) add_to_key(output);
    }
}

std::size_t Program::Code::slot_of(const Graph::Node& parameter) const {
    return static_cast<std::size_t>(std::ranges::find(parameters, parameter.value) -
                                    parameters.begin());
}

}  // namespace juliascope
