// The fast CPU back end: SIMD chunks, handed out to OpenMP threads.
#pragma once

#include "render/compute/backend.h"

namespace juliascope {

class CpuBackend final : public Backend {
public:
    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override;
    Timing render(const Job& job, const ComputeSettings& settings, Pixels out,
                  Progress& progress) override;
};

}  // namespace juliascope
