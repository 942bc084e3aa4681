// A formula, with its plane and projection, in the form that every device runs.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "render/formula/graph.h"
#include "render/formula/tape.h"
#include "render/orbit/direct_loop.h"

namespace juliascope {

struct DerivativeProgram;

// A formula whose set is tiny, huge or far from 0 is iterated in the coordinate
// w = (z - center) / scale, in which that set has an ordinary size and place.
struct Coordinates {
    Complex<double> center{};
    double scale = 1;

    [[nodiscard]] bool is_identity() const { return norm(center) == 0 && scale == 1; }
    [[nodiscard]] Complex<double> z_of(Complex<double> w) const {
        return {center.re + scale * w.re, center.im + scale * w.im};
    }
    [[nodiscard]] Complex<double> w_of(Complex<double> z) const {
        return {(z.re - center.re) / scale, (z.im - center.im) / scale};
    }
};

struct Program {
    struct Code {
        Code() = default;
        Code(Graph its_start, Graph its_step, Graph its_size = {});

        // The place of a node's value in `parameters`.
        [[nodiscard]] std::size_t slot_of(const Graph::Node& parameter) const;

        // From a point of the view, as the input z, to the first z and to c. The input prev is the
        // number of the start.
        Graph start;
        Graph step;  // To the next z, and the gap; see DirectOrbit.
        Graph size;  // To what is compared with the square of the escape radius. Mostly |z|².
        Tape start_tape;
        Tape step_tape;
        Tape size_tape;

        std::vector<double> parameters;
        std::string key;  // Codes with the same key differ only in their parameters.
    };

    template <typename T>
    [[nodiscard]] const Code& in() const {
        return sizeof(T) == sizeof(float) ? in_float : in_double;
    }

    // So short a step is worth unrolling.
    [[nodiscard]] bool is_cheap() const { return in_double.step.cost() <= 24; }

    // Whether a point of the view has to go through the graph `start`.
    [[nodiscard]] bool has_start() const {
        return c_varies || projects || !coordinates.is_identity();
    }
    [[nodiscard]] bool has_several_starts() const { return families.size() > 1; }

    // Each point of the view is a first z as it stands, and only the escape circle ends an orbit.
    [[nodiscard]] bool is_plain_julia() const { return !has_start() && !settles && !has_own_size; }
    [[nodiscard]] bool is_cubic_julia() const { return is_plain_julia() && power == 3; }

    [[nodiscard]] FormulaTraits traits() const {
        return {settles, settles || uses_prev, c_varies, two_directions, has_several_starts()};
    }

    // The derivative is compiled on first use, by any thread.
    [[nodiscard]] const DerivativeProgram& derivative() const { return *derivative_later.get(); }

    std::shared_future<std::shared_ptr<const DerivativeProgram>> derivative_later;
    Code in_float;
    Code in_double;

    std::string text;
    Coordinates coordinates;
    std::optional<Complex<double>> symmetry_center;  // See ParsedFormula.
    std::vector<std::uint8_t> families;              // Of each start; see StartFamily.
    int power = 0;                                   // n, if the step is zⁿ + c.
    bool c_varies = false;
    bool ignores_c = false;  // c varies, but to no effect, as when the start is a fixed point.
    bool projects = false;
    bool uses_prev = false;
    bool uses_k = false;
    bool settles = false;         // Whether orbits end by converging.
    bool must_contract = false;   // See ParsedFormula.
    bool only_converges = false;  // Whether no orbit escapes.
    bool has_own_size = false;    // Whether `size` is other than |z|².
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

// Whether two programs differ at most in their parameters. Null stands for z² + c.
inline bool same_program(const std::shared_ptr<const Program>& a,
                         const std::shared_ptr<const Program>& b) {
    return a && b ? a->in_double.key == b->in_double.key : a == b;
}

// The steps of a DirectLoop, for one orbit at a time.
template <typename T>
class InterpretedSteps {
public:
    static constexpr bool can_leap = false;

    explicit InterpretedSteps(const Program& program)
        : start_(program.in<T>().start),
          step_(program.in<T>().step),
          size_(program.in<T>().size),
          has_own_size_(program.has_own_size),
          traits_(program.traits()) {}

    [[nodiscard]] FormulaTraits traits() const { return traits_; }

    void start(DirectOrbit<T>& orbit, Complex<T> k) {
        run(start_, orbit, k);
        orbit.c = {start_.output(2), start_.output(3)};
    }

    void step(DirectOrbit<T>& orbit, Complex<T> k) {
        run(step_, orbit, k);
        orbit.gap = step_.output(2);
    }

    T size(Complex<T> z, const DirectOrbit<T>& orbit, Complex<T> k) {
        if (!has_own_size_) return norm(z);
        size_.run(z.re, z.im, T{0}, T{0}, orbit.c.re, orbit.c.im, k.re, k.im);
        return size_.output(0);
    }

private:
    static void run(Evaluator<T>& graph, DirectOrbit<T>& orbit, Complex<T> k) {
        graph.run(orbit.z.re, orbit.z.im, orbit.prev.re, orbit.prev.im, orbit.c.re, orbit.c.im,
                  k.re, k.im);
        orbit.z = {graph.output(0), graph.output(1)};
    }

    Evaluator<T> start_;
    Evaluator<T> step_;
    Evaluator<T> size_;
    bool has_own_size_;
    FormulaTraits traits_;
};

}  // namespace juliascope
