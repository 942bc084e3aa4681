// Asks the user for a file: with the desktop's own dialog if it has one, and otherwise with a
// dialog in the window.
#pragma once

#include <filesystem>
#include <optional>

#include "app/gui/background/worker.h"
#include "app/gui/files/desktop_dialog.h"
#include "render/base/atomic_file.h"

namespace juliascope {

// Throws InputError if the path is a pipe or a device, which could keep the window waiting for ever
// with no way to cancel.
void refuse_pipe_or_device(const std::filesystem::path& path);

class FileChooser {
public:
    using Use = std::function<void(const std::filesystem::path&, IfExists)>;

    struct Question {
        std::string title;
        bool saving = false;
        std::filesystem::path suggestion;  // Its extension goes on a typed name that has none.
        Use use;
    };

    explicit FileChooser(Wake wake) : worker_(std::move(wake)) {}

    // Drops any earlier question.
    void ask(Question question);
    // Passes on the desktop's answer, if that has come. The question's `use` may throw.
    void poll();

    // For the dialog: the question, if the desktop has no dialog, and why not.
    [[nodiscard]] const Question* unanswered() const { return by_dialog_ ? &*question_ : nullptr; }
    [[nodiscard]] const std::string& reason() const { return reason_; }
    void answer(std::filesystem::path path, IfExists if_exists);
    void cancel();

    [[nodiscard]] bool waiting_for_desktop() const { return question_ && !by_dialog_; }

private:
    std::optional<Question> question_;
    bool by_dialog_ = false;
    std::string reason_;
    std::shared_ptr<Shared<std::optional<DialogReply>>> reply_;
    Worker worker_;
};

}  // namespace juliascope
