#include "app/gui/export_task.h"

#include <fmt/core.h>

#include "app/chosen_backend.h"
#include "app/gui/window.h"
#include "render/io/export.h"

namespace juliascope {

ExportTask::ExportTask() : worker_(Window::wake) {}

void ExportTask::start(const Scene& scene, const ComputeSettings& settings, Size size,
                       const std::filesystem::path& path, IfExists if_exists) {
    status_.set({});
    worker_.replace([=, this](const std::atomic<bool>& cancel) {
        try {
            ImageFile file(path, size, if_exists);
            ChosenBackend backend(settings);
            ExportControl control;
            control.cancel = &cancel;
            control.on_progress = [&](double share) { status_.set({share, "", false}); };
            const std::optional<ExportResult> result =
                export_image(scene, backend, settings, file, control);
            std::string message = "Cancelled. Nothing was written.";
            if (result) {
                message =
                    fmt::format("Saved {} ({}x{}). {}", std::filesystem::absolute(path).string(),
                                size.width, size.height, result->precision.warning());
            }
            if (!backend.fallback_reason().empty())
                message += " It used the CPU: " + backend.fallback_reason();
            status_.set({1, message, false});
        } catch (const std::bad_alloc&) {
            status_.set({0, "Not saved: out of memory. Try a smaller size.", true});
        } catch (const std::exception& error) {
            status_.set({0, fmt::format("Not saved: {}", error.what()), true});
        }
    });
}

void ExportTask::wait() const {
    while (!worker_.wait(1000)) {
    }
}

}  // namespace juliascope
