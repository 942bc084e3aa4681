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
void paint_run(ColourLookup lookup, Pixels in, std::span<Rgb> out) {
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

}  // namespace

CpuPainter::CpuPainter(const Colouring& colouring, std::uint32_t max_iter, int threads)
    : tables_(colouring), max_iter_(max_iter), threads_(threads) {}

void CpuPainter::paint(const CountBuffer& counts,
                       const std::function<void(std::span<const Rgb>)>& take) const {
    const std::size_t total = counts.size().area();
    const Pixels in = counts.pixels();
    std::vector<Rgb> piece(std::min(total, pixels_per_thread * static_cast<std::size_t>(threads_)));
    for (std::size_t first = 0; first < total; first += piece.size()) {
        const std::size_t length = std::min(piece.size(), total - first);
#pragma omp parallel for num_threads(threads_) if (length > pixels_per_thread)
        for (std::size_t run = 0; run < length; run += pixels_per_thread) {
            const std::size_t at = first + run;
            (in.fractions != nullptr
                 ? paint_run<true>
                 : paint_run<false>)({tables_.phases, tables_.colours, max_iter_},
                                     {in.counts + at,
                                      in.fractions != nullptr ? in.fractions + at : nullptr},
                                     std::span(piece).subspan(
                                         run, std::min(pixels_per_thread, length - run)));
        }
        take(std::span(piece).first(length));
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
