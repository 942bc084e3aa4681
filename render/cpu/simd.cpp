// Highway compiles this file once for each instruction set, and picks one at run time.
#include "render/cpu/simd.h"

#include <stdexcept>

#include "render/base/per_thread.h"

#ifdef __x86_64__
// SSE has no fused multiply-add, and the later kinds of AVX-512 would only slow the build.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_EMU128 | HWY_SCALAR))
#else
// The vectors of SVE and RISC-V cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#ifdef __aarch64__
// Every such CPU has NEON. Choosing at run time would also demand AES, which a Raspberry Pi lacks.
// Highway 1.0 refrains from that only if it is told that it cannot ask the system.
#define HWY_COMPILE_ONLY_STATIC
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif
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
    if (name.starts_with("NEON")) return "NEON";
    if (name.starts_with("AVX3")) return "AVX-512";
    return name == "Scalar" || name == "SCALAR" || name == "EMU128" ? "scalar" : name;
}

std::vector<std::int64_t> usable_targets() {
#ifdef HWY_COMPILE_ONLY_STATIC
    return {HWY_STATIC_TARGET};
#else
    return hwy::SupportedAndGeneratedTargets();
#endif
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
    for (const std::int64_t target : usable_targets()) {
        names.push_back(target_name(target));
    }
    return names;
}

InstructionSetOverride::InstructionSetOverride(const std::string& name) {
    for (const std::int64_t target : usable_targets()) {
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
