// XaoS's .xpf files: a list of commands such as (view 0 0 2.5 2.5).
#pragma once

#include "render/formats/document.h"

namespace juliascope {

// Throws InputError, also for a position whose shape cannot be kept.
Entry read_xpf(std::string_view text);

}  // namespace juliascope
