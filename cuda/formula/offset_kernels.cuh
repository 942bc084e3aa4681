// The part of kernels.cu for a typed formula's deep pictures; offset_ptx.cpp fills its gaps. These
// graphs have too many values for the operands of one gap. So each input is first put into a named
// register, and each output is fetched from one.
#pragma once

#include <utility>

#include "cuda/kernels/run_orbits.cuh"
#include "render/orbit/loop.h"
#include "render/orbit/offset_tracer.h"

namespace juliascope {

// The `steps` of an OffsetOrbit. Traits is a class that has traits().
// NOLINTBEGIN(bugprone-macro-parentheses,misc-unused-parameters): the linter cannot read asm.
template <typename Orbit, typename Traits>
class OffsetGaps : public Traits {
public:
    __device__ explicit OffsetGaps(const OffsetTable& table) : table_(table) {
        asm volatile("// formula registers");
    }

#define JULIASCOPE_OFFSET_GAP(name, T)                                              \
    __device__ void name(const T* in, T* out, std::uint32_t row) const {            \
        const std::size_t first = std::size_t{row} * table_.columns;                \
        put_all(in, std::make_integer_sequence<int, Orbit::inputs>());              \
        asm volatile("// formula " #name " %0 %1 %2 %3" ::"l"(table_.rows + first), \
                     "l"(table_.headings), "l"(table_.row_exponents + first),       \
                     "l"(table_.heading_exponents));                                \
        get_all(out, std::make_integer_sequence<int, Orbit::outputs>());            \
    }
    JULIASCOPE_OFFSET_GAP(start, WideReal)
    JULIASCOPE_OFFSET_GAP(step, double)
    JULIASCOPE_OFFSET_GAP(wide_step, WideReal)
#undef JULIASCOPE_OFFSET_GAP

private:
    template <typename T, int... index>
    __device__ static void put_all(const T* in, std::integer_sequence<int, index...> /*all*/) {
        (put<index>(in[index]), ...);
    }
    template <typename T, int... index>
    __device__ static void get_all(T* out, std::integer_sequence<int, index...> /*all*/) {
        (get<index>(out[index]), ...);
    }

    template <int index>
    __device__ static void put(double value) {
        asm volatile("mov.b64 in_digits%0, %1;" ::"n"(index), "d"(value));
    }
    template <int index>
    __device__ static void put(WideReal value) {
        put<index>(value.digits);
        asm volatile("mov.b32 in_exponent%0, %1;" ::"n"(index), "r"(value.exponent));
    }
    template <int index>
    __device__ static void get(double& value) {
        asm volatile("mov.b64 %0, out_digits%1;" : "=d"(value) : "n"(index));
    }
    template <int index>
    __device__ static void get(WideReal& value) {
        get<index>(value.digits);
        asm volatile("mov.b32 %0, out_exponent%1;" : "=r"(value.exponent) : "n"(index));
    }

    const OffsetTable& table_;
};
// NOLINTEND(bugprone-macro-parentheses,misc-unused-parameters)

// The filled gaps call these, which keeps a long formula's code short. `value` reads a, b and c.
#define JULIASCOPE_WIDE_OPERATION(name, value, ...)                                           \
    extern "C" __attribute__((used, noinline)) __device__ WideReal wide_##name(__VA_ARGS__) { \
        return value;                                                                         \
    }
JULIASCOPE_WIDE_OPERATION(read, WideReal(a.digits, a.exponent), WideReal a)
JULIASCOPE_WIDE_OPERATION(sqrt, sqrt(a), WideReal a)
JULIASCOPE_WIDE_OPERATION(to_exponent, to_exponent(a), WideReal a)
JULIASCOPE_WIDE_OPERATION(from_exponent, from_exponent(a), WideReal a)
JULIASCOPE_WIDE_OPERATION(add, a + b, WideReal a, WideReal b)
JULIASCOPE_WIDE_OPERATION(multiply, a* b, WideReal a, WideReal b)
JULIASCOPE_WIDE_OPERATION(divide, a / b, WideReal a, WideReal b)
JULIASCOPE_WIDE_OPERATION(fma, fma(a, b, c), WideReal a, WideReal b, WideReal c)
JULIASCOPE_WIDE_OPERATION(select, a < b ? c : d, WideReal a, WideReal b, WideReal c, WideReal d)
#undef JULIASCOPE_WIDE_OPERATION

}  // namespace juliascope
