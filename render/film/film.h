// A film as a document: a scene, and tracks of keys for those of its settings that change with
// time. animation.h makes its frames, and film_edits.h changes it.
#pragma once

#include <vector>

#include "render/base/size.h"
#include "render/camera/c_path.h"
#include "render/scene/scene.h"

namespace juliascope {

// How a value passes through its key: with no jolt, by coming to rest, with a sharp change of speed
// and direction, or by staying as it is until the next key.
enum class Ease { smooth, rest, sharp, hold };
constexpr std::array<std::string_view, 4> ease_names{"smooth", "rest", "sharp", "hold"};

struct Key {
    double seconds = 0;
    std::string value;  // As the setting's flag takes it; see track_settings.h.
    Ease ease = Ease::smooth;
    std::optional<CPath> path{};  // For a letter: a closed way that it takes to the next key.
    // For the camera: the c of the set that the view was chosen in, if not the film's at that time.
    std::optional<DecimalPoint> framed_c{};

    bool operator==(const Key&) const = default;
};

struct Track {
    std::string setting;
    std::vector<Key> keys;  // At least one, in the order of their times, which all differ.

    bool operator==(const Track&) const = default;
};

constexpr int max_frames = 1'000'000;
constexpr double max_film_seconds = 1e6;
constexpr double max_frames_per_second = 240;
constexpr std::size_t max_keys = 10'000;
constexpr int max_moments = 64;

struct Film {
    Scene scene;                  // It gives each setting that has no track.
    std::vector<Track> tracks{};  // In the order in which they are applied to the scene.
    double seconds = 10;
    double frames_per_second = 30;
    bool loops = false;   // It runs on into its own start, so it has no frame at its very end.
    bool follows = true;  // A close view stays with its feature while the set changes.
    Size size{1920, 1080};
    int moments = 1;  // For motion blur, a frame is the mean of this many moments.

    [[nodiscard]] int frames() const;
    // Changes the length to that many frames, and moves the keys in proportion.
    void stretch_to(int frame_count);

    // Null if the setting has no track.
    [[nodiscard]] const Track* track(std::string_view setting) const;
    // Replaces any key of that track at the same time.
    void put(const std::string& setting, const Key& key);
    [[nodiscard]] std::size_t key_count() const;

    bool operator==(const Film&) const = default;
};

// Throws InputError if the film passes a limit.
void check_limits(const Film& film);

}  // namespace juliascope
