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

// After so few laps, the thin spikes of a copy are still wide enough for a grid to meet them.
bool stays(const LapModel& lap, Point c) {
    constexpr int laps = 7;
    Point w = c;
    for (int i = 0; i < laps && std::norm(w) < 64; ++i) {
        const Point on_circle = value_at(lap, std::lround(std::arg(w) / direction_angle));
        w = on_circle * std::pow(std::abs(w), lap.degree) + c;
    }
    return std::norm(w) < 64;
}

// The mean square of the differences between `upright` and the lap as seen in the pose.
double mismatch(const LapModel& lap, CopyPose pose, const LapModel& upright) {
    const Point back = LapModel::direction(-pose.turn);
    double sum = 0;
    for (int i = 0; i < directions; ++i) {
        const Point image = value_at(lap, pose.turn + (pose.mirrored ? -i : i)) * back;
        sum += std::norm((pose.mirrored ? std::conj(image) : image) - value_at(upright, i));
    }
    return sum / directions;
}

// wᵈ, or conj(w) to the power -d.
LapModel power_model(double degree) {
    LapModel model{};
    for (int i = 0; Point & value : model.values)
        value = std::pow(LapModel::direction(i++), degree);
    return model;
}

}  // namespace

Point LapModel::direction(int number) {
    return std::polar(1.0, number * direction_angle);
}

CopyPose pose_of(const LapModel& lap, const LapModel& step, bool mirrored) {
    constexpr double clearly_better = 0.01;
    CopyPose best;
    double least = HUGE_VAL;
    for (const LapModel& upright : {power_model(lap.degree), power_model(-lap.degree), step}) {
        for (const bool flips : {mirrored, !mirrored}) {
            double to_beat = least - clearly_better;
            for (int turn = 0; turn < directions; ++turn) {
                const double error = mismatch(lap, {turn, flips}, upright);
                if (!(error < to_beat)) continue;
                least = to_beat = error;
                best = {turn, flips};
            }
        }
    }
    return best;
}

CopyExtent extent_of(const LapModel& lap, CopyPose pose) {
    constexpr int half_grid = 96;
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
