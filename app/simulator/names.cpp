#include "app/simulator/names.h"

#include <cstdlib>

namespace juliascope::simulator {

void Names::close_scope() {
    const Scope closed = std::move(scopes_.back());
    scopes_.pop_back();
    for (const auto& [branch, label] : closed.branches) {
        if (const auto found = closed.labels.find(label); found != closed.labels.end()) {
            builder_.program.instructions[branch].target = found->second;
        } else if (scopes_.size() > 1) {
            scopes_.back().branches.emplace_back(branch, label);
        } else {
            throw Unsupported("a branch to the unknown label " + quote(label));
        }
    }
}

void Names::place_label(std::string_view label) {
    scopes_.back().labels[label] = builder_.program.instructions.size();
}

void Names::aim_at(std::string_view label) {
    scopes_.back().branches.emplace_back(builder_.program.instructions.size(), label);
}

Symbol* Names::find(std::string_view name) {
    for (std::size_t i = scopes_.size(); i-- > 0;) {
        const auto found = scopes_[i].symbols.find(name);
        if (found != scopes_[i].symbols.end()) return &found->second;
    }
    return nullptr;
}

Symbol& Names::symbol(std::string_view name) {
    Symbol* found = find(name);
    if (found == nullptr) throw Unsupported("the name " + quote(name));
    return *found;
}

Operand Names::operand_named(std::string_view name) {
    if (name == "_") return {{discarded_register}};
    if (name == "WARP_SZ") return {{zero_register}, lanes};
    if (name.starts_with("%clock") || name.starts_with("%globaltimer"))
        return {{builder_.add(Op::clock).out[0] = builder_.temporary()}};
    if (name.starts_with('%') && find(name) == nullptr)
        return {{builder_.preset({Preset::Kind::special, 0, 0, {}, std::string(name)})}};

    Symbol& found = symbol(name);
    const auto in = [&](Space space, Register base) {
        return Operand{{base}, found.slot.offset, {}, false, space};
    };
    switch (found.kind) {
        case Symbol::Kind::in_frame: return in(Space::local, frame_register);
        case Symbol::Kind::argument: return in(Space::arguments, zero_register);
        case Symbol::Kind::shared: return in(Space::shared, zero_register);
        case Symbol::Kind::dynamic_shared:
            return in(Space::shared, builder_.preset({Preset::Kind::dynamic_shared}));
        case Symbol::Kind::variable:
            return in(Space::global, builder_.preset({Preset::Kind::variable, 0, found.index}));
        case Symbol::Kind::function: return {{zero_register}, found.index + 1};  // 0 is null.
        case Symbol::Kind::in_register: break;
    }
    // The compiler declares many registers that it never uses, so they get rows only now.
    if (found.index == 0) found.index = builder_.new_register();
    return {{static_cast<Register>(found.index)}};
}

Operand Names::take_single(Tokens& tokens) {
    const bool negated = tokens.take_if("!");
    const bool negative = tokens.take_if("-");
    const std::string_view word = tokens.take();
    Operand operand;
    if (const std::optional<Word> number = whole_number_in(word)) {
        operand.offset = negative ? -*number : *number;
    } else if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) {
        operand.decimal = (negative ? -1 : 1) * std::strtod(std::string(word).c_str(), nullptr);
    } else {
        operand = operand_named(word);
    }
    if (tokens.take_if("+")) operand.offset += tokens.take_number();
    operand.negated = negated;
    return operand;
}

Operand Names::take_operand(Tokens& tokens) {
    const bool is_address = tokens.take_if("[");
    const bool is_vector = !is_address && tokens.take_if("{");
    Operand operand = take_single(tokens);
    if (is_vector) operand = {{builder_.value_of(operand, {32})}};
    while (operand.registers.size() < 4 && !is_address && tokens.take_if(is_vector ? "," : "|"))
        operand.registers.push_back(builder_.value_of(take_single(tokens), {32}));
    if (is_address || is_vector) tokens.expect(is_address ? "]" : "}");
    return operand;
}

}  // namespace juliascope::simulator
