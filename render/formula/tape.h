// A graph as instructions for a machine with registers. A register is used again as soon as its
// value is no longer needed, so that a CPU's interpreter stays within its fastest cache.
#pragma once

#include "render/formula/graph.h"

namespace juliascope {

struct Tape {
    struct Instruction {
        Op op;
        std::uint32_t result;  // Never one of the operands. For `repeat`, where to go back to.
        std::array<std::uint32_t, 4> operands;
    };

    struct Preset {
        std::uint32_t place;
        double value;
    };

    struct Lookup {
        std::uint32_t place;
        std::uint32_t index;
    };

    // The first registers are the graph's inputs, and the next are its outputs.
    static constexpr std::uint32_t first_output = input_count;

    std::uint32_t registers = 0;
    std::vector<Preset> constants;
    std::vector<Lookup> columns;  // Whoever runs the tape fills these, and the headings.
    std::vector<Lookup> headings;
    std::vector<Instruction> once;  // What depends on neither z nor prev.
    std::vector<Instruction> each_step;
};

// With `keeps_columns`, no result overwrites a column, which then need not be filled for each run.
Tape tape_of(const Graph& graph, bool keeps_columns = false);

}  // namespace juliascope
