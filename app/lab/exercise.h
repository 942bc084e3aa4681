// What a kernel's file is asked to do. A line of the file names that, as "// exercise: julia" does.
#pragma once

#include <string_view>

namespace juliascope {

// What the kernel computes, and so what it is given. `ladder` is `julia` in the form of the
// built-in kernels.
enum class Problem { labels, sums, julia, ladder, histogram, edges, total, transpose };

// What is asked for besides the right results.
enum class Rule {
    none,
    any_grid,
    no_double,
    warp_tiles,
    shared_atomics,
    shuffles,
    warp_sum,
    good_traffic
};

struct Exercise {
    std::string_view name;
    Problem problem;
    Rule rule;
    std::string_view kernel;      // The function's name...
    std::string_view parameters;  // ...and its parameters, in which Real is float or double.
    bool has_half = false;        // Real is __half too.

    // Such a kernel is a template, and is compiled in both precisions.
    [[nodiscard]] bool draws() const {
        return problem == Problem::julia || problem == Problem::ladder;
    }
};

// Both throw InputError for a name that no exercise has. A file with no such line is for "julia".
const Exercise& exercise_named(std::string_view name);
const Exercise& exercise_of(std::string_view source);

}  // namespace juliascope
