// Makes DeepPlans, and keeps their reference orbits for the next picture.
#pragma once

#include "render/deep/deep_plan.h"
#include "render/deep/orbit_builder.h"
#include "render/offsets/offset_planner.h"

namespace juliascope {

// An orbit takes about 40 bytes a step, so this is the memory budget: about 2 GiB.
constexpr std::uint32_t max_orbit_steps = 50'000'000;

// Which of the last picture's reference orbits may be used again.
enum class Reuse {
    same,    // Only orbits that would come out the same, so a picture depends only on its scene.
    nearby,  // Also those of a view close by, if they took long. The counts are as accurate, but
             // one that rounding decides may differ.
};

class DeepPlanner {
public:
    explicit DeepPlanner(Reuse reuse = Reuse::same, std::uint32_t most_steps = max_orbit_steps)
        : reuse_(reuse), most_steps_(most_steps) {}

    // Throws Cancelled, or TooDeep if the view needs an orbit of more than `most_steps`.
    std::shared_ptr<const DeepPlan> plan(const Scene& scene, Size image,
                                         const std::atomic<bool>* cancel);

    // How far the orbit that is being computed has got, in words for the user. Empty if there is
    // none. Any thread may ask.
    [[nodiscard]] std::string activity() const;

private:
    struct Kept {
        OrbitRequest request;
        std::shared_ptr<const ReferenceOrbit> orbit;
    };

    std::shared_ptr<const ReferenceOrbit> orbit_for(const OrbitRequest& request, Kept& kept,
                                                    const std::atomic<bool>* cancel);
    std::shared_ptr<const ReferenceOrbit> build(const OrbitRequest& request,
                                                const std::atomic<bool>* cancel);
    bool may_cut(const OrbitRequest& request, const std::shared_ptr<const ReferenceOrbit>& cut,
                 const std::atomic<bool>* cancel);
    [[nodiscard]] bool has_orbits_near(const Scene& scene) const;

    Reuse reuse_;
    std::uint32_t most_steps_;
    OffsetPlanner typed_;
    OrbitProgress progress_;
    Kept center_;
    Kept zero_;
    std::shared_ptr<const DeepPlan> last_;
    View last_view_;
};

}  // namespace juliascope
