// Runs a compiled kernel on its exercise's cases, and on any views of the window, and times it.
#pragma once

#include <functional>
#include <map>

#include "app/bench/statistics.h"
#include "app/lab/compile.h"
#include "app/lab/mistakes.h"

namespace juliascope {

// A kernel with either of the first two has run to its end.
enum class Grade { right, wrong, crashed, timed_out, not_run, does_not_compile };
constexpr std::array<std::string_view, 6> grade_names{"right",     "wrong",   "crashed",
                                                      "timed out", "not run", "does not compile"};

struct CheckOrder {
    Compilation compilation;
    double limit_s = 5;  // For each launch.
    // Unless the user has chosen that limit, a GPU that drives a display gets a shorter one.
    bool limit_is_chosen = false;

    // If there is a view, the kernel is timed on that and not on a large case.
    std::string view;  // As a scene file, of the Julia set of z² + c.
    Size view_size;
    std::vector<Precision> view_precisions;
    bool wants_picture = false;
};

struct CaseResult {
    std::string name;
    Size size;
    Precision precision = Precision::automatic;
    LaunchDims dims;
    Mistakes mistakes;

    // The rest is for a case that is timed.
    double share = 1;  // Of the pixels. It is less if the display's watchdog allows no more.
    Spread time;
    int registers = 0;
    double occupancy = 0;
    double lane_use = 0;                      // 0 if it is not known.
    std::map<std::string, double> rivals_ms;  // Built-in kernels, on the same picture.
};

enum class Mark : std::uint8_t { right = 0, wrong = 128, unwritten = 255 };

struct CheckResult {
    Grade grade = Grade::not_run;
    std::string problem;  // Unless it is right: a clause that says why not.
    std::string hint;
    bool only_on_view = false;  // It ran out of time there, after all the cases had ended.
    std::string gpu;
    std::vector<CaseResult> cases;
    std::vector<CaseResult> views;
    std::string printed;  // By the kernel: the first few lines.

    // Of the first view, if it was wanted, as bytes: a count that is at most the limit, and a Mark,
    // for each pixel of the size that was ordered.
    std::string counts;
    std::string marks;
};

// Is told how long the work that follows may take, and what the result is if it takes longer.
using SetDeadline = std::function<void(double seconds, const CheckResult& otherwise)>;

// This is for a child process; see child.h.
CheckResult check_here(ModuleRunner& gpu, const CheckOrder& order, const SetDeadline& set_deadline);

}  // namespace juliascope
