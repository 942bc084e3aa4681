#include "app/lab/lab_files.h"

#include "app/lab/ladder.h"
#include "render/base/atomic_file.h"
#include "render/base/paths.h"

namespace juliascope {
namespace embedded {

std::map<std::string_view, std::string_view> lab_files();

}  // namespace embedded
namespace {

// A link that leads nowhere counts as a file, too.
bool write_if_new(const std::filesystem::path& path, std::string_view text) {
    std::error_code ignored;
    if (std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) return false;
    make_folder(path.parent_path());
    write_file(path, text, IfExists::refuse, Durability::cached);
    return true;
}

}  // namespace

const std::map<std::string_view, std::string_view>& lab_files() {
    static const std::map<std::string_view, std::string_view> files = embedded::lab_files();
    return files;
}

CourseWritten write_course(const std::filesystem::path& folder, bool with_solutions) {
    constexpr std::string_view course = "course/";
    CourseWritten outcome;
    for (const auto& [path, text] : lab_files()) {
        if (!path.starts_with(course)) continue;
        const std::string name(path.substr(course.size()));
        if (name.starts_with("solutions/") && !with_solutions) continue;
        (write_if_new(folder / name, text) ? outcome.written : outcome.kept).push_back(name);
    }
    return outcome;
}

void write_headers_for(std::string_view source, const std::filesystem::path& folder) {
    if (source.find("\"lab.cuh\"") != std::string_view::npos)
        write_if_new(folder / "lab.cuh", lab_files().at("course/lab.cuh"));
    if (source.find("\"ladder.cuh\"") != std::string_view::npos)
        write_if_new(folder / "ladder.cuh", ladder_header());
}

}  // namespace juliascope
