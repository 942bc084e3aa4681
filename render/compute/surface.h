// Where results go: a plane for each channel, one after another, each row after row from the top.
// The caller owns it, and its allocator decides whether it lies in host, CUDA or OpenGL memory.
// Copies of a surface share that memory.
#pragma once

#include <cstdint>
#include <vector>

#include "render/base/size.h"
#include "render/compute/memory.h"
#include "render/core/channels.h"
#include "render/core/frame.h"
#include "render/scene/palette.h"

namespace juliascope {

class Surface {
public:
    explicit Surface(Allocator allocator = allocate_on_host) : allocator_(std::move(allocator)) {}
    Surface(Size size, Channels channels, Allocator allocator = allocate_on_host)
        : allocator_(std::move(allocator)) {
        reshape(size, channels);
    }

    // Leaves the contents undefined. Allocates only to grow.
    void reshape(Size size, Channels channels);
    // Frees the memory until the next reshape(). If the memory has another holder, as a pixel
    // buffer that CUDA draws in does, nothing would be freed yet, so the surface keeps it.
    void release() {
        if (memory_.use_count() == 1) *this = Surface(allocator_);
    }
    // The same planes, in memory that is only borrowed.
    [[nodiscard]] Surface seen_at(Place place, void* address) const;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Channels channels() const { return channels_; }
    [[nodiscard]] const std::shared_ptr<Memory>& memory() const { return memory_; }
    [[nodiscard]] Place place() const { return memory_->place; }

    // In bytes.
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] std::size_t pitch(Channel channel) const;
    [[nodiscard]] std::size_t offset(Channel channel, int row = 0) const;

    // Null for a channel that the surface lacks. address() and pixels() are not for OpenGL memory.
    [[nodiscard]] void* address(Channel channel, int row = 0) const;
    [[nodiscard]] Pixels pixels() const { return pixels(channels_); }
    [[nodiscard]] Pixels pixels(Channels wanted) const;

    // These work in any kind of memory. `from` is in host memory, and has the same shape.
    void copy_rows(const Surface& from, RowRange rows) const;
    void read_counts_into(std::vector<std::uint32_t>& counts, RowRange rows) const;
    [[nodiscard]] std::vector<std::uint32_t> read_counts(RowRange rows) const;
    [[nodiscard]] std::vector<std::uint32_t> read_counts() const {
        return read_counts({0, size_.height});
    }

    // The rest is for host memory.
    template <typename Value>
    [[nodiscard]] std::span<const Value> plane(Channel channel) const {
        return {static_cast<const Value*>(address(channel)),
                channels_.has(channel) ? size_.area() : 0};
    }
    [[nodiscard]] std::span<const std::uint32_t> counts() const {
        return plane<std::uint32_t>(Channel::count);
    }
    [[nodiscard]] std::span<const std::uint16_t> fractions() const {
        return plane<std::uint16_t>(Channel::fraction);
    }
    [[nodiscard]] std::span<const std::uint16_t> basins() const {
        return plane<std::uint16_t>(Channel::basin);
    }
    [[nodiscard]] std::span<const Rgb> colours() const { return plane<Rgb>(Channel::rgb); }
    [[nodiscard]] std::span<const std::byte> bytes_of_rows(Channel channel, RowRange rows) const {
        return {static_cast<const std::byte*>(address(channel, rows.first)),
                static_cast<std::size_t>(rows.count) * pitch(channel)};
    }

    // Fills the surface with a count that no scene has, so that a missed pixel shows.
    void poison() const;

private:
    [[nodiscard]] std::size_t plane_bytes(Channel channel) const;

    Allocator allocator_;
    std::shared_ptr<Memory> memory_;
    Size size_;
    Channels channels_;
};

}  // namespace juliascope
