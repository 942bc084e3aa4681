#include "render/film/pace.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace juliascope {
namespace {

// How a leg passes one of its keys.
struct Passing {
    double slope = 1;  // Its speed there, over its mean speed.
    double speed = 0;  // The speed itself, per frame.
    Velocity turn{};   // The shared direction, minus the leg's own.
};

Passing passing(Ease ease, const Velocity& own, double frames, const Velocity* other,
                double other_frames, bool swerves) {
    if (ease == Ease::rest) return {.slope = 0};
    if (ease != Ease::smooth || other == nullptr || speed_of(own) == 0) return {};
    if (speed_of(*other) == 0) return {.slope = 0};

    // A harmonic mean is at most twice the lower speed, so no leg overshoots its end.
    const double own_speed = speed_of(own) / frames;
    const double speed = 2 / (1 / own_speed + other_frames / speed_of(*other));
    Velocity sum{};
    for (std::size_t i = 0; i < sum.size(); ++i)
        sum.at(i) = own.at(i) / speed_of(own) + other->at(i) / speed_of(*other);
    if (!swerves) return {speed / own_speed * speed_of(sum) / 2};

    // The shared direction is a unit vector, unless the track nearly turns back on itself.
    Passing result{speed / own_speed, speed};
    for (std::size_t i = 0; i < sum.size(); ++i) {
        const double turn = sum.at(i) / std::max(speed_of(sum), 1.0) - own.at(i) / speed_of(own);
        result.turn.at(i) = std::abs(turn) < 1e-9 ? 0 : turn;
    }
    return result;
}

// x (1 - x)²: it leaves 0 with a slope of 1, and returns to 0 with a slope of 0 at x = 1.
double bump(double x) {
    return x < 1 ? x * (1 - x) * (1 - x) : 0;
}

}  // namespace

double speed_of(const Velocity& velocity) {
    return std::sqrt(std::inner_product(velocity.begin(), velocity.end(), velocity.begin(), 0.0));
}

Passage passage(const Joint& start, const Leg& leg, const Joint& end, double share, double reach) {
    const auto at = [&](const Joint& joint, const Velocity& own, Velocity Leg::*side) {
        return passing(joint.ease, own, leg.frames, joint.beyond ? &(*joint.beyond.*side) : nullptr,
                       joint.beyond ? joint.beyond->frames : 0, reach > 0);
    };
    const Passing first = at(start, leg.first, &Leg::last);
    const Passing last = at(end, leg.last, &Leg::first);

    Passage result{share + (first.slope - 1) * bump(share) - (last.slope - 1) * bump(1 - share)};
    const auto add_swerve = [&](const Passing& key, double share_from_key, double sign) {
        if (key.speed == 0) return;
        const double frames = std::min(leg.frames, reach / key.speed);
        const double size = sign * key.speed * frames * bump(share_from_key * leg.frames / frames);
        for (std::size_t i = 0; i < key.turn.size(); ++i)
            result.swerve.at(i) += size * key.turn.at(i);
    };
    add_swerve(first, share, 1);
    add_swerve(last, 1 - share, -1);
    return result;
}

}  // namespace juliascope
