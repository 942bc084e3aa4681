#include "render/compute/surface.h"

#include <cstring>

namespace juliascope {

void Surface::reshape(Size size, Channels channels) {
    size_ = size;
    channels_ = channels;
    if (memory_ && memory_->capacity >= bytes()) return;
    memory_.reset();  // First, so that the old and the new need not both fit.
    memory_ = allocator_(bytes());
}

Surface Surface::seen_at(Place place, void* address) const {
    Surface surface = *this;
    surface.memory_ = std::make_shared<Memory>(place, bytes(), address);
    return surface;
}

std::size_t Surface::plane_bytes(Channel channel) const {
    // A GPU then reads a warp's values in the fewest pieces.
    constexpr std::size_t alignment = 256;
    if (!channels_.has(channel)) return 0;
    return divide_up(size_.area() * bytes_of(channel), alignment) * alignment;
}

std::size_t Surface::bytes() const {
    return offset(all_channels.back()) + plane_bytes(all_channels.back());
}

std::size_t Surface::pitch(Channel channel) const {
    return static_cast<std::size_t>(size_.width) * bytes_of(channel);
}

std::size_t Surface::offset(Channel channel, int row) const {
    std::size_t before = static_cast<std::size_t>(row) * pitch(channel);
    for (const Channel other : all_channels) before += other < channel ? plane_bytes(other) : 0;
    return before;
}

void* Surface::address(Channel channel, int row) const {
    return channels_.has(channel) ? memory_->address + offset(channel, row) : nullptr;
}

Pixels Surface::pixels(Channels wanted) const {
#define JULIASCOPE_ROW(name, array, Value, is_traced)                                        \
    wanted.has(Channel::name) ? static_cast<decltype(Pixels::array)>(address(Channel::name)) \
                              : nullptr,
    return {JULIASCOPE_ORBIT_CHANNELS(JULIASCOPE_ROW)};
#undef JULIASCOPE_ROW
}

void Surface::copy_rows(const Surface& from, RowRange rows) const {
    for (const Channel channel : all_channels) {
        if (rows.count <= 0 || !channels_.has(channel)) continue;
        memory_->write(offset(channel, rows.first), from.bytes_of_rows(channel, rows));
    }
}

void Surface::read_counts_into(std::vector<std::uint32_t>& counts, RowRange rows) const {
    counts.resize(Size{size_.width, rows.count}.area());
    memory_->read(offset(Channel::count, rows.first), std::as_writable_bytes(std::span(counts)));
}

std::vector<std::uint32_t> Surface::read_counts(RowRange rows) const {
    std::vector<std::uint32_t> counts;
    read_counts_into(counts, rows);
    return counts;
}

void Surface::poison() const {
    std::memset(memory_->address, 0xff, bytes());
}

}  // namespace juliascope
