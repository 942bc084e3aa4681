// The reference orbits of a typed formula's deep view, as the arrays of an OffsetTable.
#pragma once

#include <memory>
#include <vector>

#include "render/dynamics/growth.h"
#include "render/orbit/offset_table.h"

namespace juliascope {

struct OffsetProgram;

// Numbers in the form that an OffsetTable has them.
struct TableValues {
    void set(std::size_t index, WideReal value);
    void add(WideReal value) {
        resize(digits.size() + 1);
        set(digits.size() - 1, value);
    }
    void resize(std::size_t size) {
        digits.resize(size);
        exponents.resize(size);
    }

    std::vector<double> digits;
    std::vector<int> exponents;
};

struct OffsetReferences {
    // `place` gives the address at which a device reads a vector.
    template <typename Place>
    [[nodiscard]] OffsetTable table(const Place& place) const {
        return {place(headings.digits),
                place(headings.exponents),
                place(rows.digits),
                place(rows.exponents),
                columns,
                place(skips_end),
                place(skips),
                place(maps),
                place(openings),
                far_row,
                place(far_maps)};
    }
    [[nodiscard]] OffsetTable table() const {
        return table([](const auto& values) { return values.data(); });
    }

    // The memory that the table takes.
    [[nodiscard]] std::size_t bytes() const;

    std::shared_ptr<const OffsetProgram> program;
    Complex<double> c{};
    double log_error = 0;  // log₂ of the share of an offset that a skip may leave out in a step.
    // Whether the view, while it is tiny, meets a pole, a jump, or a place where a function is
    // flat. The rules for offsets do not keep their digits in all such cases.
    bool needs_spot_check = false;
    ViewGrowth growth;

    // The first rows are those of the starts.
    std::uint32_t columns = 0;
    TableValues headings;
    TableValues rows;
    std::vector<std::uint32_t> skips_end;
    std::vector<OffsetSkip> skips;
    std::vector<LinearMap> maps;
    std::vector<OpeningSkip> openings;
    std::uint32_t far_row = 0;
    std::vector<LinearMap> far_maps;

    std::vector<Complex<double>> points;  // The reference point at each row.
    // The last row of each orbit that has settled on a cycle.
    std::vector<std::uint32_t> settled_rows;
    bool reaches_limit = false;  // Whether a higher limit would give longer orbits.
};

}  // namespace juliascope
