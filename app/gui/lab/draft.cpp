#include "app/gui/lab/draft.h"

#include <algorithm>
#include <utility>

#include "app/lab/lab_files.h"
#include "app/state/user_folders.h"
#include "render/base/atomic_file.h"
#include "render/base/paths.h"

namespace juliascope {
namespace {

constexpr double typing_pause_ms = 250;
constexpr double step_pause_ms = 700;
constexpr std::size_t most_steps = 200;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// The file is polled, since that works on every system and on network drives, and change
// notifications do not.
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
    take(read_kernel_file(path));
}

void Draft::take(KernelFile file) {
    text_ = saved_ = std::move(file.text);
    has_byte_order_mark_ = file.bytes.starts_with(byte_order_mark);
    // A text of one line does not show which ends its file has.
    if (text_.find('\n') != std::string::npos)
        has_crlf_ = file.bytes.find("\r\n") != std::string::npos;
    can_be_saved_ = as_bytes(text_) == file.bytes;
}

std::string Draft::as_bytes(std::string_view text) const {
    std::string bytes(has_byte_order_mark_ ? byte_order_mark : "");
    for (const char c : text) {
        if (c == '\n' && has_crlf_) bytes += '\r';
        bytes += c;
    }
    return bytes;
}

// A second save may leave the stamp as it was, where times are in whole seconds: on Windows, and on
// some disks. FAT's are in steps of two. So such a file is read again until its time has passed.
void Draft::watch() {
    watcher_.replace(
        [this, path = path_, seen = stamp_of(path_)](const std::atomic<bool>& cancel) mutable {
            constexpr auto pause = std::chrono::milliseconds(50);
            constexpr auto longest_step = std::chrono::milliseconds(2250);
            for (auto unchanged = 0 * pause; !cancel;) {
                std::this_thread::sleep_for(pause);
                const auto stamp = stamp_of(path);
                unchanged = std::exchange(seen, stamp) == stamp ? unchanged + pause : 0 * pause;
                const bool coarse =
                    stamp.first.time_since_epoch() % std::chrono::seconds(1) == 0 * pause;
                const bool may_hide_a_save =
                    coarse && unchanged <= longest_step && unchanged / pause % 5 == 0;
                if (unchanged > 0 * pause && !may_hide_a_save) continue;
                touched_ = true;
                wake_();
            }
        });
}

std::string Draft::name() const {
    return plain_text(path_.filename().string(), 60);
}

void Draft::edit(std::string text) {
    if (as_bytes(text).size() > max_text_file_bytes)
        throw InputError("that would take the file over the limit of 4 MiB for text.");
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
    if (now && !unsaved() && !std::filesystem::exists(path_, ignored))
        return move_to_drafts(quote(name()) + " has gone.");
    const bool due = unsaved() && (now || since_edit_.elapsed_ms() > typing_pause_ms);
    // Before a save too, so that it never replaces what another editor has just written.
    const std::string news = touched_.exchange(false) || due ? reload() : "";
    return due && unsaved() ? save() : news;
}

std::string Draft::reload() {
    // Some editors take a file away for a moment while they save it.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path_, ignored)) return "";
    KernelFile on_disk;
    try {
        on_disk = read_kernel_file(path_);
    } catch (const InputError& error) {
        if (!unsaved()) throw;
        return move_to_drafts(error.what());
    }
    if (on_disk.text == saved_) {
        std::string typed = text_;
        take(std::move(on_disk));  // Its line ends may have changed.
        text_ = std::move(typed);
        return "";
    }
    std::string news;
    if (unsaved()) {
        news = fmt::format("Another program has changed {}. What you had just typed is in {}.",
                           quote(name()), plain_text(write_copy().string(), 4096));
    }
    begin_step();
    take(std::move(on_disk));
    return news;
}

std::string Draft::save() {
    since_edit_ = {};
    if (!can_be_saved_)
        return move_to_drafts(fmt::format("Another program has changed {}.", quote(name())));
    try {
        write_file(path_, as_bytes(text_), IfExists::replace, Durability::cached);
    } catch (const std::runtime_error& error) {
        return move_to_drafts(error.what());
    }
    saved_ = text_;
    return "";
}

std::filesystem::path Draft::write_copy() const {
    return write_new_draft(path_.filename().string(), as_bytes(text_));
}

std::string Draft::move_to_drafts(const std::string& cause) {
    path_ = write_copy();
    watch();
    take({as_bytes(text_), text_});
    return fmt::format("{} Your kernel is now {}.", cause, plain_text(path_.string(), 4096));
}

}  // namespace juliascope
