// Joins the steps of a reference orbit into skips.
#pragma once

#include <atomic>

#include "render/offsets/row_gauge.h"

namespace juliascope {

// The LinearSteps of each row of an orbit, packed.
class RowSteps {
public:
    explicit RowSteps(FormulaTraits traits) : traits_(traits) {}

    [[nodiscard]] std::size_t size() const { return limits_.size(); }
    [[nodiscard]] LinearSteps operator[](std::size_t row) const;
    void add(const LinearSteps& step);
    void cut_to(std::size_t rows);
    // A skip may include the row only if the offset after that row is well below 2^log_size.
    void limit_result(std::size_t row, double log_size);
    // No skip may include the row, or the two before it, since an orbit may end there.
    void forbid_up_to(std::size_t row);

    // Adds the orbit's skips, and an entry of skips_end for each of its rows.
    void add_skips_to(OffsetReferences& table, const std::atomic<bool>* cancel) const;

private:
    struct Limits {
        float z;
        float c;
        float least_gain;
    };
    struct Found;

    [[nodiscard]] std::size_t place_to_split(std::size_t first, std::size_t end, int depth) const;
    LinearSteps join(std::size_t first, std::size_t end, int depth, Found& found) const;

    FormulaTraits traits_;
    std::vector<Limits> limits_;
    std::vector<LinearMap> maps_;
};

}  // namespace juliascope
