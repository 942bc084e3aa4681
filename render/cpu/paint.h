// Colours counts on the CPU, for exports.
#pragma once

#include <array>
#include <functional>

#include "render/colour/colour.h"
#include "render/compute/count_buffer.h"

namespace juliascope {

using TakeColours = std::function<void(std::span<const Rgb>)>;

class CpuPainter {
public:
    // `job` and `histogram` are the whole picture's.
    CpuPainter(const Colouring& colouring, const Job& job, const Histogram& histogram);

    // Hands over the colours of `rows` rows from `first_row`, in pieces small enough to be still in
    // the cache. Any other rows of the buffer serve as their neighbours.
    void paint(const CountBuffer& counts, int first_row, int rows, int threads,
               const TakeColours& take) const;

private:
    void paint_run(const CountBuffer& counts, std::size_t first, std::span<Rgb> out) const;

    Colouring colouring_;
    ColourTables tables_;
    std::uint32_t max_iter_;
    std::int64_t lead_in_;
    int shorter_;
};

// Averages several images of one size. It adds up light, not sRGB values, which would make every
// fine bright detail too dark.
class LightSum {
public:
    explicit LightSum(Size size);

    // The next pixels, starting over after each whole image.
    void add(std::span<const Rgb> colours);
    [[nodiscard]] std::vector<Rgb> mean() const;

private:
    std::vector<std::array<float, 3>> light_;
    std::size_t added_ = 0;
};

}  // namespace juliascope
