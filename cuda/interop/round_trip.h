// Tests whether two ways into memory, such as CUDA's and OpenGL's, lead to the same bytes.
#pragma once

#include <algorithm>
#include <array>

#include "render/compute/memory.h"

namespace juliascope {

// Whether `memory` gives back what `write(offset, bytes)` stores. Its contents are kept.
template <typename Write>
bool sees_what_is_written(const Memory& memory, Write write) {
    using Word = std::array<std::byte, 4>;
    const std::size_t last = memory.capacity - sizeof(Word);
    Word old{};
    memory.read(last, old);
    Word sent{};
    std::ranges::transform(old, sent.begin(), std::bit_not());
    write(last, std::span<const std::byte>(sent));
    Word seen = old;  // A read that does nothing then counts as a failure.
    memory.read(last, seen);
    memory.write(last, old);
    return seen == sent;
}

}  // namespace juliascope
