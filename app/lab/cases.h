// The problems that a student's kernel is tried on, each with its right answer.
#pragma once

#include "app/lab/exercise.h"
#include "render/compute/device.h"

namespace juliascope {

using Words32 = std::vector<std::uint32_t>;

struct Case {
    std::string name;
    Size size;  // As launch() is told it. A list has a height of 1.
    Precision precision = Precision::automatic;
    bool timed = false;
    unsigned blocks = 0;  // If not 0, the grid has so many, whatever launch() says.

    Job job{};  // For a kernel that draws.
    std::vector<Words32> inputs{};
    Words32 expected{};
};

// The simplest come first, so that the first failure has the plainest cause. `timed` adds a large
// one in each precision. The answers are the CPU's.
std::vector<Case> cases_for(const Exercise& exercise, bool timed);

// A picture of the Julia set of z² + c, with that device's counts for its answer.
Case picture_case(std::string name, const Scene& scene, Size size, Precision precision,
                  Device& device);

}  // namespace juliascope
