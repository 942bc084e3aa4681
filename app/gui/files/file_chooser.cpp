#include "app/gui/files/file_chooser.h"

#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"

namespace juliascope {

void refuse_pipe_or_device(const std::filesystem::path& path) {
    if (is_pipe_or_device(path))
        throw InputError(quote(path.string()) + " is a pipe or a device. Choose an ordinary file.");
}

void FileChooser::ask(Question question) {
    question_ = std::move(question);
    by_dialog_ = false;
    reply_ = std::make_shared<Shared<std::optional<DialogReply>>>();
    const auto show =
        [reply = reply_,
         request = DialogRequest{question_->title, question_->saving, question_->suggestion}](
            const std::atomic<bool>& cancel) { reply->set(ask_desktop(request, cancel)); };
    dialog_is_modal ? show(false) : worker_.replace(show);
}

void FileChooser::poll() {
    if (const auto cause = worker_.take_failure()) {
        cancel();
        throw std::runtime_error("the file dialog failed: " + *cause);
    }
    const std::optional<DialogReply> reply = waiting_for_desktop() ? reply_->get() : std::nullopt;
    if (!reply) return;
    reason_ = reply->problem;
    by_dialog_ = !reason_.empty();
    if (by_dialog_) return;
    reply->path.empty() ? cancel() : answer(reply->path, IfExists::replace);
}

void FileChooser::answer(std::filesystem::path path, IfExists if_exists) {
    const Question question = *question_;
    cancel();
    if (question.saving && !path.has_extension()) {
        path += question.suggestion.extension();
        if_exists = IfExists::refuse;  // The user has not agreed to replace this file.
    }
    refuse_pipe_or_device(path);
    question.use(path, if_exists);
}

void FileChooser::cancel() {
    worker_.cancel();
    question_.reset();
    by_dialog_ = false;
}

}  // namespace juliascope
