// The steps of a DirectTracer, for one orbit at a time.
#pragma once

#include "render/formula/program.h"
#include "render/orbit/direct_tracer.h"

namespace juliascope {

template <typename T>
class InterpretedDerivative {
public:
    explicit InterpretedDerivative(const Program& program)
        : start_(program.derivative().in<T>().start),
          step_(program.derivative().in<T>().step),
          traits_(program.traits()) {}

    [[nodiscard]] FormulaTraits traits() const { return traits_; }

    void start(FormulaState<T>& state, Complex<T> k) {
        run(start_, state, k,
            {&state.z, &state.c, &state.rightwards.z, &state.rightwards.c, &state.upwards.z,
             &state.upwards.c});
    }

    void step(FormulaState<T>& state, Complex<T> k) {
        run(step_, state, k, {&state.z, &state.rightwards.z, &state.upwards.z});
    }

private:
    static void run(Evaluator<T>& graph, const FormulaState<T>& state, Complex<T> k,
                    std::initializer_list<Complex<T>*> results) {
        const auto& [z, prev, c, x, y, exponent] = state;
        graph.run(z.re, z.im, prev.re, prev.im, c.re, c.im, k.re, k.im, x.z.re, x.z.im, x.prev.re,
                  x.prev.im, x.c.re, x.c.im, y.z.re, y.z.im, y.prev.re, y.prev.im, y.c.re, y.c.im);
        for (std::size_t output = 0; Complex<T> * result : results) {
            *result = {graph.output(output), graph.output(output + 1)};
            output += 2;
        }
    }

    Evaluator<T> start_;
    Evaluator<T> step_;
    FormulaTraits traits_;
};

}  // namespace juliascope
