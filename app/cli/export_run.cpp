#include "app/cli/export_run.h"

#include <utility>

#include "app/cli/shared_options.h"
#include "app/messages/notify.h"
#include "app/messages/time_left.h"
#include "render/base/paths.h"

namespace juliascope {

ExportRun::ExportRun(const ComputeSettings& settings, const std::filesystem::path& output)
    : settings_(settings),
      devices_(settings),
      pool_(devices_.chain(), settings,
            {.cancel = &InterruptGuard::flag(),
             .on_progress = [this](double share) { show_progress(share); },
             .on_notice = [this](const std::string& sentence) { say(sentence); }}) {
    // A pipe can hold us in a call that sees no flag, and leaves nothing to tidy up. So there a
    // signal ends the program in the usual way.
    if (output != "-" && !is_pipe_or_device(output)) interrupts_.emplace();
}

void ExportRun::show_progress(double share) {
    // A GPU that was missing from the start is news only if the job turns out to be long.
    const std::string cause = devices_.chain().state().cause;
    if (!devices_.chain().exhausted() &&
        (cause != cause_at_start_ || stopwatch_.elapsed_ms() > 5000))
        announce_cpu(cause);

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

void ExportRun::announce_cpu(const std::string& reason) {
    if (!reason.empty() && !std::exchange(announced_cpu_, true)) say("using the CPU: " + reason);
}

std::string ExportRun::finish(const Warnings& warnings) {
    status_.show("");
    const DeviceUse use = pool_.device_use();
    announce_cpu(reason_for_cpu(use));
    if (devices_.on_gpu(use.chain)) warn_about_kernel(settings_.launch);
    for (const std::string& warning : warnings.all()) notify(warning);
    return use.description;
}

}  // namespace juliascope
