// Highway compiles this file once for each instruction set, and picks one at run time.
#include "render/cpu/simd.h"

#include <stdexcept>

#include "render/cpu/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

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

HWY_EXPORT(paint_pixel_row);

void paint_row(const PaintParams& params, const shading::StackParams& stack, int row, int first,
               int end) {
    HWY_DYNAMIC_DISPATCH(paint_pixel_row)(params, stack, row, first, end);
}

std::vector<std::string> instruction_sets() {
    std::vector<std::string> names;
    for (const std::int64_t target : usable_targets()) {
        names.push_back(target_name(target));
    }
    return names;
}

bool built_for_another_cpu() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && target_name(usable_targets().front()) == "scalar";
#else
    return false;
#endif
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
