#include "render/film/animation.h"

#include <algorithm>
#include <cmath>

#include "render/film/track_settings.h"
#include "render/numbers/typed_values.h"
#include "render/scene/layers_between.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

BigPoint gap_between(const DecimalPoint& from, const DecimalPoint& to) {
    const std::size_t digits = std::max(
        {from.re.digit_count(), from.im.digit_count(), to.re.digit_count(), to.im.digit_count()});
    const long bits = BigFloat::bits_for(static_cast<long>(digits));
    return BigPoint::of(to, bits) - BigPoint::of(from, bits);
}

// point + offset, with enough decimal places for 15 significant digits of the offset.
DecimalPoint plus(const DecimalPoint& point, const BigPoint& offset) {
    if (offset.is_zero()) return point;
    const long places = std::clamp(15 - static_cast<long>(offset.log2() * 0.30103), 15L,
                                   static_cast<long>(Decimal::max_digits) - 20);
    return (BigPoint::of(point, BigFloat::bits_for(places)) + offset).to_places(places);
}

}  // namespace

Animation::Animation(Film film) : film_(std::move(film)) {
    film_.scene.inherited = {};  // Or a formula's key would reset settings that have no track.
    for (Track& track : film_.tracks) {
        // A look that is passed at speed shows for only one frame, as a flash.
        for (Key& key : track.keys) {
            if (track.setting == "layers" && key.ease == Ease::smooth) key.ease = Ease::rest;
        }
        const auto moves = [&](const Key& key) {
            return key.path || key.value != track.keys[0].value;
        };
        if (track.setting == "camera" || chooses_the_set(track.setting))
            is_still_ = is_still_ && std::ranges::none_of(track.keys, moves);
        const TrackClock& clock = clocks_.emplace_back(film_, track);
        std::vector<DecimalPoint>& points = points_.emplace_back();
        for (std::size_t key = 0; key < track.keys.size(); ++key) {
            key_frames_.push_back(clock.time_of(key));
            if (kind_of_track(track.setting) == TrackKind::letter)
                points.push_back(parse_point(track.keys[key].value));
        }
    }
    std::ranges::sort(key_frames_);
    key_frames_.erase(std::unique(key_frames_.begin(), key_frames_.end()), key_frames_.end());
    if (const Track* track = film_.track("camera"))
        camera_.emplace(film_, *track, [this](double frame) { return set_at(within_film(frame)); });
}

double Animation::within_film(double number) const {
    return film_.loops ? number - frames() * std::floor(number / frames()) : number;
}

// There is nothing between two formulas, so the film cuts half way.
const std::string* Animation::formula_at(double frame) const {
    const Track* track = film_.track("formula");
    if (track == nullptr) return nullptr;
    const auto place = clocks_[static_cast<std::size_t>(track - film_.tracks.data())].place(frame);
    return &track->keys[place.share < 0.5 ? place.from : place.to].value;
}

DecimalPoint Animation::letter_at(std::size_t track, double frame) const {
    const TrackClock& clock = clocks_[track];
    const std::vector<DecimalPoint>& points = points_[track];
    const TrackClock::Place place = clock.place(frame);
    const DecimalPoint& from = points[place.from];
    const DecimalPoint& to = points[place.to];
    if (place.share == 0) return from;
    if (const std::string* formula = formula_at(clock.time_of(place.from));
        formula != nullptr && *formula != *formula_at(clock.time_of(place.to)))
        return *formula == *formula_at(frame) ? from : to;

    const BigPoint gap = gap_between(from, to);
    const std::optional<CPath>& path = film_.tracks[track].keys[place.from].path;
    if (gap.is_zero() && !path) return from;
    // Velocities are in units of this leg's length, which may be far below the range of a double.
    const BigFloat unit = BigFloat::exp2(gap.is_zero() ? 0 : gap.log2());
    const auto velocities = [&](std::size_t first, std::size_t second) {
        const BigPoint way = gap_between(points[first], points[second]);
        const BigFloat scale =
            std::max(unit, BigFloat::exp2(way.is_zero() ? -1e6 : way.log2() - 99));
        const Velocity velocity{(way.re / scale).to_double(), (way.im / scale).to_double()};
        return std::array{velocity, velocity};
    };
    const auto [t, swerve] = clock.passage_at(place, velocities, HUGE_VAL);
    if (path) return plus(path->at(from, t), gap.times(BigFloat(t)));
    return plus(point_between(from, to, t),
                BigPoint{BigFloat(swerve[0]), BigFloat(swerve[1])}.times(unit));
}

double Animation::share_at(std::size_t track, const TrackClock::Place& place) const {
    const std::vector<Key>& keys = film_.tracks[track].keys;
    const auto velocities = [&](std::size_t from, std::size_t to) {
        const std::optional<Decimal> first = Decimal::read(keys[from].value);
        const std::optional<Decimal> second = Decimal::read(keys[to].value);
        const Velocity velocity{first && second ? second->to_double() - first->to_double()
                                : keys[from].value == keys[to].value ? 0.0
                                                                     : 1.0};
        return std::array{velocity, velocity};
    };
    return place.share == 0 ? 0 : clocks_[track].passage_at(place, velocities, 0).t;
}

Scene Animation::set_at(double frame) const {
    const auto letters_at = [&](double time) {
        LetterValues values;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            if (!points_[i].empty()) values[film_.tracks[i].setting.front()] = letter_at(i, time);
        }
        return values;
    };
    const auto with_letters = [&](const LetterValues& values) {
        Scene scene = film_.scene;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const Track& track = film_.tracks[i];
            if (!points_[i].empty() || !chooses_the_set(track.setting)) continue;
            const TrackClock::Place place = clocks_[i].place(frame);
            const std::string& value = track.keys[place.share < 0.5 ? place.from : place.to].value;
            if (value_in(scene, track.setting) == value) continue;
            if (is_formula_text(track.setting)) offer_values(scene, values);
            set_value(scene, track.setting, value);
        }
        set_letters(scene, values);
        return scene;
    };
    try {
        return with_letters(letters_at(frame));
    } catch (const InputError&) {
        // A frame may fall right on a pole, as at a = 0 in z/a. It is moved on a little.
        return with_letters(letters_at(frame + 1e-6 * frame_of(film_, film_.seconds)));
    }
}

void Animation::apply(std::size_t track, double frame, Scene& scene) const {
    const auto& [setting, keys] = film_.tracks[track];
    const TrackClock::Place place = clocks_[track].place(frame);
    const auto with = [&, &name = setting](const Key& key) {
        Scene own = scene;
        if (value_in(own, name) != key.value) set_value(own, name, key.value);
        return own;
    };
    const Scene from = with(keys[place.from]);
    if (place.share == 0 || keys[place.from].value == keys[place.to].value) {
        scene = from;
        return;
    }
    const Scene to = with(keys[place.to]);
    const double t = share_at(track, place);
    // A moving picture takes the higher limit, since the lower would leave parts of it solid.
    if (setting == "max-iter" && is_still_ && !from.chooses_limit && !to.chooses_limit) {
        scene = from;
        scene.max_iter = static_cast<std::uint32_t>(
            std::llround(from.max_iter * std::pow(1.0 * to.max_iter / from.max_iter, t)));
        return;
    }
    if (kind_of_track(setting) == TrackKind::field && !scene_field(setting).is_shorthand)
        return scene_field(setting).interpolate(scene, {from, to, t});
    scene.colouring.layers = layers_between(from.colouring.layers, to.colouring.layers, t);
}

Scene Animation::unturned(double number) const {
    const double frame = within_film(number);
    Scene scene = set_at(frame);
    if (camera_) scene.view = camera_->at(frame);
    for (std::size_t i = 0; i < film_.tracks.size(); ++i) {
        const std::string& setting = film_.tracks[i].setting;
        const TrackKind kind = kind_of_track(setting);
        if (kind == TrackKind::layer || (kind == TrackKind::field && !chooses_the_set(setting)))
            apply(i, frame, scene);
    }
    return scene;
}

double Animation::turn(std::string_view setting, double number) const {
    const Track* track = film_.track(setting);
    if (track == nullptr) return 0;
    const auto index = static_cast<std::size_t>(track - film_.tracks.data());
    const TrackClock::Place place = clocks_[index].place(within_film(number));
    return std::lerp(parse_turn(track->keys[place.from].value),
                     parse_turn(track->keys[place.to].value), share_at(index, place));
}

View Animation::spun(View view, double number) const {
    if (const double degrees = turn("spin", number); degrees != 0)
        view.rotation_deg = std::remainder(view.rotation_deg + degrees, 360) + 0.0;
    return view;
}

View Animation::view(double number) const {
    return spun(camera_ ? camera_->at(within_film(number)) : film_.scene.view, number);
}

Scene Animation::frame(double number) const {
    Scene scene = unturned(number);
    scene.view = spun(scene.view, number);
    if (const double turns = turn("cycle", number); turns != 0)
        scene.colouring.turn_palettes(turns);
    return scene;
}

bool Animation::only_recolours() const {
    const Scene first = frame(0);
    const auto recolours = [&](double time) {
        const Scene scene = frame(time);
        return scene.unpainted() == first.unpainted() &&
               scene.colouring.channels() == first.colouring.channels();
    };
    // A share of the way is tried too, since a path or a spin may end where it began.
    for (std::size_t i = 0; i < key_frames_.size(); ++i) {
        const double next = i + 1 < key_frames_.size() ? key_frames_[i + 1] : frames();
        if (!recolours(key_frames_[i]) || !recolours(std::lerp(key_frames_[i], next, 0.4142)))
            return false;
    }
    return true;
}

}  // namespace juliascope
