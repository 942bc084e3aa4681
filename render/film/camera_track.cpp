#include "render/film/camera_track.h"

#include <algorithm>
#include <cmath>

#include "render/camera/flight.h"
#include "render/film/track_settings.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// The `reach` of pace.h: a swerve is over within so many spans of its key.
constexpr double swerve_spans = 1.5;
// An anchor follows a change of a letter up to this size in one move, since its path is then almost
// straight.
constexpr double safe_move = 1e-3;
constexpr int least_sightings = 64;  // In the whole film, for a path that is small but winding.

// The furthest that a letter moves.
double move_between(const Scene& from, const Scene& to) {
    const LetterValues later = letter_values(to);
    double most = 0;
    for (const auto& [letter, value] : letter_values(from)) {
        const auto other = later.find(letter);
        if (other == later.end()) return HUGE_VAL;
        most = std::max(most, rough_distance(value, other->second));
    }
    return most;
}

}  // namespace

CameraTrack::CameraTrack(const Film& film, const Track& track,
                         std::function<Scene(double frame)> set_at)
    : keys_(track.keys),
      clock_(film, track),
      set_at_(std::move(set_at)),
      follows_(film.follows && std::ranges::any_of(film.tracks,
                                                   [](const Track& other) {
                                                       return kind_of_track(other.setting) ==
                                                              TrackKind::letter;
                                                   })),
      step_frames_(std::clamp(film.frames_per_second / 4, film.frames() / 2048.0,
                              1.0 * film.frames() / least_sightings)),
      most_steps_unseen_(
          std::max(1, static_cast<int>(film.frames() / step_frames_ / least_sightings))) {
    for (const Key& key : keys_) views_.push_back(parse_view(key.value));
}

View CameraTrack::at(double frame) const {
    const TrackClock::Place place = clock_.place(frame);
    View from = view_of(place.from, place.since);
    if (place.share == 0) return from;
    const View to = view_of(place.to, place.since - clock_.frames_after(place.from));
    const Passage passage =
        clock_.passage_at(place, std::bind_front(&CameraTrack::velocities, this), swerve_spans);
    return after_move(flight(from, to, passage.t), passage.swerve);
}

double CameraTrack::length_after(std::size_t key) const {
    const auto [first, last] = velocities(key, (key + 1) % keys_.size());
    return (speed_of(first) + speed_of(last)) / 2;
}

std::array<Velocity, 2> CameraTrack::velocities(std::size_t from, std::size_t to) const {
    const std::scoped_lock lock(mutex_);
    if (!velocities_.contains(from)) {
        const double frames = clock_.frames_after(from);
        velocities_[from] = {flight_velocities(view_of(from, 0), view_of(to, -frames))[0],
                             flight_velocities(view_of(from, frames), view_of(to, 0))[1]};
    }
    return velocities_.at(from);
}

CameraTrack::Trail& CameraTrack::trail_of(std::size_t key) const {
    if (trails_.contains(key)) return trails_.at(key);
    const Scene at_key = set_at_(clock_.time_of(key));
    Trail trail{at_key};
    trail.framed.view = views_[key];
    trail.framed.c = keys_[key].framed_c.value_or(at_key.c);
    Sighting sighting{trail.framed, nullptr, !can_have_anchor(trail.framed)};
    const int steps =
        1 + static_cast<int>(std::min(31.0, move_between(trail.framed, at_key) / safe_move));
    for (int step = 1; step <= steps; ++step) {
        Scene set = at_key;
        set.c = point_between(trail.framed.c, at_key.c, 1.0 * step / steps);
        sighting = next_sighting(trail, sighting, set);
    }
    trail.sightings.emplace(0, sighting);
    return trails_.emplace(key, trail).first->second;
}

CameraTrack::Sighting CameraTrack::next_sighting(Trail& trail, const Sighting& last,
                                                 const Scene& set) const {
    if (last.is_lost || same_set(last.set, set)) return last;
    const auto shared = [](const std::optional<Anchor>& anchor) {
        return anchor ? std::make_shared<const Anchor>(*anchor) : nullptr;
    };
    if (!same_but_for_values(last.set.formula, set.formula)) return {set, last.anchor, true};
    if (!last.anchor && !trail.first) trail.first = shared(Anchor::find(trail.framed));
    const Anchor* before = last.anchor ? last.anchor.get() : trail.first.value_or(nullptr).get();
    const auto moved = before != nullptr ? shared(before->moved_to(set)) : nullptr;
    if (!moved) failed_ = true;
    return {set, moved ? moved : last.anchor, !moved};
}

View CameraTrack::view_of(std::size_t key, double since) const {
    if (!follows_) return views_[key];
    std::unique_lock lock(mutex_);
    Trail& trail = trail_of(key);
    const int steps = static_cast<int>(since / step_frames_);
    const int way = steps < 0 ? -1 : 1;
    // The sighting at that step, or else the nearest one between it and the key.
    const auto sighting_by = [&](int step) -> const Sighting& {
        return (way < 0 ? trail.sightings.lower_bound(step)
                        : std::prev(trail.sightings.upper_bound(step)))
            ->second;
    };
    int& tried = way < 0 ? trail.first_tried : trail.last_tried;
    while (tried * way < steps * way && !sighting_by(tried).is_lost) {
        const int step = tried + way;
        const Scene set = set_at_(clock_.time_of(key) + step * step_frames_);
        const Sighting& known = sighting_by(tried);
        if (step % most_steps_unseen_ == 0 || move_between(known.set, set) > safe_move)
            trail.sightings.emplace(step, next_sighting(trail, known, set));
        tried = step;
    }
    const Sighting& last = sighting_by(steps);
    if (last.anchor) lock.unlock();  // The last step then changes nothing that threads share.
    const Sighting now = next_sighting(trail, last, set_at_(clock_.time_of(key) + since));
    if (!now.anchor) return views_[key];
    return carried(views_[key], trail.first.value_or(nullptr)->point(), now.anchor->point());
}

}  // namespace juliascope
