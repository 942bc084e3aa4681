#include "render/gl/count_layer.h"

#include <bit>

#include "render/core/count_buffer.h"

namespace juliascope {

void CountLayer::begin(const Job& job, const View& view) {
    counts_.resize(job.size());
    fractions_.resize(job.size());
    job_ = job;
    view_ = view;
    clear();
}

void CountLayer::update(FinishedRows rows, const void* results) {
    // OpenGL takes an offset into a pixel buffer in the guise of a pointer.
    const auto at = [&](std::size_t offset) {
        return std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(results) + offset);
    };
    const Size size = job_.size();
    for (const RowRange fresh : rows_since(rows_, rows, size.height)) {
        if (fresh.count <= 0) continue;
        const std::size_t first = Size{size.width, fresh.first}.area();
        counts_.upload(fresh.first, fresh.count, at(first * sizeof(std::uint32_t)));
        fractions_.upload(fresh.first, fresh.count,
                          at(result_bytes(size, false) + first * sizeof(std::uint16_t)));
    }
    rows_ = rows;
}

std::vector<std::uint32_t> CountLayer::read_counts() const {
    std::vector<std::uint32_t> counts(job_.size().area());
    counts_.download(counts.data());
    return counts;
}

}  // namespace juliascope
