// How files and pasted text become the scene, without the window waiting for them.
#include <utility>

#include "app/gui/session/session.h"
#include "app/lab/kernel_file.h"
#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"
#include "render/formats/text_file.h"

namespace juliascope {

void Session::open(const std::filesystem::path& path) {
    read_in_background([this, path] { return read_file(path); });
}

void Session::show(const Entry& entry) {
    read_in_background([this, entry] { return outcome_of({{entry}}, quote(entry.name)); });
}

void Session::paste() {
    read_in_background([this, text = desktop_.clipboard()] {
        return with_name("cannot use the clipboard's text:", [&] {
            return outcome_of(open_text(decoded_text(text)), "the pasted scene");
        });
    });
}

void Session::read_in_background(std::function<Outcome()> read) {
    unread_.push_back(std::move(read));
    if (opening()) return;
    read_next();
    // Most files are read in a moment. Waiting for those keeps them in order with the next keys.
    reader_.wait(100);
    take_what_was_read();
}

void Session::read_next() {
    const auto task = std::make_shared<std::packaged_task<Outcome()>>(std::move(unread_.front()));
    unread_.pop_front();
    opening_ = task->get_future();
    reader_.replace([task](const std::atomic<bool>& /*cancel*/) { (*task)(); });
}

void Session::take_what_was_read() {
    if (!opening() || opening_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return;
    // Showing a scene cancels what is being opened, which must not include the files behind it.
    auto behind = std::exchange(unread_, {});
    attempt([&] { opening_.get()(); });
    unread_ = std::move(behind);
    if (!unread_.empty()) read_next();
}

// These two run on the reader's thread, so only what they return may touch the session.
Session::Outcome Session::read_file(const std::filesystem::path& path) {
    refuse_pipe_or_device(path);
    if (is_recording(path))
        return [this, recording = open_recording(path)] { add_recording(recording); };
    refuse_kernel_file(path);
    return outcome_of(open_file(path), quote(path.filename().string()));
}

Session::Outcome Session::outcome_of(const Contents& contents, const std::string& source) {
    if (contents.palette) {
        return [this, contents, source] {
            end_step();
            controls.take_palette(*contents.palette);
            announce("Took the palette from " + source + ".", contents.warnings);
        };
    }
    if (contents.entries.size() > 1) {
        return [this, contents] {
            entries = contents.entries;
            controls.dialog = Dialog::entries;
        };
    }
    const Document document =
        with_name("cannot open " + source + ":", [&] { return contents.entries.front().load(); });
    return [this, document, source] { show(document, source); };
}

}  // namespace juliascope
