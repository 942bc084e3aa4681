// The results of one job in textures, with what is needed to draw them in the right place.
#pragma once

#include <vector>

#include "render/core/backend.h"
#include "render/gl/objects.h"

namespace juliascope {

class CountLayer {
public:
    // Empties the layer, ready for this job, which belongs to `view`.
    void begin(const Job& job, const View& view);
    void clear() { rows_ = {}; }

    // Uploads the rows that have been finished since the last call. `results` is laid out as by
    // results_in(), in host memory; null means the start of the bound pixel buffer.
    void update(FinishedRows rows, const void* results);

    [[nodiscard]] std::vector<std::uint32_t> read_counts() const;

    [[nodiscard]] bool empty() const { return rows_.top == 0; }
    [[nodiscard]] bool complete() const { return !empty() && rows_.top == job_.size().height; }
    [[nodiscard]] FinishedRows rows() const { return rows_; }
    [[nodiscard]] const Job& job() const { return job_; }
    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const Texture& counts() const { return counts_; }
    [[nodiscard]] const Texture& fractions() const { return fractions_; }

private:
    Texture counts_{uint32_texels};
    Texture fractions_{uint16_texels};
    Job job_;
    View view_;
    FinishedRows rows_;
};

}  // namespace juliascope
