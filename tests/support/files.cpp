#include "tests/support/files.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <thread>

#include "render/base/stopwatch.h"

namespace juliascope::test {
namespace fs = std::filesystem;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Folder::Folder() {
    while (path_.empty() || !fs::create_directory(path_))
        path_ = fs::temp_directory_path() /
                ("juliascope-test-" + std::to_string(std::random_device()()));
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

Words Folder::names() const {
    Words names;
    for (const auto& entry : fs::directory_iterator(path_))
        names.push_back(entry.path().filename().string());
    std::sort(names.begin(), names.end());
    return names;
}

std::string read_text(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

void write_text(const fs::path& path, const std::string& text) {
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
}

fs::path source_file(const std::string& name) {
    return fs::path(JULIASCOPE_SOURCE) / name;
}

fs::path sample(const std::string& name) {
    return source_file("tests/samples") / name;
}

fs::path built_file(const std::string& name) {
#ifdef _WIN32
    return fs::path(_pgmptr).replace_filename(name);
#else
    return fs::read_symlink("/proc/self/exe").replace_filename(name);
#endif
}

void use_as_home(const Folder& folder) {
#ifdef _WIN32
    _putenv_s("LOCALAPPDATA", (folder / "state").string().c_str());
    _putenv_s("APPDATA", (folder / "data").string().c_str());
#else
    setenv("XDG_STATE_HOME", (folder / "state").c_str(), 1);
    setenv("XDG_DATA_HOME", (folder / "data").c_str(), 1);
#endif
}

bool eventually(const std::function<bool()>& condition, double seconds) {
    const Stopwatch stopwatch;
    while (!condition()) {
        if (stopwatch.elapsed_ms() > 1000 * seconds) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

}  // namespace juliascope::test
