#include "cuda/formula/offset_ptx.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cuda/formula/ptx.h"
#include "cuda/formula/ptx_text.h"
#include "render/deep/deep_plan.h"
#include "render/offsets/offset_program.h"

namespace juliascope {
namespace {

constexpr std::array wide_functions{"read",     "sqrt",   "to_exponent", "from_exponent", "add",
                                    "multiply", "divide", "fma",         "select"};

// A gap keeps each node's digits in a register %v, and in wide numbers its exponent in %e.
class OffsetGap {
public:
    // The words are the gap's name and four addresses: of the row and of the headings, and then of
    // their exponents.
    OffsetGap(const Graph& graph, const Names& words)
        : graph_(graph), is_wide_(words.at(0) != "step") {
        const std::size_t spare = graph.nodes.size();
        add("{{ .reg .b64 %v<{0}>, %table<4>; .reg .b32 %e<{0}>; .reg .pred %less;", spare + 1);
        for (std::size_t i = 0; i < 4; ++i)
            add("cvta.to.global.u64 %table{}, {};", i, words.at(i + 1));
        for (std::size_t i = 0; offset_output::next + i < graph.outputs.size(); ++i) {
            add("mov.b64 %v{0}, in_digits{0};", i);
            if (is_wide_) add("mov.b32 %e{0}, in_exponent{0};", i);
        }
        for (std::size_t i = input_count; i < graph.nodes.size(); ++i) add_node(i);
        for (std::size_t i = 0; i < graph.outputs.size(); ++i) {
            add("mov.b64 out_digits{}, %v{};", i, graph.outputs[i]);
            if (is_wide_) add("mov.b32 out_exponent{}, %e{};", i, graph.outputs[i]);
        }
        text_ += "}";
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    template <typename... Values>
    void add(fmt::format_string<Values...> format, Values&&... values) {
        text_ += fmt::format(format, std::forward<Values>(values)...) + "\n";
    }

    void add_node(std::size_t i) {
        const auto& [op, operands, value] = graph_.nodes[i];
        if (op == Op::constant) {
            const WideReal wide = value;
            add("mov.b64 %v{}, {:#x};", i,
                std::bit_cast<std::uint64_t>(is_wide_ ? wide.digits : value));
            if (is_wide_) add("mov.b32 %e{}, {};", i, wide.exponent);
        } else if (op == Op::column || op == Op::heading) {
            const int table = op == Op::column ? 0 : 1;
            const auto index = static_cast<std::size_t>(value);
            add("ld.global.nc.b64 %v{}, [%table{}+{}];", i, table, index * sizeof(double));
            if (!is_wide_) return;
            add("ld.global.nc.b32 %e{}, [%table{}+{}];", i, table + 2, index * sizeof(int));
            call("read", i, {i});
        } else if (is_wide_) {
            add_wide(i, op, operands);
        } else {
            add_plain(i, op, operands);
        }
    }

    void add_plain(std::size_t i, Op op, const std::array<std::size_t, 4>& operands) {
        const auto name = [](std::size_t node) { return fmt::format("%v{}", node); };
        text_ += fmt::format(fmt::runtime(instruction_pattern<double>(op) + "\n"), name(i),
                             name(operands[0]), name(operands[1]), name(operands[2]),
                             name(operands[3]), operands[1]);
        if (op == Op::carry) add("after_{}:", i);
    }

    void add_wide(std::size_t i, Op op, const std::array<std::size_t, 4>& operands) {
        const auto [a, b, c, d] = operands;
        const auto negated = [&](std::size_t node) {
            const std::size_t spare = graph_.nodes.size();
            add("neg.f64 %v{0}, %v{1}; mov.b32 %e{0}, %e{1};", spare, node);
            return spare;
        };
        switch (op) {
            case Op::sqrt: return call("sqrt", i, {a});
            case Op::to_exponent: return call("to_exponent", i, {a});
            case Op::from_exponent: return call("from_exponent", i, {a});
            case Op::add: return call("add", i, {a, b});
            case Op::subtract: return call("add", i, {a, negated(b)});
            case Op::multiply: return call("multiply", i, {a, b});
            case Op::divide: return call("divide", i, {a, b});
            case Op::fma: return call("fma", i, {a, b, c});
            case Op::fnma: return call("fma", i, {negated(a), b, c});
            case Op::select: return call("select", i, {a, b, c, d});
            default:
                // The others only move a number, or look at its sign.
                add("mov.b32 %e{}, %e{};", op == Op::assign ? a : i, op == Op::assign ? b : a);
                add_plain(i, op, operands);
        }
    }

    void call(std::string_view function, std::size_t result,
              std::initializer_list<std::size_t> operands) {
        add("{{ .param .align 8 .b8 result[16];");
        Names names;
        for (const std::size_t node : operands) {
            add(".param .align 8 .b8 {0}[16]; st.param.b64 [{0}], %v{1}; st.param.b32 [{0}+8], "
                "%e{1};",
                names.emplace_back(fmt::format("operand{}", names.size())), node);
        }
        add("call (result), wide_{}, ({});", function, fmt::join(names, ", "));
        add("ld.param.b64 %v{0}, [result]; ld.param.b32 %e{0}, [result+8]; }}", result);
    }

    const Graph& graph_;
    bool is_wide_;
    std::string text_;
};

const OffsetProgram::Code& offset_code(const Job& job, std::string_view entry) {
    return job.deep->typed->program->code(entry == trace_entry ? Observer::tracer
                                                               : Observer::counter);
}

}  // namespace

std::string offset_key(const Job& job, std::string_view entry) {
    return fmt::format("{} deep {} {}", entry,
                       traits_into({6, "r"}, job.deep->typed->program->traits),
                       offset_code(job, entry).key);
}

std::string offset_ptx(std::string_view kernels, const Job& job, std::string_view entry) {
    const FormulaTraits traits = job.deep->typed->program->traits;
    const OffsetProgram::Code& code = offset_code(job, entry);
    const auto fill = [&](const Names& words) {
        if (words.at(0) != "registers")
            return OffsetGap(words[0] == "start" ? code.start : code.step, words).text();
        return fmt::format(
            ".reg .b64 in_digits<{0}>, out_digits<{0}>; .reg .b32 in_exponent<{0}>, "
            "out_exponent<{0}>;",
            code.step.outputs.size());
    };
    std::string text = preamble_of(kernels);
    for (const char* function : wide_functions)
        text += with_gaps_filled(kernels, fmt::format("wide_{}", function), traits, fill);
    return text + with_gaps_filled(kernels, fmt::format("{}_deep", entry), traits, fill);
}

}  // namespace juliascope
