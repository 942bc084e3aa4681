#include "render/gl/shade_glsl.h"

#include <fmt/format.h>

namespace juliascope {
namespace {

// A graph rounds x to a whole number as (x + large) - large, which a shader's compiler would
// simplify to x. It cannot see through rounded().
constexpr std::string_view head = R"(
uniform float shade_parameters[{}];
uniform uint zero;
float rounded(float x) {{ return uintBitsToFloat(floatBitsToUint(x) ^ zero); }}
void run_shades(inout float values[{}]) {{
)";

// With {0} to {3} for the operands. A shade's graph has no loops.
std::string_view pattern_of(Op op) {
    switch (op) {
        case Op::negate: return "-{0}";
        case Op::abs: return "abs({0})";
        case Op::sqrt: return "sqrt({0})";
        case Op::to_exponent: return "uintBitsToFloat(floatBitsToUint({0}) << 23)";
        case Op::from_exponent:
            return "uintBitsToFloat(floatBitsToUint({0}) << 1 >> 24 | 0x4b000000U)";
        case Op::add: return "rounded({0} + {1})";
        case Op::subtract: return "rounded({0} - {1})";
        case Op::multiply: return "{0} * {1}";
        case Op::divide: return "{0} / {1}";
        case Op::fma: return "rounded({0} * {1} + {2})";
        case Op::fnma: return "rounded({2} - {0} * {1})";
        case Op::select: return "{0} < {1} ? {2} : {3}";
        default: return "{0}";
    }
}

std::string value_of(const Graph::Node& node, const Program::Code& code) {
    if (node.op == Op::column) return fmt::format("values[{}]", static_cast<int>(node.value));
    if (node.op == Op::parameter) return fmt::format("shade_parameters[{}]", code.slot_of(node));
    if (node.op == Op::constant) {
        return fmt::format("uintBitsToFloat({:#x}U)",
                           std::bit_cast<std::uint32_t>(static_cast<float>(node.value)));
    }
    const auto name = [&](std::size_t which) {
        return fmt::format("v{}", node.operands.at(which));
    };
    return fmt::format(fmt::runtime(pattern_of(node.op)), name(0), name(1), name(2), name(3));
}

}  // namespace

std::string shade_glsl(const ShadeProgram& program) {
    const Graph& graph = program.graph();
    std::string text = fmt::format(head, most_parameters, shade_input::all);
    for (std::size_t i = input_count; i < graph.nodes.size(); ++i)
        text += fmt::format("float v{} = {};\n", i, value_of(graph.nodes[i], program.code));
    for (std::size_t i = 0; i < graph.outputs.size(); ++i)
        text += fmt::format("values[{}] = v{};\n", i, graph.outputs[i]);
    return text + "}\n";
}

}  // namespace juliascope
