// Chooses between float and double, and notices when even the choice is too coarse for the view.
#pragma once

#include <string>

#include "render/core/job.h"

namespace juliascope {

struct PrecisionChoice {
    Precision precision = Precision::float64;  // The scene's own, unless that is `automatic`.
    bool resolves = true;                      // False if the picture will show blocks or noise.

    // A sentence for the user if it does not resolve the view, or else nothing.
    [[nodiscard]] std::string warning() const;
};

// The same on every machine and back end, for a given scene and image size.
PrecisionChoice choose_precision(const Scene& scene, Size image);

}  // namespace juliascope
