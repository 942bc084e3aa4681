// Colours counts on the CPU, for exports.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "render/core/colour.h"
#include "render/core/count_buffer.h"

namespace juliascope {

class CpuPainter {
public:
    CpuPainter(const Colouring& colouring, std::uint32_t max_iter, int threads);

    // Hands over the colours in order, in pieces small enough to be still in the cache.
    void paint(const CountBuffer& counts,
               const std::function<void(std::span<const Rgb>)>& take) const;

private:
    ColourTables tables_;
    std::uint32_t max_iter_;
    int threads_;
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
