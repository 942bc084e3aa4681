// Stands in for OpenGL's memory: it has no address, so it can only be written and read.
#pragma once

#include "render/compute/surface.h"

namespace juliascope::test {

class ScreenMemory final : public Memory {
public:
    explicit ScreenMemory(std::size_t bytes, Place where = Place::opengl)
        : Memory(where, bytes, nullptr), held_(bytes) {}

    void write(std::size_t offset, std::span<const std::byte> bytes) const override {
        held_.write(offset, bytes);
    }
    void read(std::size_t offset, std::span<std::byte> bytes) const override {
        held_.read(offset, bytes);
    }

private:
    HostMemory held_;
};

inline std::shared_ptr<Memory> allocate_screen_memory(std::size_t bytes) {
    return std::make_shared<ScreenMemory>(bytes);
}

// A copy in host memory, wherever the surface lies.
inline Surface read_back(const Surface& surface) {
    Surface copy(surface.size(), surface.channels());
    surface.memory()->read(0, {copy.memory()->address, copy.bytes()});
    return copy;
}

}  // namespace juliascope::test
