// Where on a track a moment of the film lies. Times are in frames.
#pragma once

#include <functional>

#include "render/film/pace.h"

namespace juliascope {

// A time in seconds as a frame number. One within rounding of a frame gives exactly that frame.
double frame_of(const Film& film, double seconds);

class TrackClock {
public:
    TrackClock(const Film& film, const Track& track);

    struct Place {
        std::size_t from = 0;  // The keys at the two ends of the leg.
        std::size_t to = 0;
        double share = 0;  // Of the leg's time. It is 0 where the value is simply that of `from`.
        double since = 0;  // The frames since `from`, which are negative before the first key.
    };
    [[nodiscard]] Place place(double frame) const;

    [[nodiscard]] double time_of(std::size_t key) const { return times_[key]; }
    // The frames from that key to the next.
    [[nodiscard]] double frames_after(std::size_t key) const;

    // `velocities` gives the velocity at the start and at the end of the leg between two keys. For
    // `reach`, see pace.h.
    using Velocities = std::function<std::array<Velocity, 2>(std::size_t from, std::size_t to)>;
    [[nodiscard]] Passage passage_at(const Place& place, const Velocities& velocities,
                                     double reach) const;

private:
    [[nodiscard]] std::size_t after(std::size_t key) const { return (key + 1) % times_.size(); }

    const std::vector<Key>& keys_;
    std::vector<double> times_;
    double length_;
    bool wraps_;  // Whether a last leg leads back to the first key, as in a loop.
};

}  // namespace juliascope
