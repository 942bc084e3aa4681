// What `render` and `animate` have in common while they work: devices, a progress bar and Ctrl-C.
#pragma once

#include <filesystem>

#include "app/cli/interrupt.h"
#include "app/cli/status_line.h"
#include "app/devices/export_devices.h"
#include "render/base/stopwatch.h"
#include "render/export/export_pool.h"

namespace juliascope {

class ExportRun {
public:
    // `output` is "-" for standard output.
    ExportRun(const ComputeSettings& settings, const std::filesystem::path& output);

    [[nodiscard]] ExportPool& pool() { return pool_; }

    // Wipes the bar, and says what the user should know. Notes come last, so that a run which
    // fails prints its error and nothing else. Returns what did the work.
    std::string finish(const Warnings& warnings);

    [[nodiscard]] double seconds() const { return stopwatch_.elapsed_ms() / 1000; }

private:
    void show_progress(double share);

    ComputeSettings settings_;
    std::optional<InterruptGuard> interrupts_;
    StatusLine status_;
    ExportDevices devices_;
    ExportPool pool_;
    Stopwatch stopwatch_;
};

}  // namespace juliascope
