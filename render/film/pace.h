// How a track gets from one key to the next with no jolt at either. The stretch between two keys is
// a leg. A leg's own way is straight and steady, so at a key both the speed and the direction would
// jump. Each leg therefore starts and ends at a speed that it shares with its neighbour, and
// swerves for a moment towards a direction that they share.
#pragma once

#include <array>

#include "render/film/film.h"

namespace juliascope {

// In any space of up to four dimensions.
using Velocity = std::array<double, 4>;

double speed_of(const Velocity& velocity);

struct Leg {
    double frames = 1;
    Velocity first{};  // The velocity per unit of the share t, at the leg's start and at its end.
    Velocity last{};
};

// A key at one end of a leg, and the leg on its other side, if the track moves on there.
struct Joint {
    Ease ease = Ease::smooth;
    std::optional<Leg> beyond{};
};

struct Passage {
    double t = 0;       // The share of the leg's own way, from 0 to 1.
    Velocity swerve{};  // To be added to the place there.
};

// The passage at a `share` of the leg's time. A swerve is over once the track has moved by `reach`.
// With a reach of 0 there is none, and the track comes to rest where it turns back.
Passage passage(const Joint& start, const Leg& leg, const Joint& end, double share, double reach);

}  // namespace juliascope
