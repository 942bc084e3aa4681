// From the engine's surfaces to arrays, and between the host and a GPU.
#pragma once

#include "python/library/library.h"
#include "render/export/fields.h"
#include "render/scene/pixel_format.h"

namespace juliascope::library {

// These share the memory that they are given. `gpu` is the GPU that has it, if one does.
Array array_of_counts(const Surface& counts, std::optional<int> gpu);
Array array_of_colours(const Surface& colours, PixelFormat format, std::optional<int> gpu);
Array array_of_field(Field field, const std::shared_ptr<Memory>& values, Size size,
                     std::optional<int> gpu);

// `array` is in host memory, and `allocator` is that GPU's.
Array copied_to_gpu(const Array& array, const Allocator& allocator, int gpu);
// Gives the array itself if it is there already.
Array in_host_memory(const Array& array);

std::size_t bytes_in(const Array& array);

}  // namespace juliascope::library
