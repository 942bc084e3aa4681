#include "render/gl/count_layer.h"

#include "render/compute/count_buffer.h"

namespace juliascope {

void CountLayer::begin(const Job& job, const View& view) {
    const std::size_t bytes = result_bytes(job.size(), true);
    if (!buffer_ || buffer_->capacity() < bytes) {
        // A window that is being enlarged will soon want more.
        buffer_ = std::make_shared<PixelBuffer>(bytes + bytes / 4);
    }
    job_ = job;
    view_ = view;
    clear();
}

void CountLayer::upload(FinishedRows rows, Pixels results) {
    const Size size = job_.size();
    for (const RowRange fresh : rows_since(rows_, rows, size.height)) {
        if (fresh.count <= 0) continue;
        const std::size_t first = Size{size.width, fresh.first}.area();
        const std::size_t count = Size{size.width, fresh.count}.area();
        buffer_->write(first * sizeof(std::uint32_t),
                       std::as_bytes(std::span(results.counts + first, count)));
        buffer_->write(result_bytes(size, false) + first * sizeof(std::uint16_t),
                       std::as_bytes(std::span(results.fractions + first, count)));
    }
    rows_ = rows;
}

std::vector<std::uint32_t> CountLayer::read_counts() const {
    std::vector<std::uint32_t> counts(job_.size().area());
    buffer_->read(0, std::as_writable_bytes(std::span(counts)));
    return counts;
}

std::uint32_t CountLayer::read_count(int x, int y) const {
    std::uint32_t count = 0;
    buffer_->read((Size{job_.size().width, y}.area() + static_cast<std::size_t>(x)) * sizeof count,
                  std::as_writable_bytes(std::span(&count, 1)));
    return count;
}

}  // namespace juliascope
