#include "python/library/host_fields.h"

#include <algorithm>
#include <cstring>

namespace juliascope::library {

HostFields::Values HostFields::make(Field field, const Colouring& colouring, const Job& job,
                                    const Surface& results, int threads) {
    const int width = results.size().width;
    const int height = results.size().height;
    const std::size_t value_bytes = holds_doubles(field) ? 8 : 4;
    const std::size_t bytes = results.size().area() * value_bytes;
    std::swap(buffers_[0], buffers_[1]);
    if (buffers_[0].use_count() != 1 || buffers_[0]->capacity != bytes)
        buffers_[0] = allocate_on_host(bytes);
    std::byte* const out = buffers_[0]->address;

    const int strip_rows = std::max(1, 8192 / width);  // Such a strip stays in a core's cache.
    std::size_t unknown = 0;
#pragma omp parallel for num_threads(threads) reduction(+ : unknown)
    for (int row = 0; row < height; row += strip_rows) {
        const FieldValues strip =
            values_of(field, job, results, {row, std::min(strip_rows, height - row)}, colouring);
        std::memcpy(out + Size{width, row}.area() * value_bytes, strip.bytes.data(),
                    strip.bytes.size());
        unknown += strip.unknown;
    }
    return {buffers_[0], unknown};
}

}  // namespace juliascope::library
