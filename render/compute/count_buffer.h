// Host memory for the results of a job.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "render/base/size.h"
#include "render/core/frame.h"

namespace juliascope {

// The counts of `size` pixels, followed by their fractions if any: the layout of every buffer of
// results, on the host, on the GPU and in OpenGL.
std::size_t result_bytes(Size size, bool with_fractions);
Pixels results_in(void* memory, Size size, bool with_fractions);

class CountBuffer {
public:
    CountBuffer() = default;
    CountBuffer(Size size, bool with_fractions) { reshape(size, with_fractions); }

    // Leaves the contents undefined. Allocates only to grow.
    void reshape(Size size, bool with_fractions);

    // Fills the buffer with a count that no scene has, so that a missed pixel shows.
    void poison();

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::span<std::byte> memory() const {
        return {static_cast<std::byte*>(memory_.get()), capacity_};
    }
    [[nodiscard]] Pixels pixels() const { return pixels_; }
    [[nodiscard]] std::span<const std::uint32_t> counts() const {
        return {pixels_.counts, size_.area()};
    }
    [[nodiscard]] std::span<const std::uint16_t> fractions() const {
        return {pixels_.fractions, pixels_.fractions != nullptr ? size_.area() : 0};
    }

private:
    struct Release {
        void operator()(void* memory) const;
    };

    std::unique_ptr<void, Release> memory_;
    std::size_t capacity_ = 0;
    Size size_;
    Pixels pixels_;
};

}  // namespace juliascope
