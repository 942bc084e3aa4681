#include "render/offsets/opening_skip.h"

#include "render/offsets/row_gauge.h"
#include "render/orbit/offset_orbit.h"

namespace juliascope {
namespace {

// The orbits of two points right beside the reference, which give the linear map, and those of
// points at the edge of the reach, which test it.
class TestPixels {
public:
    TestPixels(const OffsetReferences& references, std::uint32_t start, int log_reach)
        : table_(references.table()),
          steps_(*references.program, Observer::counter, table_),
          log_near_(log_reach - 256) {
        points_ = {{{1, 0}, log_near_}, {{0, 1}, log_near_}, {{0.5, 0.25}, log_reach}};
        for (const Complex<double> corner : {Complex<double>{1, 1}, {-1, 1}, {-1, -1}, {1, -1}})
            points_.push_back({corner, log_reach});
        for (const Wide point : points_) {
            OffsetOrbit<false>& orbit = orbits_.emplace_back();
            orbit.offsets[0].z = point;
            orbit.row = start;
            orbit.start(steps_);
        }
    }

    void step() {
        for (OffsetOrbit<false>& orbit : orbits_) orbit.wide_step(steps_);
    }

    // Takes the longest skip that holds for all, and returns whether there was one.
    bool skip() {
        const std::uint32_t row = orbits_[0].row;
        std::uint32_t most = UINT32_MAX;
        for (OffsetOrbit<false> orbit : orbits_) {
            skip_once(orbit, most);
            most = orbit.row - row;
        }
        for (OffsetOrbit<false>& orbit : orbits_) skip_once(orbit, most);
        return most > 0;
    }

    // None if the orbits have parted, ended or left the linear map.
    [[nodiscard]] std::optional<OpeningSkip> as_skip(double log_error,
                                                     double radius_squared) const {
        const auto map_to = [&](Wide Offsets::*part) {
            const auto image = [&](std::size_t which) {
                const Wide offset = orbits_[which].offsets[0].*part;
                return widened(offset.digits, offset.exponent - log_near_);
            };
            return linear_map(image(0), image(1));
        };
        const OffsetOrbit<false>& first = orbits_[0];
        const OpeningSkip skip{map_to(&Offsets::z), map_to(&Offsets::prev),
                               map_to(&Offsets::c), points_.back().exponent,
                               first.row,           first.count,
                               first.size};
        for (std::size_t i = 0; i < orbits_.size(); ++i) {
            const OffsetOrbit<false>& orbit = orbits_[i];
            const Offsets& own = orbit.offsets[0];
            const auto is_linear = [&](const LinearMap& map, Wide offset) {
                const Wide error =
                    sum(map(points_[i]), widened(times(offset.digits, -1.0), offset.exponent));
                return log2_size(error) <= map.exponent + points_[i].exponent + log_error;
            };
            if (orbit.row != first.row || !(orbit.size < radius_squared / 2) ||
                orbit.gap < 4 * settled_gap || !is_linear(skip.to_z, own.z) ||
                !is_linear(skip.to_prev, own.prev) || !is_linear(skip.to_c, own.c))
                return std::nullopt;
        }
        return skip;
    }

private:
    void skip_once(OffsetOrbit<false>& orbit, std::uint32_t most) {
        orbit.skip(
            table_, steps_.traits(),
            [&](const OffsetSkip& skip) {
                return skip.length <= most && orbit.row != table_.far_row;
            },
            [&](const OffsetSkip& /*skip*/) { most = 0; });
    }

    OffsetTable table_;
    InterpretedOffsets steps_;
    int log_near_;
    std::vector<Wide> points_;
    std::vector<OffsetOrbit<false>> orbits_;
};

}  // namespace

// The opening ends with an ordinary skip, so it too stops short of where an orbit may end. No skip
// starts at the first row of a critical point's orbit, so a few single steps may be needed to reach
// one.
OpeningSkip opening_skip(const OffsetReferences& references, std::uint32_t start, int log_reach,
                         double log_error, double radius_squared) {
    constexpr int most_steps = 4;
    TestPixels pixels(references, start, log_reach);
    OpeningSkip longest;
    for (int steps = 0; steps <= most_steps && pixels.as_skip(log_error, radius_squared);) {
        if (!pixels.skip()) {
            pixels.step();
            ++steps;
        } else if (const auto skip = pixels.as_skip(log_error, radius_squared)) {
            longest = *skip;
        }
    }
    return longest;
}

}  // namespace juliascope
