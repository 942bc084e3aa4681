// Times the CPU on the view that is shown, in the background.
#pragma once

#include <array>

#include "app/gui/canvas/canvas.h"
#include "app/gui/worker.h"

namespace juliascope {

class Baseline {
public:
    struct Row {
        std::string label;
        std::optional<double> ms;
        bool estimated = false;  // Scaled up from a sample of the pixels.
        bool stale = false;      // Measured on an earlier view.
    };
    using Rows = std::array<Row, 3>;  // The plain loop, SIMD on one thread, and on all.

    Baseline();

    // Cancels a measurement when the view changes or `may_run` ends, and starts one when it can.
    void update(const Canvas& canvas, bool may_run);

    [[nodiscard]] Rows rows() const;
    [[nodiscard]] bool busy() const { return worker_.busy(); }

private:
    struct Result {
        std::optional<double> ms;
        bool estimated = false;
        int view = -1;
    };

    void start(const Canvas& canvas);

    FrameRequest subject_;
    int view_ = 0;               // Counts the changes of subject.
    bool subject_deep_ = false;  // Deep precision does not use SIMD.
    bool started_ = false;
    Shared<std::array<Result, 3>> results_;
    Worker worker_;
};

}  // namespace juliascope
