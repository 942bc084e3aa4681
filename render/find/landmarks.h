// Finds the points of the Mandelbrot set of zⁿ + c that can be named: the centres of its
// components, its Misiurewicz points, and those on the edge of its main part. docs/map.md explains
// them.
#pragma once

#include <stdexcept>

#include "render/find/newton.h"

namespace juliascope {

constexpr std::uint32_t max_period = 1'000'000;  // Also the longest preperiod.

// what() tells the user why no landmark was found.
class NotFound : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Search {
    int power = 2;
    DecimalPoint near;
    // Within 2^log_radius of `near`, the simplest point counts as the nearest.
    double log_radius = -7;

    // A preperiod of 0 asks for a centre, and no preperiod for any Misiurewicz point.
    std::optional<std::uint32_t> preperiod = 0;
    std::optional<std::uint32_t> period{};

    std::optional<long> places{};  // If not given, as many as the point needs...
    long least_places = 20;        // ...but no fewer than these.
    const std::atomic<bool>* cancel = nullptr;
};

struct Landmark {
    DecimalPoint c;
    Repetition repetition;
    // Set if the period and preperiod are too long for every nearer place to be searched.
    bool may_not_be_nearest = false;

    // Such as "the centre of a component of period 3".
    [[nodiscard]] std::string name() const;
};

// The answer has been checked by iterating it. Throws NotFound or Cancelled.
Landmark find_landmark(const Search& search);

// The c whose fixed point turns its surroundings by an angle, which is typed in turns: as "1/3",
// "golden" or any real constant. Throws InputError.
DecimalPoint cardioid_point(int power, std::string_view angle, long places);

}  // namespace juliascope
