// The plain loops on one thread, with no shortcuts: the standard that all else is checked against.
#pragma once

#include "render/compute/device.h"

namespace juliascope {

class ReferenceDevice final : public Device {
public:
    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override;
    Timing advance(const Surface& out, Progress& progress, double ms) override;
    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override;
    [[nodiscard]] std::size_t samples_at_a_time(
        const ComputeSettings& /*settings*/) const override {
        return std::size_t{1} << 18;
    }
};

}  // namespace juliascope
