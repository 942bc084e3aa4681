#include "render/find/copy_shape.h"

#include <algorithm>
#include <numbers>

namespace juliascope {
namespace {

using Point = std::complex<double>;

constexpr int directions = LapModel::directions;
constexpr double direction_angle = 2 * std::numbers::pi / directions;

Point value_at(const LapModel& lap, long direction) {
    return lap.values.at(static_cast<std::size_t>((direction + 2 * directions) % directions));
}

bool stays(const LapModel& lap, Point c) {
    constexpr int laps = 24;
    Point w = c;
    for (int i = 0; i < laps && std::norm(w) < 64; ++i) {
        const Point on_circle = value_at(lap, std::lround(std::arg(w) / direction_angle));
        w = on_circle * std::pow(std::abs(w), lap.degree) + c;
    }
    return std::norm(w) < 64;
}

}  // namespace

Point LapModel::direction(int number) {
    return std::polar(1.0, number * direction_angle);
}

Pose pose_of(const LapModel& lap, const LapModel& upright, bool mirrored) {
    Pose best;
    double least_error = HUGE_VAL;
    for (const bool flips : {mirrored, !mirrored}) {
        for (int turn = 0; turn < directions; ++turn) {
            const Point back = LapModel::direction(-turn);
            double error = flips == mirrored ? 0 : 0.01 * directions;
            for (int i = 0; i < directions; ++i) {
                const Point image = value_at(lap, turn + (flips ? -i : i)) * back;
                error += std::norm((flips ? std::conj(image) : image) - value_at(upright, i));
            }
            if (error < least_error) {
                least_error = error;
                best = {turn, flips};
            }
        }
    }
    return best;
}

CopyExtent extent_of(const LapModel& lap, Pose pose) {
    constexpr int half_grid = 48;
    constexpr double cell = 2.4 / half_grid;
    const Point turn = LapModel::direction(pose.turn);
    std::array<int, 2> low{};
    std::array<int, 2> high{};
    for (int y = -half_grid; y <= half_grid; ++y) {
        for (int x = -half_grid; x <= half_grid; ++x) {
            if (!stays(lap, turn * Point(x, y) * cell)) continue;
            low = {std::min(low[0], x), std::min(low[1], y)};
            high = {std::max(high[0], x), std::max(high[1], y)};
        }
    }
    return {turn * Point(low[0] + high[0], low[1] + high[1]) * (cell / 2),
            cell * (2 + std::max(high[0] - low[0], high[1] - low[1]))};
}

}  // namespace juliascope
