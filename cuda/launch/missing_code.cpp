#include "cuda/launch/missing_code.h"

#include <fmt/format.h>

namespace juliascope {

// CUDA 12 starts at sm_50, and CUDA 13 at sm_75.
std::string advice_for_missing_code(int architecture, int toolkit) {
    if (architecture < 50)
        return fmt::format("this GPU is sm_{}, which is too old for CUDA 12 or 13.", architecture);
    if (architecture < 75 && toolkit > 12) {
        return fmt::format(
            "this GPU is sm_{}, which CUDA {} no longer supports. Delete the build folder, and "
            "scripts/run fetches CUDA 12.",
            architecture, toolkit);
    }
    return fmt::format(
        "this build has no code for this GPU, which is sm_{}. Delete the build folder and build "
        "again on this machine.",
        architecture);
}

}  // namespace juliascope
