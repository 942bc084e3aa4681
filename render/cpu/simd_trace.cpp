// Highway compiles this file once for each instruction set, and picks one at run time.
#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "render/base/per_thread.h"
#include "render/cpu/simd.h"
#include "render/cpu/simd_targets.h"
#include "render/formula/program.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd_trace.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/simd_trace-inl.h"

#if HWY_ONCE
namespace juliascope {

HWY_EXPORT(trace_float_squares);
HWY_EXPORT(trace_double_squares);
HWY_EXPORT(trace_float_formula);
HWY_EXPORT(trace_double_formula);

bool trace_chunk(const SquareTracer<float>& tracer, const Program* program,
                 const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(trace_float_squares)(tracer, program, progress);
}

bool trace_chunk(const SquareTracer<double>& tracer, const Program* program,
                 const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(trace_double_squares)(tracer, program, progress);
}

bool trace_chunk(const FormulaTracer<float>& tracer, const Program* program,
                 const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(trace_float_formula)(tracer, program, progress);
}

bool trace_chunk(const FormulaTracer<double>& tracer, const Program* program,
                 const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(trace_double_formula)(tracer, program, progress);
}

}  // namespace juliascope
#endif
