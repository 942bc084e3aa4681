// Highway compiles this file once for each instruction set, and picks one at run time.
#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "render/base/per_thread.h"
#include "render/cpu/simd.h"
#include "render/cpu/simd_targets.h"
#include "render/formula/program.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd_formula.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/simd_formula-inl.h"

#if HWY_ONCE
namespace juliascope {

HWY_EXPORT(compute_float_formula);
HWY_EXPORT(compute_double_formula);

bool compute_chunk(const FormulaFrame<float>& chunk, const Program& program,
                   const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(compute_float_formula)(chunk, program, progress);
}

bool compute_chunk(const FormulaFrame<double>& chunk, const Program& program,
                   const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(compute_double_formula)(chunk, program, progress);
}

}  // namespace juliascope
#endif
