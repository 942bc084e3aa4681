#include "cuda/formula/shade_ptx.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cuda/formula/paint_shape.h"
#include "cuda/formula/ptx.h"
#include "cuda/formula/ptx_text.h"
#include "render/base/text.h"
#include "render/deep/deep_plan.h"

namespace juliascope {
namespace {

// The words are the graph's name, and the registers of the values.
template <typename T>
std::string filled_gap(const Program::Code& code, const Names& words) {
    const Graph& graph = words.at(0) == "start" ? code.start : code.step;
    constexpr int bits = 8 * sizeof(T);
    std::string text =
        fmt::format("{{ .reg .b{} %v<{}>; .reg .pred %less;\n", bits, graph.nodes.size() + 1);
    text += instructions_of<T>(graph, code, 0, std::span(words).subspan(1));
    for (std::size_t i = 0; i < graph.outputs.size(); ++i)
        text += fmt::format("mov.b{} {}, %v{};\n", bits, words.at(1 + i), graph.outputs[i]);
    return text + "}";
}

// The parameters are the kernel's third argument.
template <typename T>
std::string with_graphs(std::string_view ptx, const std::string& kernel,
                        const Program::Code& code) {
    constexpr std::string_view mark = "// graph ";
    std::string text;
    for (const std::string& line : split(ptx, '\n')) {
        text += line.starts_with(mark)
                    ? replaced(filled_gap<T>(code, words_of(line.substr(mark.size()))),
                               "@arguments", kernel + "_param_2")
                    : line;
        text += '\n';
    }
    return text;
}

std::string with_no_formula(std::string_view kernels, const std::string& name) {
    return preamble_of(kernels) + with_gaps_filled(kernels, name, {}, {});
}

}  // namespace

std::string reducer_name(const Job& job) {
    if (has_typed_step(job)) return fmt::format("{}_{}", reduce_entry, name_of(job.precision));
    if (!job.deep) return fmt::format("reduce_square_{}", name_of(job.precision));
    constexpr std::array families{"square_julia", "power_julia", "map"};
    const auto family = with_family(*job.deep, []<Family own>() { return own; });
    return fmt::format("reduce_{}_{}", families.at(static_cast<std::size_t>(family)),
                       job.precision == Precision::deep_2float
                           ? "FloatPair"
                           : name_of(arithmetic_of(job.precision)));
}

std::string reducer_key(const Job& job) {
    return fmt::format("{} {}",
                       has_typed_step(job) ? formula_key(job, reduce_entry) : reducer_name(job),
                       job.reductions->code.key);
}

std::string reducer_ptx(std::string_view kernels, const Job& job) {
    const std::string name = reducer_name(job);
    return with_graphs<float>(has_typed_step(job) ? formula_ptx(kernels, job, reduce_entry)
                                                  : with_no_formula(kernels, name),
                              name, job.reductions->code);
}

std::string shader_name(const ShadeProgram& program) {
    return program.in_double ? "shade_double" : "shade_float";
}

std::string shader_key(const ShadeProgram& program) {
    return shader_name(program) + program.code.key;
}

std::string shader_ptx(std::string_view kernels, const ShadeProgram& program) {
    const std::string name = shader_name(program);
    const std::string ptx = with_no_formula(kernels, name);
    return program.in_double ? with_graphs<double>(ptx, name, program.code)
                             : with_graphs<float>(ptx, name, program.code);
}

PaintShape::PaintShape(PaintParams params, shading::StackParams stack,
                       std::shared_ptr<const ShadeProgram> its_shades)
    : shades(std::move(its_shades)) {
    each_of_shape(params, stack, [&](int value) { return constants.emplace_back(value); });
}

std::string PaintShape::key() const {
    return fmt::format("{} {} {}", name, fmt::join(constants, ""), shades ? shades->code.key : "");
}

std::string PaintShape::ptx(std::string_view kernels) const {
    constexpr std::string_view mark = "// shape ";
    std::string text;
    std::size_t next = 0;
    for (const std::string& line : split(with_no_formula(kernels, name), '\n')) {
        text += line.starts_with(mark)
                    ? fmt::format("mov.s32 {}, {};", line.substr(mark.size()), constants.at(next++))
                    : line;
        text += '\n';
    }
    if (next != constants.size()) throw std::logic_error("the paint kernel lacks some of its gaps");
    return with_graphs<float>(text, name, shades ? shades->code : Program::Code());
}

}  // namespace juliascope
