#include "render/rays/map_tail.h"

#include "render/base/error.h"

namespace juliascope {
namespace {

class MapTail {
public:
    MapTail(const Sight& sight, const RayWalk& walk, const Landing& landing, std::size_t lap)
        : sight_(sight),
          walk_(walk),
          landing_(landing),
          order_(landing.order()),
          laps_(static_cast<double>(lap)),
          end_(walk.end_of_lap(lap)),
          offset_(sight.offset_of(landing.c)),
          unit_(wide(walk.points()[end_].z - landing.c)),
          stride_(stride_to(end_)) {
        // For the order 0 a stride is a logarithm, whose imaginary part counts only modulo 2π.
        const Point change = stride_ - stride_to(walk.end_of_lap(lap / 2));
        doubt_ = std::hypot(change.real(), std::remainder(change.imag(), full_turn));
        for (std::size_t i = end_ - walk.points_in_lap(); i < end_; ++i)
            log_bulge_ = std::max(log_bulge_, log2_size(away(i)) - log2_size(unit_));
    }

    // Gives up if any piece that is in sight might be half a pixel out.
    [[nodiscard]] std::optional<std::vector<std::array<CurveEnd, 2>>> pieces() const {
        std::vector<std::array<CurveEnd, 2>> pieces;
        for (double laps = 0;;) {
            throw_if_cancelled(walk_.plane.cancel);
            const CurveEnd here = moved(end_, laps);
            const Wide rest = here.offset - offset_;
            const double log_rest = log2_size(away_after(end_, laps)) + log_bulge_;
            if (sight_.misses(offset_, log_rest + 1)) return pieces;
            const double log_stride = log_length_of(std::abs(stride_), laps);
            const double log_error =
                log_of_sum(log_length_of(doubt_ * (laps + laps_), laps), log_rest - 44);
            const bool is_straight = order_ > 0 && laps > 1e9 * laps_;
            if (log_rest < sight_.log_pixel - 2 || is_straight) {
                const double log_far = log_of_sum(log2_size(offset_), sight_.log_radius);
                if (std::min(log_far, log_rest) + log_error - log_rest > sight_.log_pixel - 1)
                    return std::nullopt;
                pieces.push_back({CurveEnd{here.offset, {}}, {offset_, {}}});
                return pieces;
            }

            const double log_lap = order_ > 0 ? log_stride : log_rest + 1;
            const bool in_sight =
                !sight_.misses(here.offset, log_of_sum(log_lap + 2, log_error + 1));
            if (in_sight && log_of_sum(log_error, log_lap - 14) > sight_.log_pixel - 1)
                return std::nullopt;
            if (order_ == 0 || (in_sight && log_stride > sight_.log_pixel - 1)) {
                ++laps;
                for (std::size_t i = end_ - walk_.points_in_lap(); in_sight && i < end_; ++i)
                    pieces.push_back({moved(i, laps), moved(i + 1, laps)});
                continue;
            }
            // Laps are skipped while they are finer than a pixel, or out of sight.
            const double log_leap = std::min(
                log2_size(rest) - 7, std::max(log2_size(here.offset) - 2, sight_.log_radius - 4));
            laps += std::ceil(std::exp2(log_leap - log_stride));
            if (log_leap < log_rest - 48) return std::nullopt;
            pieces.push_back({CurveEnd{here.offset, {}}, {moved(end_, laps).offset, {}}});
        }
    }

private:
    [[nodiscard]] Wide away(std::size_t index) const {
        return wide(walk_.points()[index].z - landing_.c);
    }

    [[nodiscard]] Point coordinate(std::size_t index) const {
        const Point log = wide_log(away(index) / unit_);
        return order_ == 0 ? log : std::exp(log / -order_);
    }

    [[nodiscard]] Point stride_to(std::size_t index) const {
        return coordinate(index) - coordinate(index - walk_.points_in_lap());
    }

    [[nodiscard]] Wide away_after(std::size_t index, double laps) const {
        const Point moved = coordinate(index) + laps * stride_;
        return unit_ * wide_exp(order_ == 0 ? moved : std::log(moved) * -order_);
    }

    // The walk's point, so many laps later.
    [[nodiscard]] CurveEnd moved(std::size_t index, double laps) const {
        const Wide later = away_after(index, laps);
        const Point slowing =
            order_ == 0 ? 1 : coordinate(index) / (coordinate(index) + laps * stride_);
        return {offset_ + later, walk_.points()[index].tangent * (later / away(index)) * slowing};
    }

    // log₂ of the length in the plane that a length in the coordinate has, so many laps on.
    [[nodiscard]] double log_length_of(double length, double laps) const {
        const double relative = order_ == 0 ? 1 : order_ / std::abs(1.0 + laps * stride_);
        return log2_size(away_after(end_, laps)) + std::log2(length * relative + 1e-300);
    }

    const Sight& sight_;
    const RayWalk& walk_;
    const Landing& landing_;
    double order_;
    double laps_;  // Those that were walked.
    std::size_t end_;
    Wide offset_;  // Of the landing point, from the sight's centre.
    Wide unit_;    // From the landing point to the end of the walk.
    Point stride_;
    double doubt_ = 0;      // How far the stride may still change.
    double log_bulge_ = 0;  // How much further out than its end a lap goes.
};

}  // namespace

bool draw_map_tail(CurvePen& pen, const RayWalk& walk, const Landing& landing, std::size_t lap) {
    const auto pieces = MapTail(pen.sight, walk, landing, lap).pieces();
    if (!pieces) return false;
    for (const auto& [from, to] : *pieces)
        norm(from.tangent.digits) == 0 ? pen.line(from, to) : pen.bend(from, to);
    return true;
}

}  // namespace juliascope
