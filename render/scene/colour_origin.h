// Which count the palette starts at. A deep view's counts are all high, so to be as colourful as a
// wide one it must start later.
//
// Starting at the view's lead-in would do that, but the lead-in can grow by hundreds of steps in a
// moment of zooming, and the whole palette would flash by. So a steady origin trails behind it by a
// few octaves. Whenever it does move up, the palette is turned on by just as much as that takes
// from a typical pixel, which so keeps its colour.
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
    double turns = 0;  // Of the palette, at that count.

    bool operator==(const ColourOrigin&) const = default;
};

// Is told of each step that a view takes as one piece.
class SteadyOrigin {
public:
    // `ahead` is how many octaves wider the view could have begun, and still be small.
    explicit SteadyOrigin(double ahead) : least_ahead_(ahead) {}

    void step(double ahead) {
        behind_ += 1;
        const double octaves = least_ahead_ - std::max(ahead, 0.0);
        if (octaves <= 0) return;
        least_ahead_ -= octaves;
        // In so many octaves it makes up half of its lag. A long lag is more turns of the palette.
        const double trailing_octaves = 4 * std::cbrt(1 + behind_ / 100);
        const double caught_up = behind_ * (1 - std::exp2(-octaves / trailing_octaves));
        const double typical = typical_count + typical_share * behind_;
        origin_.turns +=
            turns_by_count(behind_ + typical) - turns_by_count(behind_ - caught_up + typical);
        origin_.count += caught_up;
        behind_ -= caught_up;
    }

    [[nodiscard]] ColourOrigin origin() const { return origin_; }

private:
    // A typical pixel lasts this much longer than the view. Where steps are slow, so are its own.
    static constexpr double typical_count = 12;
    static constexpr double typical_share = 0.2;

    double least_ahead_;
    double behind_ = 0;  // Steps that the origin has yet to make up.
    ColourOrigin origin_;
};

}  // namespace juliascope
