// Makes a field of doubles on a GPU, for a caller whose results are to stay there. The values are
// those that render/export/fields.h works out on the host.
#pragma once

#include "render/compute/device.h"

namespace juliascope {

struct GpuField {
    std::shared_ptr<Memory> doubles;  // One for each pixel.
    std::size_t unknown = 0;          // How many of them are NaN.
};

// `gpu` has computed `results` in its own memory. The field is their exact distances if they have
// that channel, and otherwise their smooth counts.
GpuField field_on_gpu(Device& gpu, const Surface& results);

}  // namespace juliascope
