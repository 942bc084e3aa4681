// Students' kernels for tests.
#pragma once

#include "app/lab/nvrtc.h"
#include "tests/support/files.h"

namespace juliascope::test {

// Such a build has an unoptimised simulator, which is fit only for small kernels.
constexpr bool is_sanitized = JULIASCOPE_SANITIZED;

inline bool has_nvrtc() {
    try {
        return Nvrtc(0, 0).architecture() > 0;
    } catch (const std::runtime_error&) {
        return false;
    }
}

// A right Julia kernel, with the first `old` in it replaced.
inline std::string julia_kernel(const std::string& old = "", const std::string& replacement = "") {
    std::string text = read_text(source_file("assets/lab/plain.cu"));
    return text.replace(text.find(old), old.size(), replacement);
}

// In place of "counts[pixel]". It is misaligned, which ends a process's use of CUDA just as an
// address that is not mapped does, but spares the machine the driver's recovery from a page fault.
constexpr const char* wild_store = "*(unsigned*)((char*)counts + view.width % 2 + 1)";

// For the program juliascope_failing_gpu; see tests/failing_gpu/cued_kernels.cpp.
inline std::string cued_kernel(const std::string& cue) {
    return julia_kernel() + "__global__ void cue_" + cue + "() {}\n";
}

}  // namespace juliascope::test
