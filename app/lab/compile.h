// Compiles a student's file, in each precision that its exercise has.
#pragma once

#include "app/lab/diagnostics.h"
#include "render/scene/scene.h"

namespace juliascope {

struct CompileOrder {
    std::string path;  // It gives the file's name, and the folder of its own headers.
    std::string source;
    int architecture = 0;  // These two are as Nvrtc takes them.
    int driver = 0;
    std::size_t part = 0;        // Which of the exercise's precisions.
    bool only_diagnose = false;  // The result then has no binaries.
};

struct Binary {
    Precision precision = Precision::automatic;  // That is, none, for a kernel that is no template.
    std::string symbol;
    std::string ptx;          // Of the kernel alone, with its source lines as comments.
    std::string cubin;        // Empty if the GPU is newer than the compiler.
    std::string whole_ptx{};  // As the compiler wrote it.
    int registers = 0;        // A thread. 0 unless there is a cubin.
    bool is_half = false;     // Real is __half, whatever `precision` says.
};

struct Compilation {
    std::string exercise;
    int architecture = 0;
    std::vector<Diagnostic> diagnostics;
    std::vector<Binary> binaries;  // None if it did not compile.
    std::string source_name{};     // As the PTX has it.

    // The one in that precision, or else the first.
    [[nodiscard]] const Binary& in(Precision precision, bool is_half = false) const {
        for (const Binary& binary : binaries) {
            if (binary.precision == precision && binary.is_half == is_half) return binary;
        }
        return binaries.front();
    }
};

// Each binary also has this kernel, (Work, Launch*), which stores what the file's launch() returns.
constexpr const char* launch_probe = "juliascope_launch";

// The number of precisions that a file is compiled in.
std::size_t parts_to_compile(std::string_view source);

// Compiles one part. A compiler can crash, or never end, so this is for a child process; see
// child.h. Throws std::runtime_error if there is no compiler.
Compilation compile_here(const CompileOrder& order);

}  // namespace juliascope
