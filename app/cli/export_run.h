// What `render` and `animate` have in common while they work: back ends, a progress bar and Ctrl-C.
#pragma once

#include <filesystem>

#include "app/chosen_backend.h"
#include "app/cli/interrupt.h"
#include "app/cli/status_line.h"
#include "render/core/stopwatch.h"
#include "render/output/crew.h"

namespace juliascope {

class ExportRun {
public:
    // `output` is "-" for standard output.
    ExportRun(const ComputeSettings& settings, const std::filesystem::path& output);

    [[nodiscard]] Crew& crew() { return crew_; }

    // Wipes the bar, and says what the user should know. Notes come last, so that a run which
    // fails prints its error and nothing else. Returns what did the work.
    std::string finish(const std::string& warning);

    [[nodiscard]] double seconds() const { return stopwatch_.elapsed_ms() / 1000; }

private:
    void show_progress(double share);

    ComputeSettings settings_;
    std::optional<InterruptGuard> interrupts_;
    StatusLine status_;
    BackendPool pool_;
    Crew crew_;
    Stopwatch stopwatch_;
};

}  // namespace juliascope
