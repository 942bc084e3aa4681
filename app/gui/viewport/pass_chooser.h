// Chooses a viewport's next pass. While the picture moves, that is a preview with as many pixels as
// there is time for. Once it stands still, the passes lead up to the exact one.
#pragma once

#include <functional>

#include "app/gui/viewport/pass_costs.h"
#include "app/gui/viewport/view_motion.h"
#include "render/compute/job.h"

namespace juliascope {

// A pass that looks like taking less than this is worth waiting for.
constexpr double quick_ms = 90;

struct Pass {
    enum class Kind {
        probe,    // A few pixels, to learn what they cost.
        preview,  // The first picture of a request.
        draft,    // A better one, on the way to a slow exact pass.
        exact,
    };

    Kind kind;
    Job job;
    double cell = 1;  // The width of one of its pixels, in screen pixels.
    double expected_ms = 0;
    bool first = false;     // Nothing else of its request is shown.
    bool in_float = false;  // In deep-float, in place of the request's precision.
    bool ahead = false;     // It covers only the area that a zoom will still show when it is done.
    bool sure = false;      // The device says that it is quick, so no coarser one is made.
    std::optional<Offset> outwards_from{};

    [[nodiscard]] bool overdue_after(double ms) const {
        return ms > 3 * expected_ms + 2 * quick_ms;
    }
    [[nodiscard]] bool could_be_coarser() const;
};

// A job with one pixel for each square of `cell` pixels a side. It gives up early on slow ones.
Job preview_of(const Job& job, const View& view, double cell);

class PassChooser {
public:
    struct Situation {
        const Job& job;  // For all the pixels.
        const View& view;
        const ViewMotion& motion;
        bool planned;       // If not, the job is only a stand-in.
        bool surely_quick;  // As the device says.
        bool previews_only;
        std::function<double()> grain;  // Of what is on screen; see KeptLayers.
        std::function<std::optional<Job>()> job_in_float;
    };

    // For each new request.
    void begin(Size size, bool costs_as_before);
    // Nothing if it must wait for the motion to end, for the plan, or for its turn.
    [[nodiscard]] std::optional<Pass> next(const Situation& now) const;
    void finished(const Pass& pass, double ms);
    void given_up(const Pass& pass, double ms);

    // Whether a preview in deep-float may be asked for soon.
    [[nodiscard]] bool may_want_float(Size size) const;
    // Whether the exact pass will follow so soon that a probe would only flicker.
    [[nodiscard]] bool exact_is_near(const Job& job) const;

private:
    [[nodiscard]] double expected_ms(const Job& job, bool in_float = false) const;
    [[nodiscard]] Pass pass_for(Pass::Kind kind, const Job& job, bool in_float = false) const;
    [[nodiscard]] Pass first_pass(const Situation& now) const;
    [[nodiscard]] Pass exact_pass(const Situation& now) const;

    PassCosts costs_;
    int shorter_ = 1;
    double finest_cell_ = HUGE_VAL;  // Of the request's whole previews.
    bool previewed_ = false;
};

}  // namespace juliascope
