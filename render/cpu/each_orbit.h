// Takes pixels to their ends one after another, with pauses in which it can be cancelled.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "render/compute/progress.h"
#include "render/cpu/with_fma.h"

namespace juliascope {

struct PixelPlace {
    std::uint32_t column;
    std::uint32_t row;
};

inline std::vector<PixelPlace> every_place(Size size) {
    std::vector<PixelPlace> places;
    places.reserve(size.area());
    for (std::uint32_t row = 0; std::cmp_less(row, size.height); ++row) {
        for (std::uint32_t column = 0; std::cmp_less(column, size.width); ++column)
            places.push_back({column, row});
    }
    return places;
}

// `frame` has start() and advance(), as DeepFrame has. Returns false if it was cancelled.
template <typename AnyFrame>
bool each_orbit(AnyFrame frame, std::span<const PixelPlace> places, const Progress& progress) {
    constexpr std::int32_t steps_between_checks = 1 << 18;
    return with_fma([frame, places, &progress]() mutable {
        for (const auto [column, row] : places) {
            auto orbit = frame.start(column, row);
            do {
                if (progress.cancelled()) return false;
            } while (!frame.advance(orbit, steps_between_checks));
        }
        return true;
    });
}

}  // namespace juliascope
