// What to tell a user whose GPU this build has no code for.
#pragma once

#include <string>

namespace juliascope {

// `architecture` is 61 for sm_61, and `toolkit` is the major version that made this build.
std::string advice_for_missing_code(int architecture, int toolkit);

}  // namespace juliascope
