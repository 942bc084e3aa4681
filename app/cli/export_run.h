// What `render` and `animate` have in common while they work: devices, a progress bar and Ctrl-C.
#pragma once

#include <filesystem>
#include <set>

#include "app/cli/interrupt.h"
#include "app/cli/status_line.h"
#include "render/base/stopwatch.h"
#include "render/engine/engine.h"
#include "render/export/export_pool.h"

namespace juliascope {

class ExportRun {
public:
    // `output` is "-" for standard output.
    ExportRun(const ComputeSettings& settings, const std::filesystem::path& output);

    [[nodiscard]] ExportPool& pool() { return pool_; }

    // Wipes the bar, and says what the user should know. Notes that can wait come last, so that
    // a run which fails prints its error and nothing else. Returns what did the work.
    std::string finish(const Warnings& warnings);

private:
    void show_progress(double share);
    void say(const std::string& sentence);
    void announce(const DeviceReport& report, bool with_why_cpu);

    std::optional<InterruptGuard> interrupts_;
    StatusLine status_;
    Engine engine_;
    ExportPool pool_;
    Stopwatch stopwatch_;
    std::string why_cpu_at_start_ = engine_.report().why_cpu;
    std::set<std::string> announced_;
};

}  // namespace juliascope
