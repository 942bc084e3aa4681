// Runs a compiled kernel on its exercise's cases, and on any views of the window, and times it.
#pragma once

#include <functional>
#include <map>

#include "app/bench/statistics.h"
#include "app/lab/compile.h"
#include "app/lab/mistakes.h"
#include "app/simulator/observations.h"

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
    bool wants_picture = false;  // Of the first view, or else the first wrong or timed case.
};

struct CaseResult {
    std::string name;
    Size size;
    Precision precision = Precision::automatic;
    bool is_half = false;
    LaunchDims dims;
    Mistakes mistakes;

    // The rest is for a large case or a view. The simulator gives no times, and no occupancy.
    bool is_measured = false;
    double share = 1;  // Of the pixels. It is less for the simulator or a display's watchdog.
    Spread time;
    int registers = 0;
    double occupancy = 0;
    double lane_use = 0;                      // 0 if it is not known.
    std::map<std::string, double> rivals_ms;  // Built-in kernels, on the same picture.
    double differs_from_double = -1;  // These are negative unless the exercise is about them.
    double coalescing = -1;
    double bank_ways = -1;

    [[nodiscard]] bool is_simulated() const { return is_measured && time.runs == 0; }
};

enum class Mark : std::uint8_t { right = 0, wrong = 128, unwritten = 255 };

struct CheckResult {
    Grade grade = Grade::not_run;
    std::string problem;  // Unless it is right: a clause that says why not.
    int line = 0;         // That the simulator stopped the kernel on, or 0.
    std::string hint;
    bool only_on_view = false;  // It ran out of time there, after all the cases had ended.
    std::string gpu;
    bool is_simulated = false;
    std::vector<simulator::Finding> findings;
    std::vector<CaseResult> cases;
    std::vector<CaseResult> views;
    std::string printed;  // By the kernel: the first few lines.

    // The picture, if it was wanted, as bytes: a count that is at most the limit, and a Mark, for
    // each pixel. A view's has the size that was ordered.
    Size picture_size;
    std::string counts;
    std::string marks;
};

// Is told how long the work that follows may take, and what the result is if it takes longer.
using SetDeadline = std::function<void(double seconds, const CheckResult& otherwise)>;

// This is for a child process; see child.h.
CheckResult check_here(ModuleRunner& gpu, const CheckOrder& order, const SetDeadline& set_deadline);

}  // namespace juliascope
