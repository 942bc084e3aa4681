// The plain loop on one thread, with no shortcuts: the standard that all else is checked against.
#pragma once

#include "render/compute/backend.h"

namespace juliascope {

class ReferenceBackend final : public Backend {
public:
    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override;
    Timing render(const Job& job, const ComputeSettings& settings, Pixels out,
                  Progress& progress) override;
};

}  // namespace juliascope
