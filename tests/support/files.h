// Folders, files and waiting, for tests on any system.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace juliascope::test {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

// A new, empty folder that goes away with its owner.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
    [[nodiscard]] Words names() const;

private:
    std::filesystem::path path_;
};

std::string read_text(const std::filesystem::path& path);
void write_text(const std::filesystem::path& path, const std::string& text);

// A file of the project, and one under tests/samples.
std::filesystem::path source_file(const std::string& name);
std::filesystem::path sample(const std::string& name);
// A file that the build has put beside the tests.
std::filesystem::path built_file(const std::string& name);

// Has this process keep its state and bookmarks there.
void use_as_home(const Folder& folder);

// Polls until `condition` holds. The limit is far above any real wait, so that speed is not tested.
[[nodiscard]] bool eventually(const std::function<bool()>& condition, double seconds = 60);

}  // namespace juliascope::test
