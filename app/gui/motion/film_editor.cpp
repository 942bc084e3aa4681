#include "app/gui/motion/film_editor.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/film/film_fills.h"
#include "render/film/track_settings.h"
#include "render/formats/scene_file.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

std::vector<DecimalPoint> path_of_variable(Film film) {
    constexpr int points = 200;
    const std::string letter{film.scene.formula.variable};
    std::erase_if(film.tracks, [&](const Track& track) { return track.setting != letter; });
    std::vector<DecimalPoint> path;
    const Animation animation(film);
    for (int i = 0; i <= points && !film.tracks.empty(); ++i)
        path.push_back(animation.frame(frame_of(film, film.seconds) * i / points).c);
    return path;
}

}  // namespace

void FilmEditor::restore(std::shared_ptr<const Film> version) {
    if (version == film_) return;
    film_ = std::move(version);
    animation_ = std::make_shared<const Animation>(*film_);
    path_ = path_of_variable(*film_);
    playhead_ = std::min(playhead_, film_->seconds);
    if (chosen && chosen_key(*film_, *chosen) == nullptr) chosen.reset();
}

void FilmEditor::edit(const std::function<void(Film&)>& change) {
    Film changed = *film_;
    change(changed);
    if (changed == *film_) return;
    check_limits(changed);
    film_text(changed);  // A film that could not be kept is refused.
    restore(std::make_shared<const Film>(std::move(changed)));
    was_edited_ = true;
}

Scene FilmEditor::framed(Scene scene) const {
    const bool unmoved = shown_ && shown_->view == scene.view;
    scene.view = unmoved ? shown_as_framed_ : cropped(scene.view, picture_, film_->size);
    scene.other_view.reset();
    if (!empty()) scene.samples = film_->scene.samples;
    return scene;
}

std::size_t FilmEditor::append_view(const Scene& scene) {
    const std::vector<double> times = view_times(*film_);
    if (!times.empty() && playhead_ > times.back()) return put_view(scene, playhead_);
    return put_view(scene, on_a_frame(time_for_next_view(*film_, framed(scene))));
}

std::size_t FilmEditor::put_view(const Scene& scene, double seconds) {
    const std::vector<double> times = view_times(*film_);
    const Scene own = framed(scene);
    edit([&](Film& film) {
        const auto next = std::ranges::upper_bound(times, seconds);
        const auto here = std::ranges::lower_bound(times, seconds);
        // A film ends at its last view, unless it has more to do or was given a length. A loop
        // keeps its way back.
        if (!times.empty() && here == times.end()) {
            const double tail = film.loops && times.size() > 1 ? film.seconds - times.back() : 0;
            if (times.size() == 1 && !film.loops && film.seconds == Film().seconds)
                film.seconds = last_key_time(film);
            film.seconds = std::max(film.seconds, seconds + tail);
        }
        add_view(film, own, seconds);
        if (here != times.begin()) add_detour_if_needed(film, *(here - 1), seconds);
        if (next != times.end()) add_detour_if_needed(film, seconds, *next);
    });
    playhead_ = seconds;
    chosen = {"", seconds};
    was_edited_ = false;
    shown_ = scene;
    shown_as_framed_ = own.view;
    return view_times(*film_).size() - times.size();
}

void FilmEditor::put_key(const std::string& setting, const Scene& scene) {
    edit([&](Film& film) {
        if (film.tracks.empty()) add_view(film, framed(scene), 0);
        // A new track starts from what the film showed, or its one key would hold throughout.
        if (film.track(setting) == nullptr && playhead_ > 0)
            add_key(film, setting, Animation(film).frame(0), 0);
        add_key(film, setting, framed(scene), playhead_);
    });
    if (chosen_key(*film_, {setting, playhead_}) != nullptr) chosen = {setting, playhead_};
}

double FilmEditor::on_a_frame(double seconds) const {
    const double rate = film_->frames_per_second;
    return std::round(std::clamp(seconds, 0.0, max_film_seconds) * rate) / rate;
}

void FilmEditor::seek(double seconds) {
    playhead_ = std::clamp(seconds, 0.0, film_->seconds);
    is_stale_ = !empty();
}

void FilmEditor::order_frame(const Scene& present) {
    is_stale_ = false;
    awaited_ = present;
    worker_.replace(
        [this, animation = animation_, seconds = playhead_](const std::atomic<bool>& /*cancel*/) {
            frame_.set(animation->at(seconds));
        });
    worker_.wait(10);
}

bool FilmEditor::advance(Controls& controls, Size picture) {
    picture_ = picture;
    Scene& scene = controls.scene;
    if (std::exchange(was_edited_, false) && shows(scene)) seek(playhead_);
    // Playing ends when the user changes anything.
    if (empty() || (playing_since_ && !awaited_ && !shows(scene))) controls.film_playing = false;
    if (!controls.film_playing) playing_since_.reset();
    if (controls.film_playing) {
        const double passed = playing_since_ ? playing_since_->elapsed_ms() / 1000 : 0;
        playing_since_.emplace();
        seek(std::fmod(playhead_ + passed, film_->seconds));
    }

    if (is_stale_ && !awaited_) order_frame(scene);
    if (!awaited_ || worker_.busy()) return false;
    std::optional<Scene> frame;
    frame_.change([&](std::optional<Scene>& made) { frame.swap(made); });
    if (std::exchange(awaited_, std::nullopt) != scene || !frame) return false;

    shown_as_framed_ = frame->view;
    frame->view = uncropped(frame->view, picture, film_->size);
    frame->samples = scene.samples;
    frame->other_view =
        frame->formula.plane == scene.formula.plane ? scene.other_view : std::nullopt;
    scene = *frame;
    shown_ = scene;
    return true;
}

void FilmEditor::draw_to(const DecimalPoint& c) {
    if (drawn_.empty() || drawn_.back() != c) drawn_.push_back(c);
}

bool FilmEditor::finish_drawing(const Scene& scene) {
    const std::vector<DecimalPoint> points = std::exchange(drawn_, {});
    if (points.size() < 2) return false;
    const double start = playhead_ < film_->seconds ? playhead_ : 0;
    edit([&](Film& film) {
        if (film.tracks.empty()) add_view(film, framed(scene), 0);
        fill_drawn_path(film, points, start, film.seconds);
    });
    seek(start);
    return true;
}

std::optional<View> FilmEditor::followed(const Scene& start, const DecimalPoint& c) {
    constexpr long deepest_magnitude = -40;
    constexpr double longest_step = 0.005;
    if (!film_->follows || start.view.span.magnitude() < deepest_magnitude ||
        rough_distance(start.c, c) > little_change)
        return std::nullopt;
    if (!following_ || following_->start != start) {
        const std::optional<Anchor> anchor = Anchor::find(start);
        following_ = {start, anchor, anchor, start.c};
    }
    auto& [scene, first, last, last_c] = *following_;
    const int steps = 1 + static_cast<int>(rough_distance(last_c, c) / longest_step);
    Scene set = scene;
    for (int step = 1; step <= steps && last; ++step) {
        set.c = point_between(last_c, c, 1.0 * step / steps);
        last = last->moved_to(set);
    }
    last_c = c;
    if (!first || !last) return std::nullopt;
    return carried(start.view, first->point(), last->point());
}

}  // namespace juliascope
