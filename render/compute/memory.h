// A block of memory, wherever it lies.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

namespace juliascope {

enum class Place { host, cuda, opengl };

// This base class only borrows the block. Each kind of memory that owns one derives from it.
class Memory {
public:
    Memory(Place where, std::size_t bytes, void* start)
        : place(where), capacity(bytes), address(static_cast<std::byte*>(start)) {}
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;
    virtual ~Memory() = default;

    // write() copies from host memory into the block, and read() copies back.
    virtual void write(std::size_t offset, std::span<const std::byte> bytes) const;
    virtual void read(std::size_t offset, std::span<std::byte> bytes) const;

    const Place place;
    const std::size_t capacity;
    std::byte* const address;  // In the place's own address space. OpenGL has none.
};

class HostMemory : public Memory {
public:
    explicit HostMemory(std::size_t bytes);
    ~HostMemory() override;
};

// Gives at least that many bytes.
using Allocator = std::function<std::shared_ptr<Memory>(std::size_t bytes)>;

std::shared_ptr<Memory> allocate_on_host(std::size_t bytes);

// From now on, a large block goes back to the system when it is freed. A program that runs for
// long, with pictures of many sizes, would otherwise keep growing. Call it before starting threads.
void return_freed_blocks();

}  // namespace juliascope
