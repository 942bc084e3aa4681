// Makes the references of a typed formula's deep view, and keeps them for the next picture.
#pragma once

#include <atomic>

#include "render/offsets/offset_references.h"

namespace juliascope {

class OffsetPlanner {
public:
    // Throws Cancelled, or TooDeep with the reason why the view cannot be perturbed.
    std::shared_ptr<const OffsetReferences> references_for(const Scene& scene,
                                                           const std::atomic<bool>* cancel);

    // Of the orbits that are being computed, or 0 if none is. Any thread may ask.
    [[nodiscard]] std::uint32_t steps_so_far() const { return steps_so_far_; }

private:
    std::atomic<std::uint32_t> steps_so_far_{0};
    Scene last_scene_;  // With only what the references depend on.
    std::shared_ptr<const OffsetReferences> last_;
};

}  // namespace juliascope
