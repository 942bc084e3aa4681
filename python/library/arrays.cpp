#include "python/library/arrays.h"

#include "python/library/attempt.h"

namespace juliascope::library {
namespace {

std::vector<std::size_t> shape_of(Size size) {
    return {static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width)};
}

Array moved_to(const std::shared_ptr<Memory>& memory, Array array, std::optional<int> gpu) {
    array.owner = memory;
    array.values = memory->address;
    array.gpu = gpu;
    return array;
}

}  // namespace

Array array_of_counts(const Surface& counts, std::optional<int> gpu) {
    return {counts.memory(), counts.address(Channel::count), Element::uint32,
            shape_of(counts.size()), gpu};
}

Array array_of_colours(const Surface& colours, PixelFormat format, std::optional<int> gpu) {
    Array array{colours.memory(), colours.address(format.channel()),
                format.bits == 8 ? Element::uint8 : Element::uint16, shape_of(colours.size()), gpu};
    array.shape.push_back(format.transparent == Transparent::none ? 3 : 4);
    return array;
}

Array array_of_field(Field field, const std::shared_ptr<Memory>& values, Size size,
                     std::optional<int> gpu) {
    return {values, values->address, holds_doubles(field) ? Element::float64 : Element::uint32,
            shape_of(size), gpu};
}

Array copied_to_gpu(const Array& array, const Allocator& allocator, int gpu) {
    const std::shared_ptr<Memory> memory = allocator(bytes_in(array));
    memory->write(0, {static_cast<const std::byte*>(array.values), bytes_in(array)});
    return moved_to(memory, array, gpu);
}

Array in_host_memory(const Array& array) {
    if (!array.gpu) return array;
    // The owner of an array on a GPU is always a Memory.
    const auto& source = *static_cast<const Memory*>(array.owner.get());
    const std::shared_ptr<Memory> memory = allocate_on_host(bytes_in(array));
    source.read(static_cast<std::size_t>(static_cast<std::byte*>(array.values) - source.address),
                {memory->address, bytes_in(array)});
    return moved_to(memory, array, std::nullopt);
}

std::size_t bytes_in(const Array& array) {
    std::size_t bytes = bytes_in(array.element);
    for (const std::size_t length : array.shape) bytes *= length;
    return bytes;
}

std::optional<Array> on_host(Call& call, const Array& array) {
    return attempt(call, [&] { return in_host_memory(array); });
}

}  // namespace juliascope::library
