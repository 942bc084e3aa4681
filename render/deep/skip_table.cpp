#include "render/deep/skip_table.h"

#include <algorithm>
#include <deque>

#include "render/base/error.h"
#include "render/base/with_fma.h"
#include "render/deep/stretch.h"

namespace juliascope {
namespace {

// A skip is kept if it saves this much work, where a narrow step is 1.
constexpr int least_saving = 16;
constexpr int work_of_a_skip = 6;
// A skip also ends before a point at which the room falls by this many octaves.
constexpr float steep_fall = 4;

// Within 0.0001 of log₂|z|.
float rough_log_size(Complex<double> z, int exponent) {
    const Wide wide = widened(z, exponent);
    return static_cast<float>(wide.exponent) +
           portable_log2(static_cast<float>(norm(wide.digits)) + 1e-30F) / 2;
}

class TableBuilder {
public:
    TableBuilder(const RoundedOrbit& orbit, bool c_varies, SkipTable& table)
        : orbit_(orbit), c_varies_(c_varies), table_(table), rooms_(orbit.last()) {}

    // From the last point back, since a skip is put together from later ones.
    void build(const std::atomic<bool>* cancel) {
        Wide gain = widened({1, 0});
        for (std::uint32_t at = 1; at < orbit_.last(); ++at) {
            rooms_[at] = log_largest_offset(at) - rough_log_size(gain.digits, gain.exponent);
            gain = product(gain, orbit_.factor(orbit_[at]));
        }
        for (std::uint32_t at = orbit_.last(); at > 0; --at) {
            throw_if_cancelled(cancel);
            const float floor = at > 1 ? rooms_[at - 1] : -HUGE_VALF;
            if (is_worth_a_skip(at, floor)) add_skips_from(at, floor, cancel);
            table_.ends[at] = static_cast<std::uint32_t>(table_.skips.size());
        }
        table_.ends[0] = table_.ends[1];
    }

private:
    // log₂ of an offset that takes z neither near 0 nor across the escape circle. An offset d
    // changes |z|² by less than 4|Z||d|.
    [[nodiscard]] float log_largest_offset(std::uint32_t at) const {
        const float log_size = rough_log_size(orbit_.points[at], orbit_.exponents[at]);
        const float log_clear = log_size - log_power_;
        if (4 * norm(orbit_.points[at]) < orbit_.radius_squared) return log_clear;
        const Wide margin = orbit_.margin(at);
        return margin.digits.re > 0
                   ? std::min(log_clear, static_cast<float>(margin.exponent) - log_size - 2)
                   : -HUGE_VALF;
    }

    [[nodiscard]] bool goes_on(std::uint32_t at, float floor) const {
        return at < orbit_.last() && rooms_[at] > floor;
    }

    [[nodiscard]] bool is_worth_a_skip(std::uint32_t at, float floor) const {
        auto later = later_.rbegin();
        int work = 0;
        while (work < least_saving && goes_on(at, floor)) {
            ++at;
            ++work;
            if (later == later_.rend() || later->start() != at) continue;
            at = (later++)->end();
            work += work_of_a_skip;
        }
        return work >= least_saving;
    }

    void add_skips_from(std::uint32_t start, float floor, const std::atomic<bool>* cancel) {
        const std::size_t first = table_.skips.size();
        const float log_gain_at_start = log_largest_offset(start) - rooms_[start];
        Stretch stretch(orbit_, start, c_varies_);
        float least_room = HUGE_VALF;
        int work = 0;
        int work_at_last_skip = 0;
        while (goes_on(stretch.end(), floor)) {
            const float room = rooms_[stretch.end()];
            const int since = room < least_room - steep_fall ? 0 : work_at_last_skip;
            if (room < least_room && work - since >= least_saving) {
                throw_if_cancelled(cancel);
                add_skip(stretch, least_room + log_gain_at_start, first);
                work_at_last_skip = work;
            }
            least_room = std::min(least_room, room);
            stretch.add_step();
            ++work;
            if (later_.empty() || later_.back().start() != stretch.end()) continue;
            stretch.add(later_.back());
            later_.pop_back();
            work += work_of_a_skip;
        }
        add_skip(stretch, least_room + log_gain_at_start, first);
        later_.push_back(stretch);
    }

    // The new skip replaces any shorter ones from the same point whose limits are no higher. That
    // point's skips have the numbers from `first` on.
    void add_skip(const Stretch& stretch, double log_room, std::size_t first) {
        SkipLimits limits = stretch.limits(log_room);
        if (limits.offset <= Wide::exponent_of_zero) return;
        std::vector<SkipLimits>& all = table_.limits;
        while (all.size() > first && all.back().offset <= limits.offset &&
               all.back().dc <= limits.dc) {
            all.pop_back();
            table_.skips.pop_back();
        }
        if (all.size() > first)
            limits = {std::min(limits.offset, all.back().offset),
                      std::min(limits.dc, all.back().dc)};
        all.push_back(limits);
        table_.skips.push_back(stretch.as_skip(limits));
    }

    const RoundedOrbit& orbit_;
    bool c_varies_;
    SkipTable& table_;
    float log_power_ = portable_log2(static_cast<float>(orbit_.power));
    std::vector<float> rooms_;  // log₂ of each point's room.
    // The longest stretches that no earlier one has taken in yet. The earliest is at the back.
    std::deque<Stretch> later_;
};

}  // namespace

SkipTable::SkipTable(const RoundedOrbit& orbit, bool c_varies, const std::atomic<bool>* cancel)
    : ends(orbit.last() + 2, no_skip + 1), limits(no_skip + 1), skips(no_skip + 1) {
    with_fma([&] { TableBuilder(orbit, c_varies, *this).build(cancel); });
}

}  // namespace juliascope
