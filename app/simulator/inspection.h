// Watches each access to memory: for races, for shared memory that is read before it is written,
// and for how well the lanes' addresses suit the hardware.
#pragma once

#include "app/simulator/threads.h"

namespace juliascope::simulator {

// Addresses are generic. This one's must be inside an allocation or the block's shared memory.
void note_use(Grid& grid, Warp& warp, const Instruction& instruction, unsigned lane, Word address,
              bool changes_value);

void measure_traffic(Grid& grid, const Instruction& instruction, const Row& addresses, Mask active);
Traffic worst_traffic(const Grid& grid);

}  // namespace juliascope::simulator
