// The problems that a student's kernel is tried on, each with its right answer.
#pragma once

#include <functional>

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
    unsigned gpus = 1;    // launch() is told of the multiprocessors of so many.

    // For a picture that was made smaller: the share of the pixels that it has kept.
    double share = 1;

    bool is_half = false;  // The kernel gets the job's floats as halves.
    // For the exercise on half: the share of the counts that are not those of double.
    std::optional<double> differs_from_double{};

    Job job{};  // For a kernel that draws.
    std::vector<Words32> inputs{};
    Words32 expected{};
};

// Gives the size at which to draw a large picture, which may be less than the one that is wanted.
using FitSize = std::function<Size(const Scene& scene, Size wanted, Precision precision)>;

// The simplest come first, so that the first failure has the plainest cause. `timed` adds a large
// one in each precision, and needs `fit`. The answers are the CPU's.
std::vector<Case> cases_for(const Exercise& exercise, bool timed, const FitSize& fit = {});

// As large as the timed picture is meant to be, but with so low a limit that the simulator is
// quick.
Case shallow_large_case();

// A picture to transpose. Its counts are all different, so none can land rightly by chance.
Case transpose_case(std::string name, Size size);

// A picture of the Julia set of z² + c, with that device's counts for its answer.
Case picture_case(std::string name, const Scene& scene, Size size, Precision precision,
                  Device& device);
// The same for a large picture, on which the kernel is timed.
Case timed_picture_case(std::string name, const Scene& scene, Size wanted, Precision precision,
                        Device& device, const FitSize& fit);

}  // namespace juliascope
