// How a group of vectors takes steps of the direct method. simd_direct.cpp feeds the group.
//
// There are two kinds of group, with the same members: one for z² + c, which is a fast path, and
// one that interprets a typed formula. Each holds its orbits as an array for each of their numbers.
#include <optional>
#include <vector>

#include "render/core/short_step.h"
#include "render/cpu/simd_machine-inl.h"
#include "render/formula/program.h"
#include "render/orbit/loop.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// What tested_steps() finds out about each orbit. The first is the steps that it took, or
// `still_going` if it has not ended. The rest are those of a DirectEnd, except that `last_norm` is
// negative for an orbit that has converged.
enum Fact : std::uint8_t { taken, last_norm, norm_before, last_gap, gap_before, last_re, last_im };
// A float holds this exactly, and as an unsigned count it is above any iteration limit.
constexpr std::int32_t still_going = -(1 << 16);
static_assert(static_cast<std::uint32_t>(still_going) > max_iteration_limit);

// An orbit's numbers are indexed as the interpreter's inputs (z, prev, c). Its gap, for the test of
// convergence, comes next. Then come the four parts of its mark, which is the earlier z and prev
// that Brent's cycle detection compares with; see DirectLoop::is_caught().
constexpr int gap_number = k_re;
constexpr int mark_number = gap_number + 1;

template <typename T>
class SquareGroup {
public:
    using Reals = Simd<T>;
    static constexpr std::size_t lanes = Reals::lanes;
    // A step has a latency of about eight cycles, in which a core could start sixteen operations.
    // So four vectors step together. Steps with no test need fewer registers, and six vectors then
    // fill the sixteen of AVX2.
    static constexpr std::size_t tested_size = 4 * lanes;
    static constexpr std::size_t leap_size = 6 * lanes;
    static constexpr std::size_t fact_count = 2;
    static constexpr bool steps_all = true;  // Even if the group is not full.
    static constexpr std::array<int, 2> numbers{z_re, z_im};
    static constexpr int pixel_column = 2;  // In a list of orbits, after all of their numbers.
    using FactValue = float;
    static constexpr std::uint32_t first_leap_count = 0;

    SquareGroup(const SquareLoop<T>& loop, const Program* /*program*/) : frame(loop.frame) {}

    static std::uint32_t opening_steps() { return 8; }

    // Longer rounds save packing, and cost more to replay. Their lengths are prime, so that the
    // trapping disc is looked for at every point of a cycle in turn.
    static std::uint32_t round_steps(std::uint32_t count) {
        return count < 64 ? 13 : count < 256 ? 31 : count < 1024 ? 61 : 127;
    }

    T* values(int number) { return z_[number].data(); }
    T* first_points(int number) { return values(number); }
    void start(std::size_t /*size*/) {}
    void resume(std::size_t /*size*/) {}

    // The lanes of the vector at `at` that are `going`, and are not sure to go on for ever.
    HWY_INLINE SimdMask<T> not_caught(std::size_t at, SimdMask<T> going, bool /*moves_marks*/) {
        if (!frame.trap.exists()) return going;
        return going &&
               !frame.trap.holds(Complex<Reals>{Reals::load(&z_[0][at]), Reals::load(&z_[1][at])});
    }

    // Short steps pay only with AVX-512. With narrower vectors, the addition that they save goes to
    // a unit that would be idle.
    HWY_INLINE void leap(std::size_t /*size*/, std::uint32_t steps) {
        auto orbits = load<leap_size>();
        const Complex<Reals> c = broadcast<Reals>(frame.c);
        if (sizeof(Reals) == 64 && frame.can_shorten) {
            for (const Reals half_c_im = frame.half_c_im; steps >= 2; steps -= 2) {
                for (Complex<Reals>& z : orbits) z = two_short_steps(z, c, half_c_im);
            }
        }
        for (; steps > 0; --steps) {
            for (Complex<Reals>& z : orbits) z = step(z, c);
        }
        store(orbits);
    }

    // Steps with an escape test that no step depends on: an orbit runs on after its first point
    // outside, but its facts stop changing.
    HWY_INLINE void tested_steps(std::size_t /*size*/, std::uint32_t steps) {
        auto orbits = load<tested_size>();
        const Complex<Reals> c = broadcast<Reals>(frame.c);
        const Reals radius_squared = frame.radius_squared;
        std::array<Reals, orbits.size()> counts{};
        std::array<Reals, orbits.size()> norms;
        for (std::size_t k = 0; k < orbits.size(); ++k) norms[k] = norm(orbits[k]);
        for (bool any_going = true; any_going && steps > 0; --steps) {
            SimdMask<T> going_anywhere = false;
            for (std::size_t k = 0; k < orbits.size(); ++k) {
                const SimdMask<T> going = norms[k] < radius_squared;
                orbits[k] = step(orbits[k], c);
                assign_if(going, norms[k], norm(orbits[k]));
                counts[k].count(going);
                going_anywhere = k == 0 ? going : going_anywhere || going;
            }
            any_going = any(going_anywhere);
        }
        store(orbits);
        for (std::size_t k = 0; k < orbits.size(); ++k) {
            select(norms[k] < radius_squared, still_going, counts[k])
                .store(&facts[taken][k * lanes]);
            norms[k].store(&facts[last_norm][k * lanes]);
        }
    }

    // As DirectLoop::each_channel, with the values that Frame::store gives.
    template <typename Put>
    HWY_INLINE void each_channel(Put put) const {
        put(frame.out.counts,
            [budget = frame.budget, limit = frame.max_iter](const DirectEnd<T>& end) {
                return end.count < budget ? end.count : limit;
            });
        put(frame.out.fractions, [&](const DirectEnd<T>& end) {
            const std::uint16_t escaped = end.count < frame.budget ? 0xffff : 0;
            return static_cast<std::uint16_t>(escape_fraction(end.size, frame.fraction_scale) &
                                              escaped);
        });
    }

    const Frame<T> frame;
    alignas(64) std::array<std::array<T, tested_size>, fact_count> facts{};

private:
    template <std::size_t Size>
    [[nodiscard]] HWY_INLINE std::array<Complex<Reals>, Size / lanes> load() const {
        std::array<Complex<Reals>, Size / lanes> orbits;
        for (std::size_t k = 0; k < orbits.size(); ++k)
            orbits[k] = {Reals::load(&z_[0][k * lanes]), Reals::load(&z_[1][k * lanes])};
        return orbits;
    }

    template <std::size_t Rows>
    HWY_INLINE void store(const std::array<Complex<Reals>, Rows>& orbits) {
        for (std::size_t k = 0; k < Rows; ++k) {
            orbits[k].re.store(&z_[0][k * lanes]);
            orbits[k].im.store(&z_[1][k * lanes]);
        }
    }

    alignas(64) std::array<std::array<T, leap_size>, 2> z_{};
};

// `Converges` says whether orbits can end by converging.
template <typename T, bool Converges>
class FormulaGroup {
public:
    using Reals = Simd<T>;
    static constexpr std::size_t lanes = Reals::lanes;
    static constexpr std::size_t tested_size = Machine<T>::strip;
    static constexpr std::size_t leap_size = tested_size;
    static constexpr std::size_t fact_count = Converges ? 7 : 3;
    static constexpr bool steps_all = false;
    static constexpr int pixel_column = mark_number + 4;
    // The last z tells the attractors apart, and they may lie too close together for a float.
    using FactValue = std::conditional_t<Converges, T, float>;
    // A leap pays only if few of the orbits then have to replay it.
    static constexpr std::uint32_t first_leap_count = 64;

    FormulaGroup(const DirectLoop<T>& for_loop, const Program* program)
        : frame(for_loop.frame),
          loop(for_loop),
          program_(*program),
          cost_(static_cast<std::uint32_t>(program_.in<T>().step.cost()) + 1),
          starter_(program_.in<T>().start_tape, frame.c, loop.k),
          machine_(program_.in<T>().step_tape, frame.c, loop.k) {
        if (program_.has_own_size) sizer_.emplace(program_.in<T>().size_tape, frame.c, loop.k);
        if (needs_prev_) numbers.insert(numbers.end(), {prev_re, prev_im});
        if (program_.c_varies) numbers.insert(numbers.end(), {c_re, c_im});
        if (Converges) numbers.push_back(gap_number);
    }

    // Marks are carried along only once orbits are old enough to repeat, which most never are.
    static constexpr std::uint32_t first_marked_count = 32;
    void carry_marks(bool wanted) {
        std::erase_if(numbers, [](int number) { return number >= mark_number; });
        marked_parts_ = !wanted || !loop.has_shortcuts ? 0 : needs_prev_ ? 4 : 2;
        for (int part = 0; part < marked_parts_; ++part) numbers.push_back(mark_number + part);
    }

    [[nodiscard]] std::uint32_t opening_steps() const { return std::clamp(64 / cost_, 2U, 6U); }
    [[nodiscard]] std::uint32_t round_steps(std::uint32_t count) const {
        const std::uint32_t steps = std::max(opening_steps(), std::min(count / 3, 1024 / cost_));
        // Trapping discs are looked for once a round. With a prime length, that test comes at every
        // point of a cycle in turn. With no discs, a length that many periods divide sees a repeat
        // soonest.
        return loop.has_shortcuts && steps >= 60 ? (loop.trap_count > 0 ? 61 : 60) : steps;
    }

    T* values(int number) {
        if constexpr (Converges) {
            if (number == gap_number) return facts[last_gap].data();
        }
        return number >= mark_number ? marks_[number - mark_number].data() : machine_[number];
    }

    // The array for the points of the view, which start() turns into the first z and c.
    T* first_points(int number) { return has_start_ ? starter_[number] : machine_[number]; }

    void start(std::size_t size) {
        if (has_start_) {
            if (loop.start_count > 1) starter_.fill(prev_re, static_cast<T>(start_number));
            starter_.run(size);
            for (std::size_t output = 0; const Input number : {z_re, z_im, c_re, c_im})
                std::copy_n(starter_.output(output++), size, machine_[number]);
        }
        if (needs_prev_) machine_.fill(prev_re, loop.first_prev), machine_.fill(prev_im, 0);
        if constexpr (Converges) facts[last_gap].fill(HUGE_VALF);
        resume(size);
    }

    // Call this after loading other orbits into values(). It redoes the work that depends on c.
    void resume(std::size_t size) {
        if (!program_.c_varies) return;
        machine_.prepare(size);
        if (!sizer_) return;
        for (const Input part : {c_re, c_im}) std::copy_n(machine_[part], size, (*sizer_)[part]);
        sizer_->prepare(size);
    }

    // The lanes of the vector at `at` that are `going`, and for which DirectLoop::is_caught() is
    // false. With `moves_marks`, each lane's mark moves to its present z.
    HWY_INLINE SimdMask<T> not_caught(std::size_t at, SimdMask<T> going, bool moves_marks) {
        if (marked_parts_ == 0 && loop.trap_count == 0) return going;
        SimdMask<T> repeats = marked_parts_ > 0;
        for (int part = 0; part < marked_parts_; ++part) {
            const Reals now = Reals::load(machine_[part] + at);
            repeats = repeats && now == Reals::load(&marks_[part][at]);
            if (moves_marks) now.store(&marks_[part][at]);
        }
        return going && !repeats && !loop.is_trapped(z(at));
    }

    void leap(std::size_t size, std::uint32_t steps) {
        for (; steps > 0; --steps) machine_.step(size);
    }

    // The interpreter runs on with an orbit that has ended, but its facts stop changing.
    HWY_NOINLINE HWY_FLATTEN void tested_steps(std::size_t size, std::uint32_t steps) {
        const T radius_squared = frame.radius_squared;
        const auto goes_on = [&](std::size_t at) JULIASCOPE_SIMD_LAMBDA {
            if constexpr (Converges) return loop.goes_on(fact(last_norm, at), fact(last_gap, at));
            return fact(last_norm, at) < radius_squared;
        };
        const T* own_sizes = sizes(size);
        for (std::size_t at = 0; at < size; at += lanes) {
            Reals(0).store(&facts[taken][at]);
            Reals(0).store(&facts[norm_before][at]);
            (own_sizes != nullptr ? Reals::load(own_sizes + at) : norm(z(at)))
                .store(&facts[last_norm][at]);
        }
        SimdMask<T> going_anywhere = true;
        for (std::uint32_t i = 1; i <= steps && any(going_anywhere); ++i) {
            machine_.step(size);
            own_sizes = sizes(size);
            const T* const re = machine_[z_re];
            const T* const im = machine_[z_im];
            going_anywhere = false;
            for (std::size_t at = 0; at < size; at += lanes) {
                const SimdMask<T> going = goes_on(at);
                const auto update = [&](Fact which, Reals value) JULIASCOPE_SIMD_LAMBDA {
                    select(going, value, fact(which, at)).store(&facts[which][at]);
                };
                const Complex<Reals> next{Reals::load(re + at), Reals::load(im + at)};
                update(taken, i);
                update(norm_before, fact(last_norm, at));
                update(last_norm, own_sizes != nullptr ? Reals::load(own_sizes + at) : norm(next));
                if constexpr (Converges) {
                    update(gap_before, fact(last_gap, at));
                    update(last_gap, Reals::load(machine_.output(2) + at));
                    update(last_re, next.re);
                    update(last_im, next.im);
                }
                going_anywhere = going_anywhere || going;
            }
        }
        for (std::size_t at = 0; at < size; at += lanes) {
            select(goes_on(at), still_going, fact(taken, at)).store(&facts[taken][at]);
            const Reals z_norm = fact(last_norm, at);
            if (Converges) select(z_norm < radius_squared, -1, z_norm).store(&facts[last_norm][at]);
        }
    }

    template <typename Put>
    HWY_INLINE void each_channel(Put put) const {
        const DirectLoop<T> copy = loop;  // The compiler knows that no store changes a copy.
        copy.each_channel(put);
    }

    const Frame<T> frame;
    const DirectLoop<T>& loop;
    std::uint32_t start_number = 0;
    std::vector<int> numbers{z_re, z_im};  // The inputs that differ from orbit to orbit.
    alignas(64) std::array<std::array<T, tested_size>, fact_count> facts{};

private:
    [[nodiscard]] HWY_INLINE Reals fact(Fact which, std::size_t at) const {
        return Reals::load(&facts[which][at]);
    }

    [[nodiscard]] HWY_INLINE Complex<Reals> z(std::size_t at) const {
        return {Reals::load(machine_[z_re] + at), Reals::load(machine_[z_im] + at)};
    }

    // The size of each z, or null if that is just |z|².
    HWY_INLINE const T* sizes(std::size_t size) {
        if (!sizer_) return nullptr;
        for (const Input part : {z_re, z_im}) std::copy_n(machine_[part], size, (*sizer_)[part]);
        sizer_->run(size);
        return sizer_->output(0);
    }

    const Program& program_;
    const bool has_start_ = program_.has_start();
    const bool needs_prev_ = program_.traits().needs_prev;
    std::uint32_t cost_;
    Machine<T> starter_;
    Machine<T> machine_;
    std::optional<Machine<T>> sizer_;
    int marked_parts_ = 0;
    alignas(64) std::array<std::array<T, tested_size>, 4> marks_{};
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
