#include "app/gui/export/export_task.h"

#include <fmt/format.h>

#include "app/gui/files/file_chooser.h"
#include "render/base/paths.h"
#include "render/base/stopwatch.h"
#include "render/base/text.h"
#include "render/base/time_left.h"
#include "render/engine/engine.h"

namespace juliascope {

void ExportTask::start(const ExportRequest& request, Size size, const std::filesystem::path& path,
                       IfExists if_exists, const ComputeSettings& settings,
                       const FileOptions& options) {
    // A file dialog on Windows changes the current folder for as long as it is open.
    const std::filesystem::path whole_path = std::filesystem::absolute(path);
    start(whole_path, size, settings, [=](ExportPool& pool) {
        ImageFile file(whole_path, size, if_exists, options);
        const std::optional<ExportResult> result = export_image(request, file, pool);
        return result ? std::optional(result->warnings.text()) : std::nullopt;
    });
}

void ExportTask::start(FilmRequest request, const ComputeSettings& settings) {
    request.output = std::filesystem::absolute(request.output);
    start(request.output, request.size, settings, [=](ExportPool& pool) {
        const std::optional<FilmResult> result = export_film(request, pool);
        return result ? std::optional(result->warnings.text()) : std::nullopt;
    });
}

void ExportTask::start(const std::filesystem::path& path, Size size,
                       const ComputeSettings& settings,
                       const std::function<std::optional<std::string>(ExportPool&)>& write) {
    status_.set({});
    unreported_ = true;
    worker_.replace([=, this](const std::atomic<bool>& cancel) {
        try {
            refuse_pipe_or_device(path);
            const Stopwatch stopwatch;
            Engine engine(settings);
            ExportPool pool(engine,
                            {&cancel, [&](double share) {
                                 status_.set({share, progress_text(share, stopwatch.elapsed_ms())});
                             }});
            const std::optional<std::string> warning = write(pool);

            std::string message = "Cancelled. No unfinished file was kept.";
            if (warning)
                message =
                    fmt::format("Saved {} ({}x{}). {}", plain_text(full_path(path).string(), 4096),
                                size.width, size.height, *warning);
            const DeviceReport report = engine.report();
            if (!report.why_cpu.empty()) message += " It used the CPU: " + report.why_cpu;
            for (const std::string& note : report.notes.all()) message += " " + as_sentence(note);
            status_.set({1, message,
                         warning && !warning->empty() ? Notices::Kind::warning
                                                      : Notices::Kind::confirmation});
        } catch (const std::bad_alloc&) {
            status_.set({0, "Not saved: out of memory. Try a smaller size.", Notices::Kind::loss});
        } catch (const std::exception& error) {
            status_.set({0, fmt::format("Not saved: {}", error.what()), Notices::Kind::loss});
        }
    });
}

void ExportTask::wait() const {
    while (!worker_.wait(1000)) {
    }
}

std::optional<ExportTask::Status> ExportTask::take_ending() {
    if (!unreported_ || busy()) return std::nullopt;
    unreported_ = false;
    return status();
}

}  // namespace juliascope
