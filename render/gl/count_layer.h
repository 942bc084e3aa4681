// The results of one job in a pixel buffer, with what is needed to draw them in the right place.
// The shader reads that very buffer, so what a kernel has written there is never copied.
#pragma once

#include <memory>
#include <vector>

#include "render/compute/backend.h"
#include "render/gl/objects.h"

namespace juliascope {

class CountLayer {
public:
    // Empties the layer, ready for this job, which belongs to `view`.
    void begin(const Job& job, const View& view);
    void clear() { rows_ = {}; }

    // Uploads the rows that have been finished since the last call.
    void upload(FinishedRows rows, Pixels results);
    // For rows that have been written straight into buffer().
    void set_rows(FinishedRows rows) { rows_ = rows; }

    [[nodiscard]] std::vector<std::uint32_t> read_counts() const;
    [[nodiscard]] std::uint32_t read_count(int x, int y) const;

    [[nodiscard]] bool empty() const { return rows_.top == 0; }
    [[nodiscard]] bool complete() const { return !empty() && rows_.top == job_.size().height; }
    [[nodiscard]] FinishedRows rows() const { return rows_; }
    [[nodiscard]] const Job& job() const { return job_; }
    [[nodiscard]] const View& view() const { return view_; }
    // Laid out as by results_in(). A layer that needs more room takes a new buffer.
    [[nodiscard]] const std::shared_ptr<PixelBuffer>& buffer() const { return buffer_; }

private:
    std::shared_ptr<PixelBuffer> buffer_;
    Job job_;
    View view_;
    FinishedRows rows_;
};

}  // namespace juliascope
