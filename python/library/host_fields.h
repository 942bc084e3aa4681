// Makes the array of a field other than the count, in host memory.
#pragma once

#include <array>

#include "render/export/fields.h"

namespace juliascope::library {

// Allocating costs more than the work does, so a buffer is reused once the caller has released it.
class HostFields {
public:
    struct Values {
        std::shared_ptr<Memory> memory;
        std::size_t unknown = 0;  // How many pixels have no known value.
    };

    // `results` is in host memory, and was computed for that job.
    Values make(Field field, const Colouring& colouring, const Job& job, const Surface& results,
                int threads);

private:
    // A caller's loop often holds one array while it asks for the next.
    std::array<std::shared_ptr<Memory>, 2> buffers_;
};

}  // namespace juliascope::library
