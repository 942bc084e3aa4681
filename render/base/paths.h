// Checks and prepares a path before a file is written there.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace juliascope {

// As std::filesystem::absolute, which in MinGW takes \\server\share for a folder of the current
// drive.
std::filesystem::path full_path(const std::filesystem::path& path);

// True even for a symbolic link that leads nowhere.
bool name_is_taken(const std::filesystem::path& path);

// `path` if nothing has that name, or else the first free one of name-2.ext, name-3.ext and so on.
std::filesystem::path unused_name(const std::filesystem::path& path);

// A pipe or a device is written in place, and opening or writing it can wait for ever.
bool is_pipe_or_device(const std::filesystem::path& path);

// Makes any missing parent folders too. Throws InputError.
void make_folder(const std::filesystem::path& folder);

// The system's folder for temporary files, which TMPDIR can name. Throws std::runtime_error.
std::filesystem::path temporary_folder();
// The message for a failure to use that folder.
std::string no_temporary_file(const std::string& reason);

// A message for the user, if the folder's disk has less than `bytes` free.
std::optional<std::string> shortage_of_space(const std::filesystem::path& folder,
                                             std::uintmax_t bytes);

}  // namespace juliascope
