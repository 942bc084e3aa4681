#include "render/compute/count_buffer.h"

#include <cstring>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace juliascope {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

}  // namespace

std::size_t result_bytes(Size size, bool with_fractions) {
    return size.area() * (sizeof(std::uint32_t) + (with_fractions ? sizeof(std::uint16_t) : 0));
}

Pixels results_in(void* memory, Size size, bool with_fractions) {
    auto* counts = static_cast<std::uint32_t*>(memory);
    void* after = counts + size.area();
    return {counts, with_fractions ? static_cast<std::uint16_t*>(after) : nullptr};
}

void CountBuffer::reshape(Size size, bool with_fractions) {
    const std::size_t bytes = result_bytes(size, with_fractions);
    if (bytes > capacity_) {
        memory_.reset(::operator new (bytes, std::align_val_t{huge_page_bytes}));
        capacity_ = bytes;
#ifdef __linux__
        // Touching fresh memory 4 KiB at a time can cost as much as computing what goes into it.
        madvise(memory_.get(), bytes, MADV_HUGEPAGE);
#endif
    }
    size_ = size;
    pixels_ = results_in(memory_.get(), size, with_fractions);
}

void CountBuffer::poison() {
    std::memset(memory_.get(), 0xff, result_bytes(size_, pixels_.fractions != nullptr));
}

void CountBuffer::Release::operator()(void* memory) const {
    ::operator delete (memory, std::align_val_t{huge_page_bytes});
}

}  // namespace juliascope
