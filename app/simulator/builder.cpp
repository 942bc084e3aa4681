#include "app/simulator/builder.h"

#include "app/simulator/half.h"
#include "app/simulator/operations.h"

namespace juliascope::simulator {

void Builder::begin_statement(int line, Register guard, bool guard_value) {
    model_.line = line;
    model_.guard = guard;
    model_.guard_value = guard_value;
    first_of_statement_ = program.instructions.size();
    temporaries_used_ = 0;
}

Instruction& Builder::add(Op op) {
    model_.op = op;
    return program.instructions.emplace_back(model_);
}

Register Builder::temporary() {
    if (temporaries_used_ == temporaries_.size()) temporaries_.push_back(new_register());
    return temporaries_[temporaries_used_++];
}

Register Builder::preset(Preset wanted) {
    const auto [place, is_new] = presets_.try_emplace(
        {wanted.kind, wanted.value, wanted.type.bits, wanted.type.is_signed, wanted.name});
    if (is_new) {
        place->second = wanted.where = new_register();
        program.presets.push_back(std::move(wanted));
    }
    return place->second;
}

Register Builder::constant(Word value) {
    return value == 0 ? zero_register : preset({Preset::Kind::constant, 0, value});
}

Register Builder::value_of(const Operand& operand, Type type) {
    if (const std::optional<double> value = operand.decimal) {
        return constant(type.bits == 64   ? word_of(*value)
                        : type.bits == 32 ? word_of(static_cast<float>(*value))
                                          : to_half(*value));
    }
    const Register base = operand.registers.front();
    if (base == zero_register) return constant(operand.negated ? ~operand.offset : operand.offset);
    if (operand.negated) return integer("not", type, {base});
    return operand.offset == 0 ? base : integer("add", type, {base, constant(operand.offset)});
}

Register Builder::integer(std::string_view name, Type type, Inputs inputs) {
    return compute(integer_operation(name), name, type, inputs, FE_TONEAREST);
}

Register Builder::real(std::string_view name, Type type, Inputs inputs, int rounding) {
    return compute(real_operation(name, type.bits), name, type, inputs, rounding);
}

Register Builder::compute(Compute operation, std::string_view name, Type type, Inputs inputs,
                          int rounding) {
    if (operation == nullptr) throw Unsupported("the instruction " + std::string(name));
    Instruction& instruction = add(Op::compute);
    instruction.compute = operation;
    instruction.type = type;
    instruction.rounding = rounding;
    std::ranges::copy(inputs, instruction.in.begin());
    return instruction.out[0] = temporary();
}

// If the last instruction has just made the value, it can write to `out` itself.
void Builder::assign(Register out, Register value) {
    const std::vector<Instruction>& all = program.instructions;
    if (all.size() == first_of_statement_ || all.back().out[0] != value ||
        std::ranges::count(temporaries_, value) == 0)
        integer("mov", {}, {value});
    program.instructions.back().out[0] = out;
}

}  // namespace juliascope::simulator
