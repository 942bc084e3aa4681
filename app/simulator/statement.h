// One instruction as PTX spells it, with its names already looked up.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "app/simulator/program.h"
#include "render/base/text.h"

namespace juliascope::simulator {

// Of a name such as "u32" or "f16x2".
inline std::optional<Type> type_named(std::string_view name) {
    if (name == "pred") return Type{1};
    if (name == "f16x2") return Type{32, false, true, true};
    if (name.empty() || std::string_view("bsuf").find(name[0]) == std::string_view::npos)
        return std::nullopt;
    for (const unsigned bits : {8, 16, 32, 64}) {
        if (name.substr(1) == std::to_string(bits) && name != "f8")
            return Type{bits, name[0] == 's', name[0] == 'f'};
    }
    return std::nullopt;
}

// Its value is a register plus an offset. A constant is an offset from the zero register.
struct Operand {
    std::vector<Register> registers{zero_register};  // Several for {a, b} and for p|q.
    Word offset = 0;
    std::optional<double> decimal{};  // Such as 1.5, whose bits depend on the instruction's type.
    bool negated = false;
    std::optional<Space> space{};  // Of the variable that it names.
};

struct Statement {
    std::string_view text;           // Such as "ld.global.u32"...
    std::vector<std::string> parts;  // ...which has three parts.
    std::vector<Operand> operands;

    [[nodiscard]] const std::string& name() const { return parts.front(); }
    [[nodiscard]] bool has(std::string_view modifier) const {
        return std::find(parts.begin() + 1, parts.end(), modifier) != parts.end();
    }
    [[noreturn]] void refuse() const { throw Unsupported("the instruction " + plain_text(text)); }

    [[nodiscard]] const std::string& part(std::size_t index) const {
        if (index >= parts.size()) refuse();
        return parts[index];
    }
    // The place among `names` of the modifier that it has.
    [[nodiscard]] int choice(std::initializer_list<std::string_view> names) const {
        for (int place = 0; const std::string_view one : names) {
            if (has(one)) return place;
            ++place;
        }
        refuse();
    }
    // The last type that it names, or with `back` = 1, the one before that.
    [[nodiscard]] Type type(std::size_t back = 0) const {
        const auto found =
            parts.size() > back + 1 ? type_named(parts[parts.size() - 1 - back]) : std::nullopt;
        if (!found) refuse();
        return *found;
    }
    [[nodiscard]] const Operand& operand(std::size_t index) const {
        if (index >= operands.size()) refuse();
        return operands[index];
    }
    [[nodiscard]] Register result(std::size_t part = 0) const {
        const std::vector<Register>& registers = operand(0).registers;
        return part < registers.size() ? registers[part] : discarded_register;
    }
};

}  // namespace juliascope::simulator
