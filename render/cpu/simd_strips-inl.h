// A strip of orbits that are traced in step. Each part of their state lies in an array, so that the
// compiler can vectorise loops over the very functions that a GPU's thread calls.
#include <hwy/highway.h>

#include <array>
#include <vector>

#include "render/cpu/simd_machine-inl.h"
#include "render/orbit/direct_tracer.h"
#include "render/orbit/square_tracer.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <std::size_t Size, typename Work>
HWY_INLINE void each_of(Work work) {
    JULIASCOPE_INDEPENDENT
    for (std::size_t i = 0; i < Size; ++i) work(i);
}

template <std::size_t Size>
struct DistanceEstimates {
    std::array<float, Size> distances;
    std::array<float, Size> rightwards;
    std::array<float, Size> upwards;

    [[nodiscard]] HWY_INLINE DistanceEstimate at(std::size_t i) const {
        return {distances[i], {rightwards[i], upwards[i]}};
    }

    HWY_INLINE void set(std::size_t i, DistanceEstimate estimate) {
        distances[i] = estimate.distance;
        rightwards[i] = estimate.normal.re;
        upwards[i] = estimate.normal.im;
    }
};

// A strip of z² + c. Its orbits are lined up to end together: `left` counts the steps to that end,
// and an orbit whose count, in `ends`, is below `left` has not begun yet.
template <typename T>
class SquareStrip {
public:
    static constexpr std::size_t size = std::max<std::size_t>(4 * Simd<T>::lanes, 32);
    static constexpr bool rescales_in_window = false;
    template <typename Value>
    using Lanes = std::array<Value, size>;

    SquareStrip(const SquareTracer<T>& for_tracer, const Program* /*program*/)
        : tracer(for_tracer) {}

    template <typename PointOf>
    HWY_INLINE void begin(PointOf point_of, const Lanes<std::int32_t>& /*pixels*/,
                          bool /*inside*/) {
        each_of<size>([&](std::size_t i) {
            const Complex<T> point = point_of(i);
            first_re_[i] = point.re;
            first_im_[i] = point.im;
            set(i, {point, tracer.first.derivative, tracer.first.exponent});
        });
    }

    // Steps two vectors at a time, to hide the latency of each one's steps.
    HWY_INLINE void leap() {
        const Complex<T> c = tracer.frame.c;
        each_of<size / 2>([&](std::size_t i) {
            SquareState<T> one = get(i);
            SquareState<T> other = get(i + size / 2);
            one.rescale();
            other.rescale();
            JULIASCOPE_UNROLL
            for (std::uint32_t k = 0; k < steps_between_rescales; ++k) {
                one.step(c);
                other.step(c);
            }
            set(i, one);
            set(i + size / 2, other);
        });
    }

    // An orbit that has not begun is already scaled, so it needs no mask here.
    HWY_INLINE void rescale(std::uint32_t /*left*/, const Lanes<std::uint32_t>& /*ends*/) {
        each_of<size>([&](std::size_t i) {
            SquareState<T> state = get(i);
            state.rescale();
            set(i, state);
        });
    }

    // An orbit that has not begun runs along, and is put back at its start after each step.
    HWY_INLINE void step(std::uint32_t left, const Lanes<std::uint32_t>& ends, bool all_begun) {
        const Complex<T> c = tracer.frame.c;
        const auto next = [&](std::size_t i) {
            SquareState<T> state = get(i);
            state.step(c);
            return state;
        };
        if (all_begun) return each_of<size>([&](std::size_t i) { set(i, next(i)); });
        const Complex<T> first_derivative = tracer.first.derivative;
        each_of<size>([&](std::size_t i) {
            const SquareState<T> state = next(i);
            const Complex<T> point{first_re_[i], first_im_[i]};
            const bool begun = left <= ends[i];
            re_[i] = begun ? state.z.re : point.re;
            im_[i] = begun ? state.z.im : point.im;
            derivative_re_[i] = begun ? state.derivative.re : first_derivative.re;
            derivative_im_[i] = begun ? state.derivative.im : first_derivative.im;
        });
    }

    HWY_INLINE void step_inside() {
        const Complex<T> c = tracer.frame.c;
        each_of<size>([&](std::size_t i) {
            const Complex<T> next = juliascope::step(z(i), c);
            re_[i] = next.re;
            im_[i] = next.im;
        });
    }

    void before_last_step() {}

    [[nodiscard]] HWY_INLINE Complex<T> z(std::size_t i) const { return {re_[i], im_[i]}; }
    [[nodiscard]] HWY_INLINE Complex<T> c(std::size_t /*i*/) const { return tracer.frame.c; }

    HWY_INLINE void last_estimates(DistanceEstimates<size>& last, const Lanes<std::uint32_t>& ends,
                                   const Lanes<float>& /*fractions*/) const {
        each_of<size>([&](std::size_t i) {
            last.set(i, estimate_distance(tracer.rules.on_screen(get(i).after(ends[i]))));
        });
    }

    [[nodiscard]] double exact_distance(std::size_t i, std::uint32_t end) const {
        return exact_distance_of(tracer.rules.on_screen(get(i).after(end)));
    }

    const SquareTracer<T> tracer;

private:
    [[nodiscard]] HWY_INLINE SquareState<T> get(std::size_t i) const {
        return {{re_[i], im_[i]}, {derivative_re_[i], derivative_im_[i]}, exponents_[i]};
    }

    HWY_INLINE void set(std::size_t i, const SquareState<T>& state) {
        re_[i] = state.z.re;
        im_[i] = state.z.im;
        derivative_re_[i] = state.derivative.re;
        derivative_im_[i] = state.derivative.im;
        exponents_[i] = state.exponent;
    }

    alignas(64) Lanes<T> first_re_{};
    Lanes<T> first_im_{};
    Lanes<T> re_{};
    Lanes<T> im_{};
    Lanes<T> derivative_re_{};
    Lanes<T> derivative_im_{};
    Lanes<int> exponents_{};
};

// The strip for a typed formula, whose state lies in the interpreter's registers.
template <typename T>
class FormulaStrip {
public:
    static constexpr std::size_t size = Machine<T>::strip;
    static constexpr bool rescales_in_window = true;
    template <typename Value>
    using Lanes = std::array<Value, size>;

    FormulaStrip(const DirectTracer<T>& for_tracer, const Program* program)
        : tracer(for_tracer),
          starter_(program->derivative().in<T>().start_tape, tracer.frame.c, tracer.k),
          machine_(program->derivative().in<T>().step_tape, tracer.frame.c, tracer.k),
          traits_(program->traits()) {
        const FormulaState<T> first = tracer.state_at({}, traits_.two_directions);
        for (const auto& [place, derivative] :
             {std::pair{rightwards, first.rightwards.z}, {upwards, first.upwards.z}}) {
            starter_.fill(place, derivative.re);
            starter_.fill(place + 1, derivative.im);
        }
        moving_ = {z_re, rightwards};
        if (traits_.two_directions) moving_.push_back(upwards);
    }

    template <typename PointOf>
    HWY_INLINE void begin(PointOf point_of, const Lanes<std::int32_t>& pixels, bool inside) {
        T* const re = starter_[z_re];
        T* const im = starter_[z_im];
        each_of<size>([&](std::size_t i) {
            const Complex<T> point = point_of(i);
            re[i] = point.re;
            im[i] = point.im;
        });
        for (std::size_t i = 0; i < size && tracer.frame.out.fates != nullptr; ++i) {
            const Fate fate = tracer.fate_at(static_cast<std::uint32_t>(pixels[i]));
            attractors_[i] = fate.attractor;
            starter_[prev_re][i] = static_cast<T>(fate.start);
        }
        starter_.run(size);
        for (std::size_t which = 0; which < moving_.size(); ++which) {
            for (const std::size_t part : {0, 1}) {
                const std::size_t place = moving_[which] + part;
                std::copy_n(starter_.output(4 * which + part), size, machine_[place]);
                machine_.fill(place + 2, 0);
                if (traits_.c_varies)
                    std::copy_n(starter_.output(4 * which + 2 + part), size, machine_[place + 4]);
                // A tangent that nothing needs could shrink to subnormal numbers, which are slow.
                if (inside && which > 0) machine_.fill(place, 0), machine_.fill(place + 4, 0);
            }
        }
        if (traits_.c_varies) machine_.prepare(size);
        exponents_.fill(tracer.rules.span_exponent);
    }

    HWY_INLINE void leap() {
        rescale(0, Lanes<std::uint32_t>{});
        for (std::uint32_t k = 0; k < steps_between_rescales; ++k) step_inside();
    }

    HWY_NOINLINE HWY_FLATTEN void rescale(std::uint32_t left, const Lanes<std::uint32_t>& ends) {
        Lanes<T> factors;
        const Registers at = registers();
        each_of<size>([&](std::size_t i) {
            const int scale = at.state(i, 0).scale(
                {true, true, true, true, true});  // Tangents that the formula lacks are 0.
            const int by = left <= ends[i] ? scale : 0;
            factors[i] = two_to_the<T>(-by);
            exponents_[i] = wrapping_sum(exponents_[i], by);
        });
        for (std::size_t which = 1; which < moving_.size(); ++which) {
            for (std::size_t part = 0; part < tangent_inputs; ++part) {
                if (part >= 4 ? !traits_.c_varies : part >= 2 && !traits_.needs_prev) continue;
                T* const values = machine_[moving_[which] + part];
                each_of<size>([&](std::size_t i) { values[i] *= factors[i]; });
            }
        }
    }

    // An orbit that has not begun gets back what the step has just moved into prev.
    HWY_NOINLINE void step(std::uint32_t left, const Lanes<std::uint32_t>& ends, bool all_begun) {
        step_inside();
        for (std::size_t which = 0; which < 2 * moving_.size() && !all_begun; ++which) {
            T* const now = machine_[moving_[which / 2] + which % 2];
            T* const before = machine_[moving_[which / 2] + which % 2 + 2];
            each_of<size>([&](std::size_t i) {
                const T next = now[i];
                const T kept = before[i];
                now[i] = left <= ends[i] ? next : kept;
                before[i] = left <= ends[i] ? kept : 0;
            });
        }
    }

    void step_inside() {
        machine_.run(size);
        for (std::size_t which = 0; which < moving_.size(); ++which)
            machine_.move_on(2 * which, moving_[which]);
    }

    void before_last_step() {
        if (!tracer.uses_prev) return;
        find_estimates(before_);
        for (std::size_t i = 0; i < size && tracer.frame.out.exact_distances != nullptr; ++i)
            exact_distances_[i] =
                tracer.distance_before_overflow(end_at(i), attractors_[i] != Fate::none);
    }

    HWY_INLINE void last_estimates(DistanceEstimates<size>& last,
                                   const Lanes<std::uint32_t>& /*ends*/,
                                   const Lanes<float>& fractions) {
        each_on_a_cycle([&](std::size_t i, Complex<T> point) {
            for (const std::size_t place : moving_)
                machine_[place + 2][i] = machine_[place + 3][i] = 0;
            machine_[prev_re][i] = point.re;
            machine_[prev_im][i] = point.im;
        });
        find_estimates(last);
        each_on_a_cycle([&](std::size_t i, Complex<T> /*point*/) {
            before_.set(i, last.at(i));
            exact_distances_[i] = exact_distance_of(end_at(i));
        });
        if (!tracer.uses_prev) return;
        const std::uint32_t has_degree = tracer.has_degree ? 1 : 0;
        each_of<size>([&](std::size_t i) {
            last.set(i, tracer.blended(before_.at(i), last.at(i), attractors_[i] >= has_degree,
                                       fractions[i]));
        });
    }

    [[nodiscard]] HWY_INLINE Complex<T> z(std::size_t i) const {
        return {machine_[z_re][i], machine_[z_im][i]};
    }
    [[nodiscard]] HWY_INLINE Complex<T> c(std::size_t i) const {
        return {machine_[c_re][i], machine_[c_im][i]};
    }

    // The rightward tangent of z.
    [[nodiscard]] T* tangents(std::size_t part) const { return machine_[rightwards + part]; }

    [[nodiscard]] double exact_distance(std::size_t i, std::uint32_t /*end*/) const {
        const WithDerivative<T> end = end_at(i);
        return !tracer.uses_prev || tracer.is_usable(estimate_distance(end))
                   ? exact_distance_of(end)
                   : exact_distances_[i];
    }

    const DirectTracer<T> tracer;

private:
    static constexpr std::size_t rightwards = first_tangent;
    static constexpr std::size_t upwards = first_tangent + tangent_inputs;

    // The current addresses of the interpreter's input registers, which every step swaps.
    struct Registers {
        std::array<const T*, input_count> places;

        [[nodiscard]] HWY_INLINE Complex<T> pair(std::size_t place, std::size_t i) const {
            return {places[place][i], places[place + 1][i]};
        }

        [[nodiscard]] HWY_INLINE Tangent<T> tangent(std::size_t place, std::size_t i) const {
            return {pair(place, i), pair(place + 2, i), pair(place + 4, i)};
        }

        [[nodiscard]] HWY_INLINE FormulaState<T> state(std::size_t i, int exponent) const {
            return {pair(z_re, i),          pair(prev_re, i),    pair(c_re, i),
                    tangent(rightwards, i), tangent(upwards, i), exponent};
        }
    };

    [[nodiscard]] HWY_INLINE Registers registers() const {
        Registers at{};
        for (std::size_t place = 0; place < input_count; ++place)
            at.places[place] = machine_[place];
        return at;
    }

    // See DirectTracer::cycle_of().
    template <typename Work>
    void each_on_a_cycle(Work work) const {
        for (std::size_t i = 0; i < size && tracer.attractors.cycles > 0; ++i) {
            if (const Attractor<T>* cycle = tracer.cycle_of(attractors_[i])) work(i, cycle->point);
        }
    }

    [[nodiscard]] WithDerivative<T> end_at(std::size_t i) const {
        return tracer.end_of(registers().state(i, exponents_[i]), attractors_[i] != Fate::none,
                             traits_.two_directions);
    }

    HWY_NOINLINE HWY_FLATTEN void find_estimates(DistanceEstimates<size>& estimates) const {
        const Registers at = registers();
        const auto loop = [&](bool two_directions) {
            each_of<size>([&](std::size_t i) {
                estimates.set(i, estimate_distance(tracer.end_of(at.state(i, exponents_[i]),
                                                                 attractors_[i] != Fate::none,
                                                                 two_directions)));
            });
        };
        traits_.two_directions ? loop(true) : loop(false);
    }

    Machine<T> starter_;
    Machine<T> machine_;
    const FormulaTraits traits_;
    std::vector<std::size_t> moving_;  // The first registers of z and of its tangents.
    Lanes<int> exponents_{};
    Lanes<std::uint32_t> attractors_{};  // As in a Fate.

    DistanceEstimates<size> before_{};  // From the point before the last step.
    Lanes<double> exact_distances_{};
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
