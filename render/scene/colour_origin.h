// The count at which the palette starts. A deep view's counts are all high, so its palette must
// start later if it is to be as colourful as a wide view.
//
// The natural start is the lead-in: the number of steps that the view takes as one small piece
// (growth.h). But the lead-in can grow by hundreds of steps in a moment of zooming, and the whole
// palette would flash by. So with `--steady on` the origin trails the lead-in by a few octaves
// (halvings of the span). Whenever the origin moves up, the palette is turned forward by as much
// as a typical pixel would otherwise lose, so that pixel keeps its colour.
#pragma once

#include <algorithm>
#include <cmath>

namespace juliascope {

// Counts crowd together towards the set, so the colours must change ever more slowly with the
// count, or the picture would turn to noise there.
inline double turns_by_count(double count) {
    return 0.62 * (std::cbrt(1 + count / 9) - 1);
}

struct ColourOrigin {
    double count = 0;
    double turns = 0;  // How far the palette has turned at that count.

    bool operator==(const ColourOrigin&) const = default;
};

// Works out the steady origin. Call step() for each step of the lead-in.
class SteadyOrigin {
public:
    // `ahead` is how many octaves the view can still grow before its lead-in ends. A zoom passes
    // through all those wider views, so a fall in `ahead` stands for that much zooming.
    explicit SteadyOrigin(double ahead) : least_ahead_(ahead) {}

    void step(double ahead) {
        behind_ += 1;
        const double octaves = least_ahead_ - std::max(ahead, 0.0);
        if (octaves <= 0) return;
        least_ahead_ -= octaves;
        // The origin makes up half of its lag in this many octaves. A longer lag gets more time,
        // since it is more turns of the palette.
        const double trailing_octaves = 4 * std::cbrt(1 + behind_ / 100);
        const double caught_up = behind_ * (1 - std::exp2(-octaves / trailing_octaves));
        const double typical = typical_count + typical_share * behind_;
        origin_.turns +=
            turns_by_count(behind_ + typical) - turns_by_count(behind_ - caught_up + typical);
        origin_.count += caught_up;
        behind_ -= caught_up;
    }

    // Steps in which `ahead` stays above least_ahead().
    void coast(double steps) { behind_ += steps; }

    [[nodiscard]] double least_ahead() const { return least_ahead_; }
    [[nodiscard]] ColourOrigin origin() const { return origin_; }

private:
    // A typical pixel escapes typical_count + typical_share × lag steps after the lead-in. A long
    // lag means that orbits part slowly here, so they also take longer to escape.
    static constexpr double typical_count = 12;
    static constexpr double typical_share = 0.2;

    double least_ahead_;
    double behind_ = 0;  // The lag: the steps by which the origin trails the lead-in.
    ColourOrigin origin_;
};

}  // namespace juliascope
