// Writes a picture or a film in the background. It needs nothing from the frame loop, so it goes on
// while the window is hidden.
#pragma once

#include "app/gui/background/worker.h"
#include "app/gui/notices/notices.h"
#include "render/export/export.h"
#include "render/export/film.h"

namespace juliascope {

class ExportTask {
public:
    struct Status {
        double progress = 0;
        std::string message;  // The progress in words, or how the last export ended.
        Notices::Kind kind = Notices::Kind::confirmation;
    };

    explicit ExportTask(Wake wake) : worker_(std::move(wake)) {}

    void start(const ExportRequest& request, Size size, const std::filesystem::path& path,
               IfExists if_exists, const ComputeSettings& settings,
               const FileOptions& options = {});
    void start(FilmRequest request, const ComputeSettings& settings);
    // For any other picture. `write` gives a warning, which may be empty, or nothing if it was
    // cancelled.
    void start(const std::filesystem::path& path, Size size, const ComputeSettings& settings,
               const std::function<std::optional<std::string>(ExportPool&)>& write);
    void cancel() { worker_.cancel(); }
    void wait() const;

    [[nodiscard]] bool busy() const { return worker_.busy(); }
    [[nodiscard]] Status status() const { return status_.get(); }
    // Gives the status once, when an export has ended.
    std::optional<Status> take_ending();

private:
    Shared<Status> status_;
    bool unreported_ = false;
    Worker worker_;
};

}  // namespace juliascope
