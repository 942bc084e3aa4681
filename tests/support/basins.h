// Basins, as the program numbers them and as a test compares them.
#pragma once

#include <optional>

#include "tests/support/scenes.h"

namespace juliascope::test {

// What --field basin writes for the scene, from the CPU.
std::vector<std::uint32_t> basin_numbers(Scene scene, Size size);

// The share of the judged pixels that agree, with the best pairing of the two numberings. 0 stands
// for no basin in both.
double share_in_right_basin(const std::vector<std::uint32_t>& got,
                            const std::vector<std::optional<std::uint32_t>>& right);

}  // namespace juliascope::test
