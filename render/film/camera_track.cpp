#include "render/film/camera_track.h"

#include <algorithm>
#include <cmath>

#include "render/camera/flight.h"
#include "render/film/track_settings.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

constexpr double swerve_spans = 1.5;  // The camera rounds a key within this much of its way.
constexpr int steps_to_framed_c = 32;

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
      step_frames_(
          std::clamp(film.frames_per_second / 4, film.frames() / 2048.0, film.frames() / 64.0)) {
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
    for (int step = 1; step <= steps_to_framed_c; ++step) {
        Scene set = at_key;
        set.c = point_between(trail.framed.c, at_key.c, 1.0 * step / steps_to_framed_c);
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
    int known = way < 0 ? std::max(steps, trail.sightings.begin()->first)
                        : std::min(steps, trail.sightings.rbegin()->first);
    for (; known != steps && !trail.sightings.at(known).is_lost; known += way) {
        const Scene set = set_at_(clock_.time_of(key) + (known + way) * step_frames_);
        trail.sightings.emplace(known + way, next_sighting(trail, trail.sightings.at(known), set));
    }
    const Sighting& last = trail.sightings.at(known);
    if (last.anchor) lock.unlock();  // The last step then changes nothing that threads share.
    const Sighting now = next_sighting(trail, last, set_at_(clock_.time_of(key) + since));
    if (!now.anchor) return views_[key];
    return carried(views_[key], trail.first.value_or(nullptr)->point(), now.anchor->point());
}

}  // namespace juliascope
