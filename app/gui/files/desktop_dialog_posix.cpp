// The dialog of zenity or kdialog.
#include <fmt/format.h>

#include <cstdlib>
#include <system_error>

#include "app/gui/files/desktop_dialog.h"
#include "render/base/subprocess.h"

namespace juliascope {
namespace {

using Words = std::vector<std::string>;

std::vector<Words> dialog_commands(const DialogRequest& request) {
    std::error_code ignored;
    const std::string start =
        std::filesystem::absolute(request.suggestion.empty() ? "./" : request.suggestion, ignored)
            .lexically_normal()
            .string();
    Words zenity{"zenity", "--file-selection", "--title=" + request.title, "--filename=" + start};
    if (request.saving) zenity.insert(zenity.end(), {"--save", "--confirm-overwrite"});
    const Words kdialog{"kdialog", "--title", request.title,
                        request.saving ? "--getsavefilename" : "--getopenfilename", start};

    const char* desktop = std::getenv("XDG_CURRENT_DESKTOP");
    const bool kde =
        desktop != nullptr && std::string_view(desktop).find("KDE") != std::string_view::npos;
    return kde ? std::vector{kdialog, zenity} : std::vector{zenity, kdialog};
}

}  // namespace

DialogReply ask_desktop(const DialogRequest& request, const std::atomic<bool>& cancel) {
    std::string problem = "Install zenity or kdialog for your desktop's own dialog.";
    for (const Words& command : dialog_commands(request)) {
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
        } catch (const std::runtime_error& error) {
            problem = fmt::format("The desktop's dialog did not start: {}", error.what());
        }
    }
    return {"", problem};
}

}  // namespace juliascope
