#include "app/state/user_folders.h"

#include <cstdlib>

#include "render/base/paths.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

// The XDG specification says to ignore a relative path.
fs::path below(const char* variable, const fs::path& rest) {
    const char* folder = std::getenv(variable);
    return folder != nullptr && *folder != 0 && full_path(folder) == folder ? folder / rest
                                                                            : fs::path();
}

struct Places {
    const char* windows_variable;
    const char* xdg_variable;
    fs::path xdg_default;
};

fs::path in_user_folder(const Places& places, const char* name, System system) {
    const fs::path own = fs::path("juliascope") / name;
    if (system == System::windows) return below(places.windows_variable, own);
    if (fs::path chosen = below(places.xdg_variable, own); !chosen.empty()) return chosen;
    if (system == System::macos) return below("HOME", "Library/Application Support" / own);
    return below("HOME", places.xdg_default / own);
}

}  // namespace

fs::path home_folder(System system) {
    return below(system == System::windows ? "USERPROFILE" : "HOME", "");
}

fs::path state_path(const char* name, System system) {
    return in_user_folder({"LOCALAPPDATA", "XDG_STATE_HOME", ".local/state"}, name, system);
}

fs::path data_path(const char* name, System system) {
    return in_user_folder({"APPDATA", "XDG_DATA_HOME", ".local/share"}, name, system);
}

void make_user_folder(const fs::path& folder) {
    if (folder.empty()) {
        throw std::runtime_error(this_system == System::windows
                                     ? "there is no AppData folder. Set APPDATA and LOCALAPPDATA."
                                     : "there is no home folder. Set HOME.");
    }
    make_folder(folder);
}

}  // namespace juliascope
