// Compares what a kernel has written with the right answer, and guesses at the cause.
#pragma once

#include <span>

#include "app/lab/cases.h"
#include "cuda/module_runner.h"

namespace juliascope {

// An output starts full of this, and so does a guard of memory on each side of it.
constexpr std::uint32_t never_written = 0xa5a5a5a5;

struct Mistakes {
    std::size_t wrong = 0;
    std::size_t unwritten = 0;
    std::size_t stray = 0;  // Values that were written into the guards.
    std::string first;      // Where the first is, and what should be there.

    [[nodiscard]] bool any() const { return wrong + unwritten + stray > 0; }
};

// `got` is the output alone.
Mistakes find_mistakes(Problem problem, const Case& one, std::span<const std::uint32_t> got,
                       std::size_t stray);

// Such as "12 wrong, 3 never written".
std::string mistakes_text(const Mistakes& mistakes);

// A run that had mistakes, and what else is known that tells of their cause.
struct Evidence {
    Problem problem;
    const Case& one;
    LaunchDims dims;
    Words32 got;
    Mistakes mistakes;
    bool unsteady = false;  // A second run gave other results, or the simulator saw a race.
    bool right_in_other_precision = false;  // On every case.
};

// Names the usual mistake that fits best, or else where to look.
std::string hint_for(const Evidence& evidence);

}  // namespace juliascope
