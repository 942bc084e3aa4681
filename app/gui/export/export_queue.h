// Writes pictures and films in the background, one after another. It needs nothing from the frame
// loop, so it goes on while the window is minimised.
#pragma once

#include <list>

#include "app/gui/background/worker.h"
#include "app/gui/notices/notices.h"
#include "render/export/export.h"
#include "render/export/film_export.h"

namespace juliascope {

class ExportQueue {
public:
    enum class State { waiting, running, saved, cancelled, failed };

    struct Status {
        int id = 0;
        std::filesystem::path path;
        State state = State::waiting;
        double progress = 0;
        std::string message{};  // The progress in words, or how the export ended.
        Notices::Kind kind = Notices::Kind::confirmation;

        [[nodiscard]] bool ended() const { return state > State::running; }
    };

    // Sentences for the user. Either may be empty.
    struct Written {
        std::string warning;
        std::string remark{};
    };
    // Gives nothing if it was cancelled.
    using Write = std::function<std::optional<Written>(ExportPool&)>;

    explicit ExportQueue(const Wake& wake) : wake_(wake), worker_(wake) {}
    ExportQueue(const ExportQueue&) = delete;
    ExportQueue& operator=(const ExportQueue&) = delete;
    ~ExportQueue() { cancel_all(); }

    // Each puts an export at the end of the queue, and returns its id.
    int add(const ExportRequest& request, Size size, const std::filesystem::path& path,
            IfExists if_exists, const ComputeSettings& settings, const FileOptions& options = {});
    int add(FilmRequest request, const ComputeSettings& settings);
    int add(const std::filesystem::path& path, Size size, const ComputeSettings& settings,
            Write write);

    void cancel(int id);
    void cancel_all();
    // Takes an export that has ended off the list.
    void dismiss(int id);
    // Returns whether the queue became empty in time.
    bool wait(double ms) const { return worker_.wait(ms); }

    [[nodiscard]] bool busy() const { return worker_.busy(); }
    // Oldest first. A failure stays until it is dismissed, and any other ending until the next
    // add().
    [[nodiscard]] std::vector<Status> list() const;
    [[nodiscard]] std::size_t unfinished() const;
    // Gives each export once, when it has ended.
    std::vector<Status> take_endings();

    // Whether a waiting or running export has this path.
    [[nodiscard]] bool will_write(const std::filesystem::path& path) const;
    // The path itself, if neither a file nor an export has it. A film's numbered frames get another
    // folder, and not another name.
    [[nodiscard]] std::filesystem::path free_name(const std::filesystem::path& path,
                                                  bool is_film) const;

private:
    struct Item {
        Status status;
        Size size;
        ComputeSettings settings;
        Write write;
        std::atomic<bool> cancel{false};
    };

    // These three are for the worker's thread.
    void drain();
    Item* begin_next();
    Status run(Item& item);
    // These two need the lock.
    void end(Item& item, Status ending);
    void cancel(Item& item);

    Wake wake_;
    mutable std::mutex mutex_;
    std::list<Item> items_;  // A running item is never erased, so the worker may point at it.
    std::vector<Status> endings_;
    int last_id_ = 0;
    Worker worker_;
};

}  // namespace juliascope
