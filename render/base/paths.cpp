#include "render/base/paths.h"

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/base/system.h"
#include "render/base/text.h"

namespace juliascope {
namespace fs = std::filesystem;

fs::path full_path(const fs::path& path) {
    if (this_system == System::windows && path.string().find_first_not_of("/\\") == 2) return path;
    std::error_code error;
    const fs::path full = fs::absolute(path, error);
    return error ? path : full;
}

bool name_is_taken(const fs::path& path) {
    std::error_code error;
    return fs::exists(fs::symlink_status(path, error));
}

fs::path unused_name(const fs::path& path) {
    fs::path candidate = path;
    for (int number = 2; name_is_taken(candidate); ++number) {
        candidate.replace_filename(
            fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
    }
    return candidate;
}

bool is_pipe_or_device(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw InputError(
            fmt::format("cannot make the folder {}: {}.", quote(folder.string()), error.message()));
}

fs::path temporary_folder() {
    std::error_code error;
    fs::path folder = fs::temp_directory_path(error);
    if (error) throw std::runtime_error(no_temporary_file("the folder for them does not exist"));
    return folder;
}

std::string no_temporary_file(const std::string& reason) {
    return fmt::format("cannot make temporary files: {}. Set {} to a folder that you can write to.",
                       reason, this_system == System::windows ? "TMP" : "TMPDIR");
}

std::optional<std::string> shortage_of_space(const fs::path& folder, std::uintmax_t bytes) {
    std::error_code error;
    const fs::space_info space = fs::space(folder, error);
    if (error || space.capacity == 0 || space.available >= bytes) return std::nullopt;
    return fmt::format("not enough space on the disk. It needs {} bytes, and {} are free",
                       with_commas(bytes), with_commas(space.available));
}

}  // namespace juliascope
