// A thin layer over CLI11. It keeps that large header in one file, and keeps negative numbers from
// being taken for flags.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace juliascope {

using Arguments = std::span<const std::string>;
using Text = const std::string&;  // An option's value.

struct Option {
    std::string names;       // Such as "-o,--output".
    std::string value_name;  // Empty for a switch.
    std::string help;

    // Is called each time that the flag was given. May throw InputError; the flag's name is then
    // put before the message.
    std::function<void(const std::string& value)> apply;
};

struct CommandLine {
    std::string name;
    std::string summary;
    std::vector<Option> options;  // Applied in this order, whatever order they were typed in.
    std::string footer{};

    // Gets the arguments that are not options. Without it there may be none.
    std::function<void(const std::vector<std::string>&)> take_operands{};

    void add_switch(std::string names, std::string help, bool& value);

    // Returns false if there is nothing more to do, because help was asked for and printed.
    [[nodiscard]] bool parse(Arguments arguments) const;
};

// Such as "--output".
std::string long_name(const Option& option);
// Applies one value, with the flag's name before any InputError's message.
void apply_option(const Option& option, const std::string& value);

// Refuses an argument that nothing takes.
[[noreturn]] void reject_operand(const std::string& operand);

}  // namespace juliascope
