// Where the program keeps things, by the XDG specification. A path is empty if there is no home.
#pragma once

#include <filesystem>

namespace juliascope {

std::filesystem::path state_path(const char* name);
std::filesystem::path data_path(const char* name);

// Throws std::runtime_error.
void make_user_folder(const std::filesystem::path& folder);

}  // namespace juliascope
