// Writes an image in the background. It needs nothing from the frame loop, so it goes on while the
// window is hidden.
#pragma once

#include <filesystem>

#include "app/gui/worker.h"
#include "render/core/compute_settings.h"
#include "render/core/scene.h"
#include "render/io/atomic_file.h"

namespace juliascope {

class ExportTask {
public:
    struct Status {
        double progress = 0;
        std::string message;  // How the last export ended.
        bool failed = false;
    };

    ExportTask();

    void start(const Scene& scene, const ComputeSettings& settings, Size size,
               const std::filesystem::path& path, IfExists if_exists);
    void cancel() { worker_.cancel(); }
    void wait() const;

    [[nodiscard]] bool busy() const { return worker_.busy(); }
    [[nodiscard]] Status status() const { return status_.get(); }

private:
    Shared<Status> status_;
    Worker worker_;
};

}  // namespace juliascope
