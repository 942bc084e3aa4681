#include "render/film/track_clock.h"

#include <algorithm>
#include <cmath>

namespace juliascope {

double frame_of(const Film& film, double seconds) {
    // A film's length is rounded to whole frames, and a key at its end goes with that.
    const double frame = seconds * film.frames_per_second;
    const bool is_end = seconds == film.seconds && frame >= 0.5;
    return is_end || std::abs(frame - std::round(frame)) < 1e-6 ? std::round(frame) : frame;
}

TrackClock::TrackClock(const Film& film, const Track& track)
    : keys_(track.keys), length_(film.frames()) {
    for (const Key& key : keys_) times_.push_back(frame_of(film, key.seconds));
    for (std::size_t i = times_.size() - 1; i > 0; --i)
        times_[i - 1] = std::min(times_[i - 1], times_[i]);
    wraps_ = film.loops && times_.back() < length_ && (keys_.size() > 1 || keys_.front().path);
}

double TrackClock::frames_after(std::size_t key) const {
    return std::max(1e-6, times_[after(key)] - times_[key] + (after(key) == 0 ? length_ : 0));
}

TrackClock::Place TrackClock::place(double frame) const {
    if (frame < times_.front() && !wraps_) return {.since = frame - times_.front()};
    if (frame < times_.front()) frame += length_;
    const auto from =
        static_cast<std::size_t>(std::ranges::upper_bound(times_, frame) - times_.begin() - 1);
    const double since = frame - times_[from];
    if ((after(from) == 0 && !wraps_) || keys_[from].ease == Ease::hold)
        return {from, from, 0, since};
    return {from, after(from), since / frames_after(from), since};
}

Passage TrackClock::passage_at(const Place& place, const Velocities& velocities,
                               double reach) const {
    const auto leg_from = [&](std::size_t key) {
        const auto [first, last] = velocities(key, after(key));
        return Leg{frames_after(key), first, last};
    };
    // A leg that holds, or that takes a path of its own, has no speed to share.
    const auto joint = [&](std::size_t key, std::size_t leg_beyond) {
        const bool shares = keys_[key].ease == Ease::smooth && (after(leg_beyond) != 0 || wraps_) &&
                            keys_[leg_beyond].ease != Ease::hold && !keys_[leg_beyond].path &&
                            !keys_[place.from].path;
        return Joint{keys_[key].ease, shares ? std::optional(leg_from(leg_beyond)) : std::nullopt};
    };
    const Joint start = joint(place.from, (place.from + keys_.size() - 1) % keys_.size());
    const Joint end = joint(place.to, place.to);
    return passage(start, start.beyond || end.beyond ? leg_from(place.from) : Leg(), end,
                   place.share, reach);
}

}  // namespace juliascope
