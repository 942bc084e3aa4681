// The views of a film: flights from one key of its camera to the next. While the set changes, each
// key's view is first carried along with an anchor, so that it keeps showing the same feature.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "render/film/anchor.h"
#include "render/film/track_clock.h"

namespace juliascope {

// Any thread may use it.
class CameraTrack {
public:
    // `set_at` gives the film's formula and letters at a frame.
    CameraTrack(const Film& film, const Track& track, std::function<Scene(double frame)> set_at);

    [[nodiscard]] View at(double frame) const;
    // How far the camera goes from that key to the next, as the eye measures it.
    [[nodiscard]] double length_after(std::size_t key) const;
    // Whether any view so far needed an anchor, and had none or had lost it.
    [[nodiscard]] bool has_failed_to_follow() const { return failed_; }

private:
    // Where a key's anchor is in one set.
    struct Sighting {
        Scene set;
        std::shared_ptr<const Anchor> anchor;  // Null until the set has changed.
        bool is_lost = false;                  // The anchor then stays where it was last seen.
    };
    struct Trail {
        Scene framed;  // The key's view, in the set that it was chosen in.
        std::optional<std::shared_ptr<const Anchor>> first{};  // Null if the view has none.
        std::map<int, Sighting> sightings{};  // By their steps from the key's time.
        int first_tried = 0;                  // Each step from here...
        int last_tried = 0;                   // ...to here has a sighting, or needs none.
    };

    // The view of a key, so many frames after its time.
    [[nodiscard]] View view_of(std::size_t key, double since) const;
    [[nodiscard]] Sighting next_sighting(Trail& trail, const Sighting& last,
                                         const Scene& set) const;
    [[nodiscard]] Trail& trail_of(std::size_t key) const;
    [[nodiscard]] std::array<Velocity, 2> velocities(std::size_t from, std::size_t to) const;

    const std::vector<Key>& keys_;
    TrackClock clock_;
    std::function<Scene(double frame)> set_at_;
    std::vector<View> views_;
    bool follows_;
    // An anchor is moved in steps of so many frames, so that its place depends only on the time.
    double step_frames_;
    int most_steps_unseen_;  // From one sighting to the next, however little the letters move.

    mutable std::atomic<bool> failed_{false};
    mutable std::recursive_mutex mutex_;
    mutable std::map<std::size_t, Trail> trails_;
    mutable std::map<std::size_t, std::array<Velocity, 2>> velocities_;
};

}  // namespace juliascope
