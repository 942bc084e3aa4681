#include "app/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "render/base/error.h"
#include "render/numbers/spelling.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

const Option* option_named(const std::vector<Option>& options, const std::string& name) {
    for (const Option& option : options) {
        const std::vector<std::string> names = split(option.names, ',');
        if (std::find(names.begin(), names.end(), name) != names.end()) return &option;
    }
    return nullptr;
}

[[noreturn]] void reject_missing_value(const std::string& flag, const Option& option) {
    throw InputError(fmt::format("{} needs a value: {}.", flag, option.value_name));
}

// "--centre=0,1" as "--center=0,1". Anything that is no option stays as it was typed.
std::string respelt(const CommandLine& command, const std::string& argument) {
    const std::size_t end = std::min(argument.find('='), argument.size());
    const std::string name = usual_spelling(argument.substr(0, end));
    return option_named(command.options, name) != nullptr ? name + argument.substr(end) : argument;
}

[[noreturn]] void reject_option(const CommandLine& command, const std::string& argument) {
    std::vector<std::string> names{"--help"};
    for (const Option& option : command.options) names.push_back(long_name(option));
    throw InputError(fmt::format("there is no option {}.{} See `{} --help`.", quote(argument),
                                 suggestion_for(argument.substr(0, argument.find('=')), names),
                                 command.name));
}

struct Sorted {
    std::vector<std::string> flags;
    std::vector<std::string> operands;
};

// CLI11 takes "-.4" for a flag. So each value is joined to its option, as in "--c=-.4,0.6", and the
// operands are kept from it altogether.
Sorted sort_arguments(const CommandLine& command, Arguments arguments) {
    Sorted sorted;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string argument = respelt(command, arguments[i]);
        const Option* option = option_named(command.options, argument);
        if (argument == "--") {
            sorted.operands.insert(sorted.operands.end(), &arguments[i] + 1, &arguments.back() + 1);
            break;
        }
        if (option != nullptr && !option->value_name.empty()) {
            ++i;
            if (i == arguments.size() || arguments[i].empty() || arguments[i].starts_with("--"))
                reject_missing_value(argument, *option);
            sorted.flags.push_back(long_name(*option) + "=" + arguments[i]);
        } else if (!argument.starts_with('-') || looks_like_number(argument)) {
            sorted.operands.push_back(argument);
        } else if (argument.ends_with('=')) {
            throw InputError(fmt::format("{} needs a value.", quote(argument)));
        } else {
            sorted.flags.push_back(argument);
        }
    }
    return sorted;
}

// An option a line, which the man page and the shells' completion read. CLI11's own layout changes
// with its version.
std::string help_text(const CommandLine& command) {
    std::string text =
        fmt::format("{}\nUsage: {} [OPTIONS]\n\nOptions:\n", command.summary, command.name);
    const auto add = [&](const std::string& flag, const std::string& help) {
        text += fmt::format("  {:<26}  {}\n", flag, help);
    };
    add("-h,--help", "Print this help message and exit");
    for (const Option& option : command.options)
        add(option.names + " " + option.value_name, option.help);
    return text + "\n" + (command.footer.empty() ? "" : command.footer + "\n");
}

}  // namespace

void CommandLine::add_switch(std::string names, std::string help, bool& value) {
    options.push_back({std::move(names), "", std::move(help),
                       [&value](const std::string& /*value*/) { value = true; }});
}

bool CommandLine::parse(Arguments arguments) const {
    CLI::App app;
    app.allow_extras();
    std::vector<const CLI::Option*> parsed;
    parsed.reserve(options.size());
    for (const Option& option : options) {
        parsed.push_back(option.value_name.empty()
                             ? app.add_flag(option.names)->disable_flag_override()
                             : app.add_option(option.names)
                                   ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
    }

    Sorted sorted = sort_arguments(*this, arguments);
    try {
        std::reverse(sorted.flags.begin(), sorted.flags.end());  // As CLI11 wants them.
        app.parse(sorted.flags);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", help_text(*this));
        return false;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}. See `{} --help`.", error.what(), name));
    }
    if (const std::vector<std::string> unknown = app.remaining(); !unknown.empty())
        reject_option(*this, unknown.front());

    for (std::size_t i = 0; i < options.size(); ++i) {
        if (parsed[i]->count() == 0) continue;
        for (const std::string& value : parsed[i]->results()) apply_option(options[i], value);
    }
    if (!sorted.operands.empty()) {
        if (!take_operands) reject_operand(sorted.operands.front());
        take_operands(sorted.operands);
    }
    return true;
}

std::string long_name(const Option& option) {
    return split(option.names, ',').back();
}

void apply_option(const Option& option, const std::string& value) {
    if (value.empty() && !option.value_name.empty())
        reject_missing_value(long_name(option), option);
    with_name(long_name(option), [&] { option.apply(value); });
}

void reject_operand(const std::string& operand) {
    throw InputError(fmt::format("{} belongs to no option. {}", quote(operand),
                                 looks_like_number(operand)
                                     ? "Give a point as one value, as in --c -0.8,0.156."
                                     : "See `juliascope --help`."));
}

}  // namespace juliascope
