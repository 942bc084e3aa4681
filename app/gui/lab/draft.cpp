#include "app/gui/lab/draft.h"

#include <algorithm>
#include <utility>

#include "app/lab/kernel_file.h"
#include "app/lab/lab_files.h"
#include "app/state/user_folders.h"
#include "render/base/atomic_file.h"
#include "render/base/paths.h"

namespace juliascope {
namespace {

constexpr double typing_pause_ms = 250;
constexpr double step_pause_ms = 700;
constexpr std::size_t most_steps = 200;

// Looking works on every system and on network drives, as asking to be told does not.
auto stamp_of(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::pair(std::filesystem::last_write_time(path, ignored),
                     std::filesystem::file_size(path, ignored));
}

}  // namespace

std::filesystem::path drafts_folder() {
    return data_path("kernels");
}

std::filesystem::path write_new_draft(const std::string& name, const std::string& text) {
    make_user_folder(drafts_folder());
    std::filesystem::path path = unused_name(drafts_folder() / name);
    write_file(path, text, IfExists::refuse);
    write_headers_for(text, drafts_folder());
    return path;
}

std::vector<std::filesystem::path> saved_drafts() {
    std::vector<std::filesystem::path> paths;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(drafts_folder(), ignored)) {
        if (entry.path().extension() == ".cu") paths.push_back(entry.path());
    }
    std::ranges::sort(paths);
    return paths;
}

Draft::Draft(const std::filesystem::path& path, Wake wake)
    : path_(full_path(path)), wake_(std::move(wake)) {
    watch();
    text_ = saved_ = read_kernel_file(path);
}

void Draft::watch() {
    watcher_.replace(
        [this, path = path_, seen = stamp_of(path_)](const std::atomic<bool>& cancel) mutable {
            while (!cancel) {
                std::this_thread::sleep_for(std::chrono::milliseconds(50));
                if (const auto stamp = stamp_of(path); std::exchange(seen, stamp) == stamp)
                    continue;
                touched_ = true;
                wake_();
            }
        });
}

std::string Draft::name() const {
    return plain_text(path_.filename().string(), 60);
}

void Draft::edit(std::string text) {
    if (!in_step_ || since_edit_.elapsed_ms() > step_pause_ms) begin_step();
    in_step_ = true;
    text_ = std::move(text);
    since_edit_ = {};
}

void Draft::begin_step() {
    past_.push_back(text_);
    if (past_.size() > most_steps) past_.pop_front();
    future_.clear();
    in_step_ = false;
}

void Draft::travel(std::deque<std::string>& from, std::deque<std::string>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(text_, std::move(from.back())));
    from.pop_back();
    in_step_ = false;
    since_edit_ = {};
}

std::string Draft::update(bool now) {
    std::error_code ignored;
    if (now && !std::filesystem::exists(path_, ignored)) return save();
    const bool due = unsaved() && (now || since_edit_.elapsed_ms() > typing_pause_ms);
    // Before a save too, so that it never replaces what another editor has just written.
    const std::string news = touched_.exchange(false) || due ? reload() : "";
    return due && unsaved() ? save() : news;
}

std::string Draft::reload() {
    // Some editors take a file away for a moment while they save it.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path_, ignored)) return "";
    std::string on_disk = read_kernel_file(path_);
    if (on_disk == saved_) return "";
    std::string news;
    if (unsaved()) {
        news =
            fmt::format("Another program has changed {}. What you had just typed is in {}.",
                        quote(name()), plain_text(write_new_draft(name(), text_).string(), 4096));
    }
    begin_step();
    text_ = saved_ = std::move(on_disk);
    return news;
}

std::string Draft::save() {
    since_edit_ = {};
    std::string news;
    try {
        write_file(path_, text_, IfExists::replace, Durability::cached);
    } catch (const std::runtime_error& error) {
        path_ = write_new_draft(name(), text_);
        watch();
        news = fmt::format("{} You are now editing {}.", error.what(),
                           plain_text(path_.string(), 4096));
    }
    saved_ = text_;
    return news;
}

}  // namespace juliascope
