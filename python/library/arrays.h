// From the engine's surfaces to arrays, and between the host and a GPU.
#pragma once

#include "python/library/library.h"
#include "render/export/fields.h"
#include "render/scene/pixel_format.h"

namespace juliascope::library {

// These two share the surface's memory. `gpu` is the GPU that has it, if one does.
Array array_of_counts(const Surface& counts, std::optional<int> gpu);
Array array_of_colours(const Surface& colours, PixelFormat format, std::optional<int> gpu);

Array array_of_field(Field field, std::string bytes, Size size);
Array array_of_doubles(const std::shared_ptr<Memory>& doubles, Size size, int gpu);

// `array` is in host memory, and `allocator` is that GPU's.
Array copied_to_gpu(const Array& array, const Allocator& allocator, int gpu);
// Gives the array itself if it is there already.
Array in_host_memory(const Array& array);

std::size_t bytes_in(const Array& array);

}  // namespace juliascope::library
