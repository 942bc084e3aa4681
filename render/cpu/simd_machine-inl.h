// Interprets a formula's tape. Each register is a strip of many vectors, so deciding what to do
// next takes little time beside doing it.
#include <hwy/highway.h>

#include <forward_list>

#include "render/cpu/simd_number-inl.h"
#include "render/formula/tape.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T>
class Machine {
public:
    static constexpr std::size_t lanes = Simd<T>::lanes;
    // A strip is worked through a whole block at a time.
    static constexpr std::size_t block = std::max<std::size_t>(4 * lanes, 8);
    static constexpr std::size_t strip = 4 * block;

    Machine(const Tape& tape, Complex<T> c, Complex<T> k) : tape_(tape), memory_(tape.registers) {
        for (Strip& values : memory_) registers_.push_back(values.lane.data());
        for (const auto& [place, value] : tape.constants) fill(place, static_cast<T>(value));
        fill(c_re, c.re);
        fill(c_im, c.im);
        fill(k_re, k.re);
        fill(k_im, k.im);
        prepare(strip);
    }

    [[nodiscard]] T* operator[](std::size_t place) const { return registers_[place]; }
    [[nodiscard]] T* output(std::size_t which) const {
        return registers_[Tape::first_output + which];
    }

    // Returns the place of a register that the tape does not use.
    std::size_t add_register() {
        registers_.push_back(spares_.emplace_front().lane.data());
        return registers_.size() - 1;
    }
    // Points a register at the caller's array, which must have as many lanes as run() is given.
    void borrow(std::size_t place, T* lanes_to_read) { registers_[place] = lanes_to_read; }
    void swap(std::size_t a, std::size_t b) { std::swap(registers_[a], registers_[b]); }

    void fill(std::size_t place, T value) { std::fill_n(registers_[place], strip, value); }

    // prepare() must follow a change of c. It and run() work on at least the first `size` lanes.
    void prepare(std::size_t size) { run(tape_.once, size); }
    void run(std::size_t size) { run(tape_.each_step, size); }

    // The output becomes z, and z becomes prev. Only pointers are swapped, and nothing is copied.
    void step(std::size_t size) {
        run(size);
        move_on(0, z_re);
    }

    // Makes the complex output at `first` the input at `now`, whose old value becomes its prev.
    void move_on(std::size_t first, std::size_t now) {
        for (const std::size_t part : {0, 1}) {
            std::swap(registers_[now + 2 + part], registers_[now + part]);
            std::swap(registers_[now + part], registers_[Tape::first_output + first + part]);
        }
    }

private:
    struct alignas(64) Strip {
        std::array<T, strip> lane{};
    };

    // The compiler turns the inner loop into vector instructions.
    template <Op op>
    static HWY_INLINE void each_lane(T* HWY_RESTRICT out, const T* HWY_RESTRICT a,
                                     const T* HWY_RESTRICT b, const T* HWY_RESTRICT c,
                                     const T* HWY_RESTRICT d, std::size_t size) {
        for (std::size_t first = 0; first < size; first += block) {
            JULIASCOPE_INDEPENDENT
            for (std::size_t i = 0; i < block; ++i)
                out[first + i] = apply(op, a[first + i], b[first + i], c[first + i], d[first + i]);
        }
    }

    HWY_NOINLINE void run(const std::vector<Tape::Instruction>& code, std::size_t size) {
        T* const* at = registers_.data();
        const Tape::Instruction* const end = code.data() + code.size();
        for (const Tape::Instruction* next = code.data(); next != end;) {
            const auto& [op, result, in] = *next++;
            switch (op) {
#define JULIASCOPE_CASE(name)                                                              \
    case Op::name:                                                                         \
        each_lane<Op::name>(at[result], at[in[0]], at[in[1]], at[in[2]], at[in[3]], size); \
        break;
                JULIASCOPE_CASE(copy)
                JULIASCOPE_CASE(negate)
                JULIASCOPE_CASE(abs)
                JULIASCOPE_CASE(sqrt)
                JULIASCOPE_CASE(to_exponent)
                JULIASCOPE_CASE(from_exponent)
                JULIASCOPE_CASE(add)
                JULIASCOPE_CASE(subtract)
                JULIASCOPE_CASE(multiply)
                JULIASCOPE_CASE(divide)
                JULIASCOPE_CASE(fma)
                JULIASCOPE_CASE(fnma)
                JULIASCOPE_CASE(select)
#undef JULIASCOPE_CASE
                case Op::repeat:
                    if (std::any_of(at[in[0]], at[in[0]] + size, [](T more) { return more > 0; }))
                        next = code.data() + result;
                    break;
                default: break;  // A tape has no other operations.
            }
        }
    }

    const Tape& tape_;
    std::vector<Strip> memory_;
    std::forward_list<Strip> spares_;
    std::vector<T*> registers_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
