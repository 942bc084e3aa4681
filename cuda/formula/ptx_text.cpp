#include "cuda/formula/ptx_text.h"

#include <fmt/format.h>

#include <stdexcept>

#include "render/base/text.h"

namespace juliascope {

template <typename T>
std::string instruction_pattern(Op op) {
    const int bits = 8 * sizeof(T);
    constexpr int shift = Format<T>::fraction_bits;
    const auto typed = [&](std::string_view pattern) {
        std::string text;
        for (const char c : pattern) text += c == '#' ? std::to_string(bits) : std::string(1, c);
        return text;
    };
    switch (op) {
        case Op::negate: return typed("neg.f# {0}, {1};");
        case Op::abs: return typed("abs.f# {0}, {1};");
        case Op::sqrt: return typed("sqrt.rn.f# {0}, {1};");
        case Op::to_exponent: return typed(fmt::format("shl.b# {{0}}, {{1}}, {};", shift));
        case Op::from_exponent:
            return typed(fmt::format(
                "shr.b# {{0}}, {{1}}, {}; and.b# {{0}}, {{0}}, {}; or.b# {{0}}, {{0}}, {};", shift,
                2 * Format<T>::bias + 1, Format<T>::whole_numbers));
        case Op::add: return typed("add.rn.f# {0}, {1}, {2};");
        case Op::subtract: return typed("sub.rn.f# {0}, {1}, {2};");
        case Op::multiply: return typed("mul.rn.f# {0}, {1}, {2};");
        case Op::divide: return typed("div.rn.f# {0}, {1}, {2};");
        case Op::fma: return typed("fma.rn.f# {0}, {1}, {2}, {3};");
        case Op::fnma: return typed("neg.f# {0}, {1}; fma.rn.f# {0}, {0}, {2}, {3};");
        case Op::select: return typed("setp.lt.f# %less, {1}, {2}; selp.f# {0}, {3}, {4}, %less;");
        case Op::parameter: return typed("ld.param.b# {0}, [@arguments+{1}];");
        case Op::assign: return typed("mov.b# {1}, {2};");
        case Op::repeat:
            return typed("mov.b# {0}, 0; setp.gt.f# %less, {1}, {0}; @%less bra after_{5};");
        default: return typed("mov.b# {0}, {1};");
    }
}

template <typename T>
std::string instructions_of(const Graph& graph, const Program::Code& code, std::size_t offset,
                            std::span<const std::string> columns) {
    std::string text;
    for (std::size_t i = input_count; i < graph.nodes.size(); ++i) {
        const Graph::Node& node = graph.nodes[i];
        const auto operand = [&](std::size_t k) {
            if (node.op == Op::column) return columns[static_cast<std::size_t>(node.value)];
            if (node.op == Op::parameter)
                return std::to_string(offset + sizeof(T) * code.slot_of(node));
            if (node.op != Op::constant) return fmt::format("%v{}", node.operands.at(k));
            return fmt::format("{:#x}", std::bit_cast<typename Format<T>::Bits>(T(node.value)));
        };
        text += fmt::format(fmt::runtime(instruction_pattern<T>(node.op) + "\n"),
                            fmt::format("%v{}", i), operand(0), operand(1), operand(2), operand(3),
                            node.operands[1]);
        if (node.op == Op::carry) text += fmt::format("after_{}:\n", i);
    }
    return text;
}

template std::string instructions_of<float>(const Graph&, const Program::Code&, std::size_t,
                                            std::span<const std::string>);
template std::string instructions_of<double>(const Graph&, const Program::Code&, std::size_t,
                                             std::span<const std::string>);
template std::string instruction_pattern<float>(Op op);
template std::string instruction_pattern<double>(Op op);

std::string traits_into(const Names& words, FormulaTraits traits) {
    const auto [converges, needs_prev, c_varies, two_directions, several_starts] = traits;
    std::string text;
    for (std::size_t word = 1;
         const bool known : {converges, needs_prev, c_varies, two_directions, several_starts})
        text += fmt::format("mov.u32 {}, {:d}; ", words.at(word++), known);
    return text;
}

// The brace that closes a function is the only one that starts a line.
std::string_view function_named(std::string_view kernels, std::string_view name) {
    const std::size_t named = kernels.find(fmt::format(" {}(\n", name));
    if (named == std::string_view::npos)
        throw std::logic_error(fmt::format("no formula kernel {}", name));
    const std::size_t start = kernels.rfind('\n', named) + 1;
    return kernels.substr(start, kernels.find("\n}", start) + 2 - start);
}

std::string preamble_of(std::string_view kernels) {
    const std::size_t target = kernels.find("\n.target");
    const std::size_t end = std::min(kernels.find("\n.visible "), kernels.find("\n.func "));
    return fmt::format(".version 7.8{}\n", kernels.substr(target, end - target));
}

std::string with_gaps_filled(std::string_view kernels, std::string_view name, FormulaTraits traits,
                             const std::function<std::string(const Names& words)>& fill) {
    constexpr std::string_view mark = "// formula ";
    std::string text;
    for (const std::string& line : split(function_named(kernels, name), '\n')) {
        // Drop this hint, which is the only thing that newer toolkits emit beyond PTX 7.8.
        if (line.starts_with(".pragma \"used_bytes_mask")) continue;
        if (!line.starts_with(mark)) {
            text += line + "\n";
            continue;
        }
        const Names words = words_of(line.substr(mark.size()));
        text += (words.at(0) == "traits" ? traits_into(words, traits) : fill(words)) + "\n";
    }
    return text;
}

}  // namespace juliascope
