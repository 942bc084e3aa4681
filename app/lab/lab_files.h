// The sources that the program carries for the lab: the course, and the ladder's kernels.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace juliascope {

// By their paths in the project, such as "course/lab.cuh".
const std::map<std::string_view, std::string_view>& lab_files();

struct CourseWritten {
    std::vector<std::string> written;
    std::vector<std::string> kept;  // They were there already.
};

// Writes the exercises into a folder, which it makes if need be. It never replaces a file. Throws
// InputError.
CourseWritten write_course(const std::filesystem::path& folder, bool with_solutions);

// Writes the lab's headers that a kernel's text includes, unless they are there, so that nvcc can
// compile that kernel in that folder.
void write_headers_for(std::string_view source, const std::filesystem::path& folder);

}  // namespace juliascope
