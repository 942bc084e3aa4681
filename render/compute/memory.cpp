#include "render/compute/memory.h"

#include <algorithm>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace juliascope {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

// A small block comes from the heap, with no call to the system.
std::align_val_t alignment_for(std::size_t bytes) {
    return std::align_val_t{bytes < huge_page_bytes / 16 ? 64 : huge_page_bytes};
}

}  // namespace

void Memory::write(std::size_t offset, std::span<const std::byte> bytes) const {
    std::copy(bytes.begin(), bytes.end(), address + offset);
}

void Memory::read(std::size_t offset, std::span<std::byte> bytes) const {
    std::copy_n(address + offset, bytes.size(), bytes.begin());
}

HostMemory::HostMemory(std::size_t bytes)
    : Memory(Place::host, bytes, ::operator new(bytes, alignment_for(bytes))) {
#ifdef __linux__
    // Touching fresh memory 4 KiB at a time can cost as much as computing what goes into it.
    if (bytes >= huge_page_bytes) madvise(address, bytes, MADV_HUGEPAGE);
#endif
}

HostMemory::~HostMemory() {
    ::operator delete(address, alignment_for(capacity));
}

std::shared_ptr<Memory> allocate_on_host(std::size_t bytes) {
    return std::make_shared<HostMemory>(bytes);
}

void return_freed_blocks() {
#ifdef __GLIBC__
    // Left alone, glibc raises this limit to the largest block freed so far, up to 32 MiB.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

}  // namespace juliascope
