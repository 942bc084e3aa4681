// Asks the user for a file: with the desktop's own dialog if zenity or kdialog is installed, and
// otherwise with a dialog in the window. The window goes on drawing meanwhile.
#pragma once

#include <filesystem>
#include <optional>

#include "app/gui/background/worker.h"
#include "render/base/atomic_file.h"

namespace juliascope {

// Throws InputError for one. It could keep the window waiting for ever, with no way to cancel.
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
    struct Reply {
        std::string path;     // Empty if the user cancelled.
        std::string problem;  // Why there was no dialog.
    };
    static Reply ask_desktop(const Question& question, const std::atomic<bool>& cancel);

    std::optional<Question> question_;
    bool by_dialog_ = false;
    std::string reason_;
    std::shared_ptr<Shared<std::optional<Reply>>> reply_;
    Worker worker_;
};

}  // namespace juliascope
