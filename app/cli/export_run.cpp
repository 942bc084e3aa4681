#include "app/cli/export_run.h"

#include <fmt/format.h>

#include "app/cli/shared_options.h"
#include "app/messages/notify.h"
#include "render/base/paths.h"
#include "render/base/time_left.h"

namespace juliascope {

ExportRun::ExportRun(const ComputeSettings& settings, const std::filesystem::path& output)
    : engine_(settings),
      pool_(engine_, {.cancel = &InterruptGuard::flag(),
                      .on_progress = [this](double share) { show_progress(share); },
                      .on_notice = [this](const std::string& sentence) { say(sentence); }}) {
    // A write to a pipe can block without ever seeing the cancel flag, and leaves no temporary file
    // to remove. So with a pipe, a signal ends the program in the usual way.
    if (output != "-" && !is_pipe_or_device(output)) interrupts_.emplace();
}

void ExportRun::show_progress(double share) {
    // A GPU that was missing from the start is news only if the job turns out to be long.
    const DeviceReport report = engine_.report();
    announce(report, report.fell_back &&
                         (report.why_cpu != why_cpu_at_start_ || stopwatch_.elapsed_ms() > 5000));

    if (const std::string activity = pool_.activity(); share == 0 && !activity.empty())
        return status_.show("Preparing: " + activity);
    constexpr std::size_t length = 30;
    status_.show(fmt::format("[{:.<{}}] {}",
                             std::string(static_cast<std::size_t>(share * length), '#'), length,
                             progress_text(share, stopwatch_.elapsed_ms())));
}

void ExportRun::say(const std::string& sentence) {
    status_.show("");
    notify(sentence);
}

void ExportRun::announce(const DeviceReport& report, bool with_why_cpu) {
    Warnings notes = report.notes;
    if (with_why_cpu && !report.why_cpu.empty()) notes.add("using the CPU: " + report.why_cpu);
    for (const std::string& note : notes.all()) {
        if (announced_.insert(note).second) say(note);
    }
}

std::string ExportRun::finish(const Warnings& warnings) {
    status_.show("");
    const DeviceReport report = engine_.report();
    announce(report, true);
    if (report.on_gpu) warn_about_kernel(engine_.settings().launch);
    if (report.on_gpu && std::ssize(engine_.settings().devices) > pool_.threads())
        notify(
            fmt::format("a GPU needs a thread to feed it, so only {} of those named could work at "
                        "a time. Raise --threads.",
                        pool_.threads()));
    for (const std::string& warning : warnings.all()) notify(warning);
    return report.description;
}

}  // namespace juliascope
