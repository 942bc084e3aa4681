#include "app/cli/export_run.h"

#include "app/cli/shared_options.h"
#include "app/messages/notify.h"
#include "app/messages/time_left.h"
#include "render/base/paths.h"

namespace juliascope {

ExportRun::ExportRun(const ComputeSettings& settings, const std::filesystem::path& output)
    : settings_(settings),
      devices_(settings),
      pool_(devices_.chain(), settings,
            {&InterruptGuard::flag(), [this](double share) { show_progress(share); }}) {
    // A pipe can hold us in a call that sees no flag, and leaves nothing to tidy up. So there a
    // signal ends the program in the usual way.
    if (output != "-" && !is_pipe_or_device(output)) interrupts_.emplace();
}

void ExportRun::show_progress(double share) {
    constexpr std::size_t length = 30;
    status_.show(fmt::format("[{:.<{}}] {}",
                             std::string(static_cast<std::size_t>(share * length), '#'), length,
                             progress_text(share, stopwatch_.elapsed_ms())));
}

std::string ExportRun::finish(const Warnings& warnings) {
    status_.show("");
    const DeviceUse use = pool_.device_use();
    if (const std::string reason = reason_for_cpu(use); !reason.empty())
        notify("used the CPU: " + reason);
    if (devices_.on_gpu(use.chain)) warn_about_kernel(settings_.launch);
    for (const std::string& warning : warnings.all()) notify(warning);
    return use.description;
}

}  // namespace juliascope
