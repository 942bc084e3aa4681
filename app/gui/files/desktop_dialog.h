// The desktop's own dialog for choosing a file.
#pragma once

#include <atomic>
#include <filesystem>
#include <string>

#include "render/base/system.h"

namespace juliascope {

struct DialogRequest {
    std::string title;
    bool saving = false;
    std::filesystem::path suggestion;
};

struct DialogReply {
    std::string path;     // Empty if the user cancelled.
    std::string problem;  // Why there was no dialog.
};

// Windows' dialog belongs to the window, and runs on its thread. Any other is a program of its own.
constexpr bool dialog_is_modal = this_system == System::windows;

DialogReply ask_desktop(const DialogRequest& request, const std::atomic<bool>& cancel);

}  // namespace juliascope
