#include "app/state/user_folders.h"

#include <cstdlib>

#include "render/base/atomic_file.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

// The specification says to ignore a relative path.
fs::path in_user_folder(const char* xdg_variable, const char* below_home, const char* name) {
    for (const auto& [variable, below] :
         {std::pair{xdg_variable, ""}, std::pair{"HOME", below_home},
          std::pair{"LOCALAPPDATA", ""}}) {
        const char* folder = std::getenv(variable);
        if (folder != nullptr && fs::path(folder).is_absolute())
            return fs::path(folder) / below / "juliascope" / name;
    }
    return {};
}

}  // namespace

fs::path state_path(const char* name) {
    return in_user_folder("XDG_STATE_HOME", ".local/state", name);
}

fs::path data_path(const char* name) {
    return in_user_folder("XDG_DATA_HOME", ".local/share", name);
}

void make_user_folder(const fs::path& folder) {
    if (folder.empty()) throw std::runtime_error("there is no home folder. Set HOME.");
    make_folder(folder);
}

}  // namespace juliascope
