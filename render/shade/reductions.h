// Compiles the sums, means, minima, maxima and last values that a colouring takes of each orbit.
// render/orbit/reduce.h runs the result. It works in float, whatever the orbit's precision.
#pragma once

#include "render/formula/column_evaluator.h"
#include "render/formula/program.h"
#include "render/orbit/reduce.h"
#include "render/scene/colouring.h"

namespace juliascope {

struct ReductionProgram {
    // `k` and `coordinates` are the job's.
    ReductionProgram(const OrbitNeeds& needs, Complex<double> k, const Coordinates& coordinates);

    // Where a reduction's first number lies among a sample's results, if it is one of these.
    [[nodiscard]] std::optional<int> place_of(const Reduction& reduction) const;

    [[nodiscard]] const Graph& fold() const { return code.step; }
    [[nodiscard]] const Graph& close() const { return code.start; }

    std::vector<Reduction> reductions;
    int size = 0;  // The real numbers that each sample gets.
    ReduceRules rules;
    Program::Code code;  // The inputs of both graphs are the columns of fold_input.
};

// A reducer's two graphs, for one orbit at a time.
class InterpretedReductions {
public:
    explicit InterpretedReductions(const ReductionProgram& program)
        : fold_(program.fold()), close_(program.close()) {}

    void fold(float* values);
    void close(float* values);

private:
    ColumnEvaluator<float> fold_;
    ColumnEvaluator<float> close_;
};

// A loop's `steps`, with those graphs.
template <typename Steps>
// NOLINTNEXTLINE(misc-multiple-inheritance): a loop calls the members of both on one object.
struct WithReductions : Steps, InterpretedReductions {};

}  // namespace juliascope
