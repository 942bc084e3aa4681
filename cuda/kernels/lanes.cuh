// The mask for a vote or a shuffle in which every lane of a warp takes part.
#pragma once

namespace juliascope {

constexpr unsigned all_lanes = 0xffffffff;

}  // namespace juliascope
