#include "render/film/film.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/film/track_settings.h"

namespace juliascope {

int Film::frames() const {
    const double steps = std::min<double>(std::round(seconds * frames_per_second), max_frames + 1);
    return std::max(1, static_cast<int>(steps) + (loops ? 0 : 1));
}

void Film::stretch_to(int frame_count) {
    // A film of one frame keeps a little length, so that its keys stay apart.
    const double wanted = std::max(0.25, frame_count - (loops ? 0.0 : 1.0)) / frames_per_second;
    for (Track& one : tracks) {
        for (Key& key : one.keys) key.seconds = key.seconds / seconds * wanted;
    }
    seconds = wanted;
}

const Track* Film::track(std::string_view setting) const {
    const auto found = std::ranges::find(tracks, setting, &Track::setting);
    return found == tracks.end() ? nullptr : &*found;
}

void Film::put(const std::string& setting, const Key& key) {
    auto own = std::ranges::find(tracks, setting, &Track::setting);
    if (own == tracks.end()) {
        const auto later = std::ranges::find_if(
            tracks, [&](const Track& other) { return applies_before(setting, other.setting); });
        own = tracks.insert(later, {setting, {}});
    }
    const auto at = std::ranges::lower_bound(own->keys, key.seconds, {}, &Key::seconds);
    if (at != own->keys.end() && at->seconds == key.seconds) {
        *at = key;
    } else {
        own->keys.insert(at, key);
    }
}

std::size_t Film::key_count() const {
    std::size_t count = 0;
    for (const Track& one : tracks) count += one.keys.size();
    return count;
}

void check_limits(const Film& film) {
    if (film.frames() > max_frames) {
        throw InputError(fmt::format("the film would have over {} frames, which is the limit.",
                                     with_commas(max_frames)));
    }
    if (film.key_count() > max_keys) {
        throw InputError(fmt::format("the film would have over {} keys, which is the limit.",
                                     with_commas(max_keys)));
    }
}

}  // namespace juliascope
