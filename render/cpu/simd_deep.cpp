// Highway compiles this file once for each instruction set, and picks one at run time.
#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "render/base/per_thread.h"
#include "render/cpu/deep_pixels.h"
#include "render/cpu/simd.h"
#include "render/cpu/simd_targets.h"
#include "render/deep/tracers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd_deep.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/simd_deep-inl.h"

#if HWY_ONCE
namespace juliascope {

HWY_EXPORT(compute_deep_in_vectors);

bool compute_and_trace_deep_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(compute_deep_in_vectors)(job, area, out, progress);
}

}  // namespace juliascope
#endif
