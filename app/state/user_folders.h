// Where the program keeps things, as each system expects. A path is empty if there is no home.
#pragma once

#include <filesystem>

#include "render/base/system.h"

namespace juliascope {

std::filesystem::path home_folder(System system = this_system);

// State belongs to this machine, and data is the user's own work.
std::filesystem::path state_path(const char* name, System system = this_system);
std::filesystem::path data_path(const char* name, System system = this_system);

// Throws std::runtime_error.
void make_user_folder(const std::filesystem::path& folder);

}  // namespace juliascope
