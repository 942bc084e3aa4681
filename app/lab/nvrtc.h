// NVIDIA's compiler as a library. It is loaded while the program runs, since it is over 100 MB and
// only the lab needs it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace juliascope {

class Nvrtc {
public:
    // Finds one that suits that GPU, such as 90, and a driver for that major version of CUDA.
    // Either may be 0, for any. Throws std::runtime_error, which says how to get one.
    Nvrtc(int architecture, int driver);

    struct Input {
        std::string name;
        std::string source;
        std::map<std::string, std::string> headers;
        std::vector<std::string> options;
        std::string kernel;  // As C++ would name it, such as "julia<float>". It may be empty.
    };

    struct Output {
        std::string log;
        std::string ptx;     // Empty if it did not compile, or no kernel was named.
        std::string cubin;   // Empty, too, if the GPU is newer than this compiler.
        std::string symbol;  // The kernel's name in those.
    };

    [[nodiscard]] Output compile(const Input& input) const;

    // Such as "13.0".
    [[nodiscard]] std::string version() const;
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    // That it compiles for.
    [[nodiscard]] int architecture() const { return architecture_; }

private:
    template <typename... Arguments>
    int call(const char* name, Arguments... arguments) const;
    bool load(const std::filesystem::path& folder, int major, int architecture);
    [[nodiscard]] std::string text_of(void* program, const std::string& what) const;

    void* library_ = nullptr;
    std::filesystem::path path_;
    int major_ = 0;
    int minor_ = 0;
    int architecture_ = 0;
    bool makes_cubins_ = true;
};

}  // namespace juliascope
