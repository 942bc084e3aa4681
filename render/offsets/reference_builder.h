// Follows the reference orbits of a typed formula's view in big numbers: that of the centre, one
// for each critical point, and one for the far side of each jump that cuts through the view. Sizes
// are logarithms to base 2.
#pragma once

#include <deque>

#include "render/compute/job.h"
#include "render/dynamics/exact_map.h"
#include "render/offsets/offset_skips.h"

namespace juliascope {

// What an attempt at the orbits assumes. It may find that it needs more.
struct ReferenceNeeds {
    long bits = 0;
    bool grazes = false;  // See OffsetProgram::Shape.

    bool operator==(const ReferenceNeeds&) const = default;
};

class ReferenceBuilder {
public:
    // `steps_so_far` is for other threads to read. This and build() throw Cancelled, or TooDeep
    // if the view cannot be perturbed.
    ReferenceBuilder(const Scene& scene, const Job& job, ReferenceNeeds needs,
                     std::atomic<std::uint32_t>& steps_so_far, const std::atomic<bool>* cancel);

    // Null if the orbits turn out to need more; needs() then says what.
    std::shared_ptr<OffsetReferences> build();
    [[nodiscard]] ReferenceNeeds needs() const { return needs_; }

private:
    static constexpr int log_pixels_across = 12;  // Of a large picture.
    // The spacing of pixels in a view of the whole set, with some to spare.
    static constexpr double default_log_reach = -16;

    // Where an orbit has got to. The tangents lead to the neighbouring pixels of a large picture.
    struct Place {
        BigPoint z;
        BigPoint prev;
        std::array<Offsets, 2> tangents;

        [[nodiscard]] double spacing() const {
            return std::max(log2_size(tangents[0]), log2_size(tangents[1]));
        }
    };

    struct Orbit {
        Orbit(Place its_first, FormulaTraits traits) : first(std::move(its_first)), steps(traits) {}

        Place first;
        bool is_critical = false;
        // For a critical orbit: the least spacing of the pixels that are rebased to it.
        double log_reach = default_log_reach;
        // The spacing after its first step, when it was last followed.
        double first_spacing = HUGE_VAL;
        double share = 1;  // See offset_column::share.

        TableValues rows;
        RowSteps steps;
        std::vector<Complex<double>> points;
        std::vector<std::uint32_t> links;  // For each row, the number of an orbit.
        bool has_settled = false;
    };

    void find_critical_points();
    void prepare_steps();
    void add_start(std::size_t number);
    void add_row(Orbit& orbit, ExactEvaluator& evaluator,
                 const OffsetProgram::Reference& reference);
    void add_step(Orbit& orbit, const Place& place);
    void follow(std::size_t number);
    bool leave_critical_point(Orbit& orbit, Place& place);
    bool finds_critical_point(const Place& place, double gap_to_known);
    void add_critical_orbit(const BigPoint& point);
    double link_to_critical_point(Orbit& orbit, std::size_t row, const Place& place);
    void link_across_jump(Orbit& orbit, std::size_t row, const Place& place);
    void write_link(Orbit& orbit, std::size_t row, std::size_t to, const Place& place) const;
    [[nodiscard]] bool may_converge(const Place& place, const BigPoint& next) const;
    void cut(Orbit& orbit, std::size_t rows) const;
    std::shared_ptr<OffsetReferences> table();

    const Scene& scene_;
    const Job& job_;
    const ReferenceNeeds assumed_;
    ReferenceNeeds needs_;
    std::atomic<std::uint32_t>& steps_so_far_;
    const std::atomic<bool>* cancel_;

    ExactMap map_;
    std::vector<BigPoint> critical_points_;
    // The index of 0 in `critical_points_`, if 0 was added though it is not critical.
    std::optional<std::size_t> plain_zero_;
    std::vector<BigPoint> starts_;  // The first z of each start. Only a critical start needs it.
    std::shared_ptr<OffsetReferences> result_;
    std::shared_ptr<const OffsetProgram> program_;
    std::optional<ExactEvaluator> stepper_;
    std::optional<RowGauge> gauge_;
    std::deque<Orbit> orbits_;  // First the critical points', and then the starts'.
    // The index in `orbits_` of each critical orbit, and its first point.
    std::vector<std::pair<std::size_t, std::complex<double>>> critical_orbits_;
    std::array<Wide, 2> c_tangents_{};
    double log_skew_;
    std::size_t most_rows_ = 0;
    int largest_exponent_ = 0;  // Among the values of the last row.
    std::size_t jumps_ = 0;
    std::size_t searches_ = 0;
};

}  // namespace juliascope
