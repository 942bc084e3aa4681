// Works out a graph whose inputs are all columns (Op::column), for one sample at a time.
#pragma once

#include <utility>

#include "render/formula/graph.h"

namespace juliascope {

template <typename T>
class ColumnEvaluator {
public:
    explicit ColumnEvaluator(const Graph& graph)
        : evaluator_(graph), outputs_(graph.outputs.size()) {
        for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
            if (graph.nodes[i].op == Op::column)
                columns_.emplace_back(i, static_cast<std::size_t>(graph.nodes[i].value));
        }
    }

    // The outputs replace the first of the `values`.
    void run(T* values) {
        for (const auto& [node, column] : columns_) evaluator_.set(node, values[column]);
        evaluator_.run();
        for (std::size_t i = 0; i < outputs_; ++i) values[i] = evaluator_.output(i);
    }

private:
    Evaluator<T> evaluator_;
    std::size_t outputs_;
    std::vector<std::pair<std::size_t, std::size_t>> columns_;
};

}  // namespace juliascope
