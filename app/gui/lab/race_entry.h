// A student's kernel in the classroom's race.
#pragma once

#include "app/bench/measurement.h"
#include "app/lab/child.h"

namespace juliascope {

struct Entrant {
    std::string name;
    std::shared_ptr<const Compilation> compilation;  // Null if there is none.

    bool operator==(const Entrant&) const = default;
};

// Times the entrant on the scene that the others have raced on, and gives a row for each precision.
// Throws std::runtime_error, with a sentence, if it cannot take part.
std::vector<Measurement> enter_race(const Entrant& entrant, const BenchScene& scene,
                                    const std::vector<Measurement>& others, CheckChild& child,
                                    const std::atomic<bool>* cancel);

}  // namespace juliascope
