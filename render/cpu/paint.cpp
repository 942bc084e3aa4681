#include "render/cpu/paint.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace juliascope {
namespace {

constexpr std::size_t pixels_per_thread = std::size_t{1} << 16;

template <std::size_t Entries, typename Function>
auto tabulate(Function function) {
    std::vector<decltype(function(0.0))> table(Entries);
    for (std::size_t i = 0; i < Entries; ++i) {
        table[i] = function(static_cast<double>(i) / (Entries - 1));
    }
    return table;
}

// Each colour is copied as four bytes, in one move, and the next colour overwrites the spare one.
// The lookup comes by value: a store to `out` could otherwise alias the pointers in it, which would
// then be read again for every pixel.
template <bool WithFractions>
void paint_by_count(ColourLookup lookup, Pixels in, std::span<Rgb> out) {
    const auto colour = [&](std::size_t i) {
        return lookup.colour(in.counts[i], WithFractions ? in.fractions[i] : 0);
    };
    const std::size_t last = out.size() - 1;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < last; ++i) {
        const TableColour padded = colour(i);
        std::memcpy(static_cast<void*>(&out[i]), &padded, sizeof padded);
    }
    out[last] = colour(last).rgb;
}

// At an edge, the slope on the other side is carried on.
Slopes slopes_at(Pixels in, Size size, std::size_t index, int x, int y) {
    const auto rise = [&](bool exists, std::size_t other) {
        return exists ? Slopes::rise(fine_count(in.counts[index], in.fractions[index]),
                                     fine_count(in.counts[other], in.fractions[other]))
                      : 0;
    };
    const auto pitch = static_cast<std::size_t>(size.width);
    const bool has_right = x + 1 < size.width;
    const bool has_below = y + 1 < size.height;
    const Slopes s{rise(x > 0, index - 1), rise(has_right, index + 1), rise(y > 0, index - pitch),
                   rise(has_below, index + pitch)};
    return {x > 0 ? s.left : -s.right, has_right ? s.right : -s.left, y > 0 ? s.up : -s.down,
            has_below ? s.down : -s.up};
}

}  // namespace

CpuPainter::CpuPainter(const Colouring& colouring, const Job& job, const Histogram& histogram)
    : colouring_(colouring),
      tables_(colouring, histogram),
      max_iter_(job.max_iter),
      lead_in_(fine_lead_in(job)),
      shorter_(job.image.shorter()) {}

void CpuPainter::paint(const CountBuffer& counts, int first_row, int rows, int threads,
                       const TakeColours& take) const {
    const std::size_t start = Size{counts.size().width, first_row}.area();
    const std::size_t total = Size{counts.size().width, rows}.area();
    std::vector<Rgb> piece(std::min(total, pixels_per_thread * static_cast<std::size_t>(threads)));
    for (std::size_t first = 0; first < total; first += piece.size()) {
        const std::size_t length = std::min(piece.size(), total - first);
#pragma omp parallel for num_threads(threads) if (length > pixels_per_thread)
        for (std::size_t run = 0; run < length; run += pixels_per_thread) {
            paint_run(counts, start + first + run,
                      std::span(piece).subspan(run, std::min(pixels_per_thread, length - run)));
        }
        take(std::span(piece).first(length));
    }
}

void CpuPainter::paint_run(const CountBuffer& counts, std::size_t first, std::span<Rgb> out) const {
    const ColourLookup lookup{tables_.phases, tables_.colours, max_iter_, lead_in_};
    const Pixels in = counts.pixels();
    if (colouring_.mode == ColourMode::banded) {
        paint_by_count<false>(lookup, {in.counts + first, nullptr}, out);
    } else if (colouring_.mode != ColourMode::distance) {
        paint_by_count<true>(lookup, {in.counts + first, in.fractions + first}, out);
    }
    if (!colouring_.needs_neighbours()) return;

    const Size size = counts.size();
    int x = static_cast<int>(first) % size.width;
    int y = static_cast<int>(first) / size.width;
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (in.counts[first + i] >= max_iter_) {
            out[i] = colouring_.interior;
        } else {
            const Slopes slopes = slopes_at(in, size, first + i, x, y);
            if (colouring_.mode == ColourMode::distance)
                out[i] = lookup.at(std::uint64_t{slopes.squared()} << 16).rgb;
            if (colouring_.relief > 0)
                out[i] =
                    with_relief(out[i], slopes, shorter_, static_cast<float>(colouring_.relief));
        }
        if (++x == size.width) {
            x = 0;
            ++y;
        }
    }
}

LightSum::LightSum(Size size) : light_(size.area()) {}

void LightSum::add(std::span<const Rgb> colours) {
    static const auto light_of =
        tabulate<256>([](double value) { return static_cast<float>(to_linear(value)); });
    const std::span sums = std::span(light_).subspan(added_ % light_.size(), colours.size());
    for (std::size_t i = 0; i < colours.size(); ++i) {
        sums[i][0] += light_of[colours[i].r];
        sums[i][1] += light_of[colours[i].g];
        sums[i][2] += light_of[colours[i].b];
    }
    added_ += colours.size();
}

std::vector<Rgb> LightSum::mean() const {
    constexpr std::size_t levels = 1 << 15;
    static const auto value_of = tabulate<levels>(
        [](double light) { return static_cast<std::uint8_t>(std::lround(255 * to_srgb(light))); });
    const std::size_t images = added_ / light_.size();
    const float scale = static_cast<float>(levels - 1) / static_cast<float>(images);
    const auto value = [&](float sum) { return value_of[static_cast<std::size_t>(sum * scale)]; };
    std::vector<Rgb> colours(light_.size());
    for (std::size_t i = 0; i < colours.size(); ++i) {
        colours[i] = {value(light_[i][0]), value(light_[i][1]), value(light_[i][2])};
    }
    return colours;
}

}  // namespace juliascope
