// What the way of queuing work costs: streams against one stream, and a graph against launches.
#pragma once

#include "app/bench/trial.h"

namespace juliascope {

// On scenes of their own. In each group, the good way comes first and then the plain one. The rest
// are for scale. The rig must have a GPU.
std::vector<Measurement> queueing_costs(const Rig& rig);

}  // namespace juliascope
