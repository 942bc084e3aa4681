#include "app/gui/export/export_queue.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/gui/files/file_chooser.h"
#include "render/base/paths.h"
#include "render/base/stopwatch.h"
#include "render/base/text.h"
#include "render/base/time_left.h"
#include "render/engine/engine.h"
#include "render/export/frame_names.h"
#include "render/export/video_file.h"

namespace juliascope {
namespace {

using ExportStatus = ExportQueue::Status;

ExportStatus as_cancelled(ExportStatus status) {
    status.state = ExportQueue::State::cancelled;
    status.message = fmt::format("Cancelled {}. No unfinished file was kept.",
                                 quote(status.path.filename().string()));
    return status;
}

ExportStatus as_failed(ExportStatus status, std::string_view cause) {
    status.state = ExportQueue::State::failed;
    status.message =
        fmt::format("Not saved ({}): {}", quote(status.path.filename().string()), cause);
    status.kind = Notices::Kind::loss;
    return status;
}

// One spelling for all the ways to a file, which need not exist yet.
std::filesystem::path one_spelling(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path resolved = weakly_canonical(full_path(path), error);
    return error ? path : resolved;
}

}  // namespace

int ExportQueue::add(const ExportRequest& request, Size size, const std::filesystem::path& path,
                     IfExists if_exists, const ComputeSettings& settings,
                     const FileOptions& options) {
    // A file dialog on Windows changes the current folder for as long as it is open.
    const std::filesystem::path whole_path = std::filesystem::absolute(path);
    return add(whole_path, size, settings, [=](ExportPool& pool) {
        ImageFile file(whole_path, size, if_exists, options);
        const std::optional<ExportResult> result = export_image(request, file, pool);
        return result ? std::optional(Written{result->warnings.text()}) : std::nullopt;
    });
}

int ExportQueue::add(FilmRequest request, const ComputeSettings& settings) {
    request.output = std::filesystem::absolute(request.output);
    return add(request.output, request.film.size, settings, [=](ExportPool& pool) {
        const std::optional<FilmResult> result = export_film(request, pool);
        if (!result) return std::optional<Written>();
        std::error_code of_frames;
        const auto bytes = static_cast<double>(file_size(request.output, of_frames));
        const std::string size = of_frames ? "" : fmt::format("It has {:.1f} MB.", bytes / 1e6);
        return std::optional(Written{result->warnings.text(), joined(size, result->slowest_stage)});
    });
}

int ExportQueue::add(const std::filesystem::path& path, Size size, const ComputeSettings& settings,
                     Write write) {
    {
        const std::scoped_lock lock(mutex_);
        items_.remove_if([](const Item& item) {
            return item.status.ended() && item.status.state != State::failed;
        });
        Item& item = items_.emplace_back();
        item.status = {++last_id_, path};
        item.size = size;
        item.settings = settings;
        item.write = std::move(write);
    }
    // Each item has its own flag to cancel it, so this leaves a running one alone.
    worker_.replace([this](const std::atomic<bool>& /*cancel*/) { drain(); });
    return last_id_;
}

void ExportQueue::drain() {
    while (Item* item = begin_next()) {
        Status ending = run(*item);
        {
            const std::scoped_lock lock(mutex_);
            end(*item, std::move(ending));
        }
        wake_();
    }
}

ExportQueue::Item* ExportQueue::begin_next() {
    const std::scoped_lock lock(mutex_);
    for (Item& item : items_) {
        if (item.status.state != State::waiting) continue;
        item.status.state = State::running;
        return &item;
    }
    return nullptr;
}

ExportQueue::Status ExportQueue::run(Item& item) {
    Status ending{item.status.id, item.status.path, State::saved, 1};
    try {
        refuse_pipe_or_device(ending.path);
        const Stopwatch stopwatch;
        Engine engine(item.settings);
        ExportPool pool(engine, {&item.cancel, [&](double share) {
                                     const std::scoped_lock lock(mutex_);
                                     item.status.progress = share;
                                     item.status.message =
                                         progress_text(share, stopwatch.elapsed_ms());
                                 }});
        const std::optional<Written> written = item.write(pool);
        if (!written) return as_cancelled(ending);

        ending.message = fmt::format(
            "Saved {} ({}x{}). {}", plain_text(full_path(ending.path).string(), 4096),
            item.size.width, item.size.height, joined(written->warning, written->remark));
        const DeviceReport report = engine.report();
        if (!report.why_cpu.empty()) ending.message += " It used the CPU: " + report.why_cpu;
        for (const std::string& note : report.notes.all())
            ending.message += " " + as_sentence(note);
        if (!written->warning.empty()) ending.kind = Notices::Kind::warning;
        return ending;
    } catch (const std::bad_alloc&) {
        return as_failed(ending, "out of memory. Try a smaller size.");
    } catch (const std::exception& error) {
        return as_failed(ending, error.what());
    }
}

void ExportQueue::end(Item& item, Status ending) {
    item.status = ending;
    item.write = {};
    endings_.push_back(std::move(ending));
}

void ExportQueue::cancel(Item& item) {
    item.cancel = true;
    if (item.status.state == State::waiting) end(item, as_cancelled(item.status));
}

void ExportQueue::cancel(int id) {
    const std::scoped_lock lock(mutex_);
    for (Item& item : items_) {
        if (item.status.id == id) cancel(item);
    }
}

void ExportQueue::cancel_all() {
    const std::scoped_lock lock(mutex_);
    for (Item& item : items_) cancel(item);
}

void ExportQueue::dismiss(int id) {
    const std::scoped_lock lock(mutex_);
    items_.remove_if(
        [id](const Item& item) { return item.status.id == id && item.status.ended(); });
}

std::vector<ExportQueue::Status> ExportQueue::list() const {
    const std::scoped_lock lock(mutex_);
    std::vector<Status> all;
    for (const Item& item : items_) all.push_back(item.status);
    return all;
}

std::size_t ExportQueue::unfinished() const {
    return static_cast<std::size_t>(std::ranges::count(list(), false, &Status::ended));
}

std::vector<ExportQueue::Status> ExportQueue::take_endings() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(endings_, {});
}

bool ExportQueue::will_write(const std::filesystem::path& path) const {
    return std::ranges::any_of(list(), [&](const Status& status) {
        return !status.ended() && one_spelling(status.path) == one_spelling(path);
    });
}

std::filesystem::path ExportQueue::free_name(const std::filesystem::path& path,
                                             bool is_film) const {
    const std::optional<FrameNames> frames =
        !is_film || video_format_of(path) ? std::nullopt : FrameNames::from_pattern(path);
    // The queue is asked first, since an export leaves it only after its file has appeared.
    if (!will_write(path) && !name_is_taken(frames ? frames->name(0) : path)) return path;

    const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : "frames";
    const std::filesystem::path& first = frames ? folder : path;
    for (int number = 1;; ++number) {
        std::filesystem::path name = first;
        if (number > 1)
            name.replace_filename(
                fmt::format("{}-{}{}", first.stem().string(), number, first.extension().string()));
        std::filesystem::path candidate = frames ? name / path.filename() : name;
        if (!will_write(candidate) && !name_is_taken(name)) return candidate;
    }
}

}  // namespace juliascope
