// Times the CPU on the view that is shown, in the background.
#pragma once

#include <array>

#include "app/gui/background/frame_request.h"
#include "app/gui/background/worker.h"
#include "render/compute/job.h"

namespace juliascope {

class Baseline {
public:
    struct Row {
        std::string label;
        std::optional<double> ms;
        bool estimated = false;  // Scaled up from a sample of the pixels.
        bool stale = false;      // Measured on an earlier view.
    };
    // The plain loop, SIMD on one thread, and SIMD on all threads if there are several.
    using Rows = std::vector<Row>;

    explicit Baseline(const Wake& wake) : wake_(wake), worker_(wake) {}

    // Cancels a measurement when the view changes or `may_run` ends, and starts one when it can.
    // `job` is that of the request, if it may run. Throws std::runtime_error if one has failed.
    void update(const FrameRequest& request, const Job& job, bool may_run);

    [[nodiscard]] Rows rows() const;
    [[nodiscard]] bool busy() const { return worker_.busy(); }

private:
    struct Result {
        std::optional<double> ms;
        bool estimated = false;
        int view = -1;
    };

    void start(Job job);
    [[nodiscard]] std::size_t row_count() const;

    Wake wake_;
    FrameRequest subject_;
    int view_ = 0;               // Counts the changes of subject.
    bool subject_deep_ = false;  // Its rows are then labelled "CPU".
    bool interpreted_ = false;
    bool started_ = false;
    Shared<std::array<Result, 3>> results_;
    Worker worker_;
};

}  // namespace juliascope
