// Computes a reference orbit in big numbers, with no more digits and steps than its view needs.
#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "render/compute/job.h"
#include "render/deep/fixed_orbit.h"
#include "render/deep/reference_orbit.h"
#include "render/deep/settling.h"

namespace juliascope {

// All that an orbit depends on.
struct OrbitRequest {
    // The orbit of a view's centre. In the parameter plane that centre is c, and z starts at 0.
    static OrbitRequest of_center(const Scene& scene);
    // The orbit of 0 in the dynamic plane, for the pixels that leave the orbit `center`.
    static OrbitRequest of_zero(const Scene& scene, const ReferenceOrbit& center);

    // Whether `orbit`, which was made for `other`, is just what this would give.
    [[nodiscard]] bool is_met_by(const ReferenceOrbit& orbit, OrbitRequest other) const;
    bool operator==(const OrbitRequest&) const = default;

    Scene scene;  // With only its formula, c, limit and escape radius, and the first point.
    bool is_of_zero = false;
    double log_radius = 0;        // log₂ of the view's size.
    double log_least_radius = 0;  // The digits are enough for a view as small as this.
};

// Any thread may read it.
struct OrbitProgress {
    std::atomic<std::uint32_t> steps{0};  // 0 while no orbit is being computed.
    std::atomic<double> share{0};         // An estimate.
    std::atomic<double> elapsed_ms{0};
};

class OrbitBuilder {
public:
    // At `most_steps` the orbit takes any end that loses no more than most_lost_bits.
    OrbitBuilder(const OrbitRequest& request, std::uint32_t most_steps);

    // Goes on until the orbit ends, or has `steps` steps. Returns whether it ended. Throws
    // Cancelled.
    bool run(std::uint32_t steps, OrbitProgress& progress, const std::atomic<bool>* cancel);

    // Whether the view has hardly grown since run() was last called.
    [[nodiscard]] bool has_stalled() const { return most_gain_ < most_gain_before_ + 4; }

    // For an orbit that has ended. It empties the builder.
    std::shared_ptr<const ReferenceOrbit> finish(const std::atomic<bool>* cancel);
    // The orbit so far, up to a late point near 0. At `most_steps` this empties the builder.
    [[nodiscard]] std::shared_ptr<const ReferenceOrbit> cut(const std::atomic<bool>* cancel);

private:
    template <typename Orbit>
    std::optional<OrbitEnding> add_point_and_step(Orbit& orbit);
    bool may_end_near_zero(Wide point);
    [[nodiscard]] long bits() const;
    [[nodiscard]] double share_done() const;
    [[nodiscard]] std::uint32_t nearest_to_zero(std::uint32_t from, std::uint32_t to) const;
    [[nodiscard]] std::shared_ptr<const ReferenceOrbit> finished(
        RoundedOrbit points, ReferenceOrbit::Summary summary,
        const std::atomic<bool>* cancel) const;

    const OrbitRequest request_;
    const std::uint32_t most_steps_;
    const bool c_varies_;
    RoundedOrbit points_;
    ReferenceOrbit::Summary summary_;
    // The index and the exact R² - |Z|² of each point that grazes the escape circle.
    std::vector<std::pair<std::uint32_t, Wide>> grazes_;

    // The view's radius is 2^log_radius_ × |gain_|, as long as its steps are linear. That of the
    // innermost pixel is 2^log_innermost_ × |gain_|.
    Wide gain_ = widened({1, 0});
    double log_radius_;
    double log_innermost_;
    int most_gain_ = 0;  // The highest exponent so far.
    int most_gain_before_ = 0;
    bool was_stalled_ = false;
    std::uint32_t limit_;

    struct End {
        std::uint32_t at = 0;
        double lost_bits = HUGE_VAL;
    };
    End best_end_;
    std::optional<double> work_at_good_end_;  // Set once `best_end_` is good enough.
    TrappingDisc<double> trap_;
    SettlingWatch settling_;
    std::variant<FixedOrbit, BigOrbit> orbit_;
};

}  // namespace juliascope
