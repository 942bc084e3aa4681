// The scenes of a film's frames. A frame depends on nothing but its number.
#pragma once

#include "render/film/camera_track.h"

namespace juliascope {

// Any thread may use it. Each function throws InputError for a key whose value is bad.
class Animation {
public:
    explicit Animation(Film film);
    Animation(const Animation&) = delete;
    Animation& operator=(const Animation&) = delete;

    [[nodiscard]] const Film& film() const { return film_; }
    [[nodiscard]] int frames() const { return film_.frames(); }
    // Null if the film has no such track.
    [[nodiscard]] const CameraTrack* camera() const { return camera_ ? &*camera_ : nullptr; }

    // The scene of frame `number`, which may have a fraction, for a moment between two frames.
    [[nodiscard]] Scene frame(double number) const;
    [[nodiscard]] Scene at(double seconds) const { return frame(frame_of(film_, seconds)); }
    // As frame(), with no spin and no cycle.
    [[nodiscard]] Scene unturned(double number) const;
    // The value of a spin or a cycle, which is 0 with no such track.
    [[nodiscard]] double turn(std::string_view setting, double number) const;
    // Only the view of frame(), which takes less time.
    [[nodiscard]] View view(double number) const;

    // The times, in frames, of the first frame and of every key, in order.
    [[nodiscard]] const std::vector<double>& key_frames() const { return key_frames_; }
    // Whether every frame can be painted from the same computed samples.
    [[nodiscard]] bool only_recolours() const;

private:
    [[nodiscard]] double within_film(double number) const;
    [[nodiscard]] Scene set_at(double frame) const;
    [[nodiscard]] const std::string* formula_at(double frame) const;
    [[nodiscard]] DecimalPoint letter_at(std::size_t track, double frame) const;
    [[nodiscard]] double share_at(std::size_t track, const TrackClock::Place& place) const;
    [[nodiscard]] View spun(View view, double number) const;
    void apply(std::size_t track, double frame, Scene& scene) const;

    Film film_;
    std::vector<TrackClock> clocks_;                 // For each track...
    std::vector<std::vector<DecimalPoint>> points_;  // ...and the values of a letter's keys.
    std::vector<double> key_frames_{0};
    bool is_still_ = true;  // Neither the camera nor the set changes.
    std::optional<CameraTrack> camera_;
};

}  // namespace juliascope
