// A formula, with its plane and projection, in the form that every device runs.
#pragma once

#include <future>
#include <memory>
#include <string>

#include "render/formula/graph.h"
#include "render/formula/tape.h"
#include "render/orbit/direct_loop.h"

namespace juliascope {

struct DerivativeProgram;

struct Program {
    struct Code {
        Graph start;  // From a point of the view, as the input z, to the first z and to c.
        Graph step;   // To the next z, and the gap |next z - z|².
        Tape start_tape;
        Tape step_tape;
    };

    template <typename T>
    [[nodiscard]] const Code& in() const {
        return sizeof(T) == sizeof(float) ? in_float : in_double;
    }

    // So short a step is worth unrolling.
    [[nodiscard]] bool is_cheap() const { return in_double.step.cost() <= 24; }

    // Each point of the view is a first z as it stands, and only escaping ends an orbit.
    [[nodiscard]] bool is_plain_julia() const { return !c_varies && !projects && !settles; }
    [[nodiscard]] bool is_cubic_julia() const { return is_plain_julia() && power == 3; }

    [[nodiscard]] FormulaTraits traits() const {
        return {settles, settles || uses_prev, c_varies, two_directions};
    }

    // The derivative is compiled on first use, by any thread.
    [[nodiscard]] const DerivativeProgram& derivative() const { return *derivative_later.get(); }

    std::shared_future<std::shared_ptr<const DerivativeProgram>> derivative_later;
    Code in_float;
    Code in_double;

    std::string key;  // Programs with the same key are the same.
    int power = 0;    // n, if the step is zⁿ + c.
    bool c_varies = false;
    bool ignores_c = false;  // c varies, but to no effect, as when the start is a fixed point.
    bool projects = false;
    bool uses_prev = false;
    bool uses_k = false;
    bool settles = false;         // Whether orbits end by converging.
    bool two_directions = false;  // If not, the derivative's second tangent stays 0.
};

// The same formula with its derivative. The start gives z and c, and then each direction's tangent
// of those two. The step gives the next z, and then each direction's tangent of it.
struct DerivativeProgram {
    template <typename T>
    [[nodiscard]] const Program::Code& in() const {
        return sizeof(T) == sizeof(float) ? in_float : in_double;
    }

    Program::Code in_float;
    Program::Code in_double;
};

// Null stands for z² + c.
inline bool same_program(const std::shared_ptr<const Program>& a,
                         const std::shared_ptr<const Program>& b) {
    return a && b ? a->key == b->key : a == b;
}

// The steps of a DirectLoop, for one orbit at a time.
template <typename T>
class InterpretedSteps {
public:
    static constexpr bool can_leap = false;

    explicit InterpretedSteps(const Program& program)
        : start_(program.in<T>().start), step_(program.in<T>().step), traits_(program.traits()) {}

    [[nodiscard]] FormulaTraits traits() const { return traits_; }

    void start(DirectOrbit<T>& orbit, Complex<T> k) {
        run(start_, orbit, k);
        orbit.c = {start_.output(2), start_.output(3)};
    }

    void step(DirectOrbit<T>& orbit, Complex<T> k) {
        run(step_, orbit, k);
        orbit.gap = step_.output(2);
    }

private:
    static void run(Evaluator<T>& graph, DirectOrbit<T>& orbit, Complex<T> k) {
        graph.run(orbit.z.re, orbit.z.im, orbit.prev.re, orbit.prev.im, orbit.c.re, orbit.c.im,
                  k.re, k.im);
        orbit.z = {graph.output(0), graph.output(1)};
    }

    Evaluator<T> start_;
    Evaluator<T> step_;
    FormulaTraits traits_;
};

}  // namespace juliascope
