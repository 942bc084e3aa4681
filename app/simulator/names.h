// What the names in a module of PTX stand for. Each pair of braces is a scope of its own.
#pragma once

#include <map>

#include "app/simulator/builder.h"
#include "app/simulator/tokens.h"

namespace juliascope::simulator {

struct Symbol {
    enum class Kind { in_register, in_frame, argument, shared, dynamic_shared, variable, function };
    Kind kind = Kind::in_register;
    Slot slot{};            // In the frame, the arguments or shared memory.
    std::size_t index = 0;  // Of a variable or a function, or a register that has been used.
};

class Names {
public:
    explicit Names(Builder& builder) : builder_(builder) { open_scope(); }

    void open_scope() { scopes_.emplace_back(); }
    // Each branch goes to its label in this scope, or else waits for the next one to close.
    void close_scope();

    void declare(const std::string& name, Symbol symbol) { scopes_.back().symbols[name] = symbol; }
    // Throws Unsupported if there is none.
    Symbol& symbol(std::string_view name);
    // Reads a number, a name, [an address], {a vector} or two|results.
    Operand take_operand(Tokens& tokens);

    // Both are for the next instruction that the builder adds.
    void place_label(std::string_view label);
    void aim_at(std::string_view label);

private:
    Symbol* find(std::string_view name);
    Operand take_single(Tokens& tokens);
    Operand operand_named(std::string_view name);

    struct Scope {
        std::map<std::string, Symbol, std::less<>> symbols;
        std::map<std::string_view, std::size_t> labels;
        std::vector<std::pair<std::size_t, std::string_view>> branches;
    };

    Builder& builder_;
    std::vector<Scope> scopes_;
};

}  // namespace juliascope::simulator
