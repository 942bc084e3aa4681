// Works out the graphs of an OffsetProgram, for one orbit at a time.
#pragma once

#include "render/offsets/offset_program.h"

namespace juliascope {

// An Evaluator for a graph that reads a table. T is double or WideReal.
template <typename T>
class TableEvaluator {
public:
    TableEvaluator(const Graph& graph, const double* headings, const int* exponents)
        : evaluator_(graph), outputs_(graph.outputs.size()) {
        for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
            const Graph::Node& node = graph.nodes[i];
            if (node.op != Op::heading && node.op != Op::column) continue;
            const auto index = static_cast<std::size_t>(node.value);
            if (node.op == Op::heading) evaluator_.set(i, read(headings, exponents, index));
            if (node.op == Op::column) columns_.emplace_back(i, index);
        }
    }

    void go_to(const double* row, const int* exponents) {
        for (const auto& [node, index] : columns_)
            evaluator_.set(node, read(row, exponents, index));
    }

    void run(std::span<const T> inputs, T* outputs) {
        for (std::size_t i = 0; i < inputs.size(); ++i) evaluator_.set(i, inputs[i]);
        evaluator_.run();
        for (std::size_t i = 0; i < outputs_; ++i) outputs[i] = evaluator_.output(i);
    }

private:
    static T read(const double* digits, const int* exponents, std::size_t index) {
        if constexpr (std::is_same_v<T, double>) {
            return digits[index];
        } else {
            return {digits[index], exponents[index]};
        }
    }

    Evaluator<T> evaluator_;
    std::size_t outputs_;
    std::vector<std::pair<std::size_t, std::size_t>> columns_;
};

// The `steps` of an OffsetOrbit.
class InterpretedOffsets {
public:
    InterpretedOffsets(const OffsetProgram& program, Observer observer, const OffsetTable& table)
        : table_(table),
          traits_(program.traits),
          start_(program.code(observer).start, table.headings, table.heading_exponents),
          step_(program.code(observer).step, table.headings, table.heading_exponents),
          wide_step_(program.code(observer).step, table.headings, table.heading_exponents),
          inputs_(program.code(observer).step.outputs.size() - offset_output::next) {}

    [[nodiscard]] FormulaTraits traits() const { return traits_; }

    void start(const WideReal* in, WideReal* out, std::uint32_t row) { run(start_, in, out, row); }
    void step(const double* in, double* out, std::uint32_t row) { run(step_, in, out, row); }
    void wide_step(const WideReal* in, WideReal* out, std::uint32_t row) {
        run(wide_step_, in, out, row);
    }

private:
    template <typename T>
    void run(TableEvaluator<T>& graph, const T* in, T* out, std::uint32_t row) {
        const std::size_t first = std::size_t{row} * table_.columns;
        graph.go_to(table_.rows + first, table_.row_exponents + first);
        graph.run({in, inputs_}, out);
    }

    OffsetTable table_;
    FormulaTraits traits_;
    TableEvaluator<WideReal> start_;
    TableEvaluator<double> step_;
    TableEvaluator<WideReal> wide_step_;
    std::size_t inputs_;
};

}  // namespace juliascope
