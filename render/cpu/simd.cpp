// Highway compiles this file once for each instruction set, and picks one at run time.
#include "render/cpu/simd.h"

#include <stdexcept>

// SSE has no fused multiply-add, and the vectors of SVE and RISC-V cannot be members of a struct.
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "render/cpu/simd_chunk-inl.h"
#include "render/cpu/simd_paint-inl.h"

#if HWY_ONCE
namespace juliascope {
namespace {

std::string target_name(std::int64_t target) {
    const std::string name = hwy::TargetName(target);
    if (name.starts_with("AVX3")) return "AVX-512" + name.substr(4);
    return name == "Scalar" || name == "SCALAR" || name == "EMU128" ? "scalar" : name;
}

void restrict_targets(std::int64_t targets) {
    hwy::SetSupportedTargetsForTest(targets);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

}  // namespace

HWY_EXPORT(compute_float_chunk);
HWY_EXPORT(compute_double_chunk);
HWY_EXPORT(paint_pixel_row);

bool compute_chunk(const Frame<float>& chunk, const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(compute_float_chunk)(chunk, progress);
}

bool compute_chunk(const Frame<double>& chunk, const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(compute_double_chunk)(chunk, progress);
}

void paint_row(const PaintFrame& frame, int row, int first, int end) {
    HWY_DYNAMIC_DISPATCH(paint_pixel_row)(frame, row, first, end);
}

std::vector<std::string> instruction_sets() {
    std::vector<std::string> names;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        names.push_back(target_name(target));
    }
    return names;
}

InstructionSetOverride::InstructionSetOverride(const std::string& name) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        if (target_name(target) == name) {
            restrict_targets(target);
            return;
        }
    }
    throw std::invalid_argument("this CPU cannot run " + name);
}

InstructionSetOverride::~InstructionSetOverride() {
    restrict_targets(0);
}

}  // namespace juliascope
#endif
