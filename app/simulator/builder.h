// Adds instructions and registers to a Program. One statement of PTX may become several
// instructions.
#pragma once

#include <map>
#include <tuple>

#include "app/simulator/statement.h"

namespace juliascope::simulator {

class Builder {
public:
    Program program;

    // The instructions that follow have this line and this guard.
    void begin_statement(int line, Register guard, bool guard_value);
    // The result is good until the next instruction is added.
    Instruction& add(Op op);

    Register new_register() { return program.registers++; }
    // It is free again in the next statement.
    Register temporary();
    Register preset(Preset wanted);
    Register constant(Word value);
    Register value_of(const Operand& operand, Type type);

    // Each adds an operation of operations.h, and returns the temporary that holds its result. They
    // throw Unsupported if there is no such operation.
    using Inputs = std::array<Register, 3>;
    Register integer(std::string_view name, Type type, Inputs inputs);
    Register real(std::string_view name, Type type, Inputs inputs, int rounding = FE_TONEAREST);
    Register compute(Compute operation, std::string_view name, Type type, Inputs inputs,
                     int rounding);

    void assign(Register out, Register value);

private:
    Instruction model_;
    std::size_t first_of_statement_ = 0;
    std::vector<Register> temporaries_;
    std::size_t temporaries_used_ = 0;
    std::map<std::tuple<Preset::Kind, Word, unsigned, bool, std::string>, Register> presets_;
};

// Adds the instructions for any statement but a branch, a call or a return. Throws Unsupported.
void translate(Builder& builder, const Statement& statement, bool in_kernel);
// The part of that for statements that only compute.
void translate_arithmetic(Builder& builder, const Statement& statement);

}  // namespace juliascope::simulator
