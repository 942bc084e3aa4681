#include "app/gui/session/file_chooser.h"

#include <fmt/core.h>

#include <cstdlib>
#include <system_error>

#include "render/base/error.h"
#include "render/base/subprocess.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

using Words = std::vector<std::string>;

std::vector<Words> dialog_commands(const FileChooser::Question& question) {
    std::error_code ignored;
    const std::string start =
        std::filesystem::absolute(question.suggestion.empty() ? "./" : question.suggestion, ignored)
            .lexically_normal()
            .string();
    Words zenity{"zenity", "--file-selection", "--title=" + question.title, "--filename=" + start};
    if (question.saving) zenity.insert(zenity.end(), {"--save", "--confirm-overwrite"});
    const Words kdialog{"kdialog", "--title", question.title,
                        question.saving ? "--getsavefilename" : "--getopenfilename", start};

    const char* desktop = std::getenv("XDG_CURRENT_DESKTOP");
    const bool kde =
        desktop != nullptr && std::string_view(desktop).find("KDE") != std::string_view::npos;
    return kde ? std::vector{kdialog, zenity} : std::vector{zenity, kdialog};
}

}  // namespace

void refuse_pipe_or_device(const std::filesystem::path& path) {
    if (is_pipe_or_device(path))
        throw InputError(quote(path.string()) + " is a pipe or a device. Choose an ordinary file.");
}

void FileChooser::ask(Question question) {
    question_ = std::move(question);
    by_dialog_ = false;
    reply_ = std::make_shared<Shared<std::optional<Reply>>>();
    worker_.replace([reply = reply_, asked = *question_](const std::atomic<bool>& cancel) {
        reply->set(ask_desktop(asked, cancel));
    });
}

FileChooser::Reply FileChooser::ask_desktop(const Question& question,
                                            const std::atomic<bool>& cancel) {
    std::string problem = "Install zenity or kdialog for your desktop's own dialog.";
    for (const Words& command : dialog_commands(question)) {
        try {
            Subprocess dialog(command);
            const int status = dialog.wait(&cancel);
            std::string path = status == 0 ? dialog.output() : "";
            if (path.ends_with('\n')) path.pop_back();
            // Both give 1 for Cancel, and zenity does for a missing display too.
            if (status == 0 ||
                (status == 1 && dialog.errors().find("display") == std::string::npos))
                return {path, ""};
            problem = fmt::format("The desktop's dialog, {}, failed with status {}.",
                                  command.front(), status);
        } catch (const std::system_error&) {
            continue;  // It is not installed.
        }
    }
    return {"", problem};
}

void FileChooser::poll() {
    if (const auto cause = worker_.take_failure()) {
        cancel();
        throw std::runtime_error("the file dialog failed: " + *cause);
    }
    const std::optional<Reply> reply = waiting_for_desktop() ? reply_->get() : std::nullopt;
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
        if_exists = IfExists::refuse;  // Nobody was asked about this name.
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
