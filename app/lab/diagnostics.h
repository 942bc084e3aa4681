// The compiler's complaints, each at its line of the student's file.
#pragma once

#include <string>
#include <vector>

#include "app/lab/exercise.h"

namespace juliascope {

struct Diagnostic {
    bool is_error = true;  // Or else it is a warning.
    int line = 0;          // From 1. It is 0 if the fault has no place.
    int column = 0;        // Likewise.
    std::string message;

    bool operator==(const Diagnostic&) const = default;
};

// The lab adds lines of its own to a file, under this name: the first calls launch(), and the rest
// look at the kernel.
constexpr std::string_view appendix_name = "what-the-lab-adds";

// `name` is the one that NVRTC was given for `source`.
std::vector<Diagnostic> read_log(std::string_view log, std::string_view name,
                                 std::string_view source, const Exercise& exercise);

// As compilers write it, so that an editor can go to the place: "a.cu:3:14: error: ...".
std::string diagnostic_text(const Diagnostic& diagnostic, std::string_view path);

}  // namespace juliascope
