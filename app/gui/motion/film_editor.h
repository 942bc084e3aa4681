// The film that the user is making, its playhead, and what is chosen in the timeline. The picture
// shows the film by becoming one of its frames, from which the user can go on exploring.
#pragma once

#include <memory>

#include "app/gui/background/worker.h"
#include "app/gui/controls/controls.h"
#include "render/base/stopwatch.h"
#include "render/film/animation.h"
#include "render/film/film_edits.h"

namespace juliascope {

class FilmEditor {
public:
    explicit FilmEditor(Wake wake) : worker_(std::move(wake)) {}

    [[nodiscard]] const Film& film() const { return *film_; }
    [[nodiscard]] bool empty() const { return film_->tracks.empty(); }
    // A film is never changed in place, so two versions are the same pointer if nothing has been
    // edited between them.
    [[nodiscard]] const std::shared_ptr<const Film>& version() const { return film_; }
    void restore(std::shared_ptr<const Film> version);

    // These throw InputError, and then leave the film as it was.
    void edit(const std::function<void(Film&)>& change);
    // These add a view after the last one, or at that time. Each returns the number of views added,
    // with those of any detour.
    std::size_t append_view(const Scene& scene);
    std::size_t put_view(const Scene& scene, double seconds);
    void put_key(const std::string& setting, const Scene& scene);

    // The window's scene as the film's frame would hold it.
    [[nodiscard]] Scene framed(Scene scene) const;

    [[nodiscard]] double playhead() const { return playhead_; }
    // The nearest time that has a frame.
    [[nodiscard]] double on_a_frame(double seconds) const;
    // The picture will show the film at that time.
    void seek(double seconds);
    // Call it once a frame. Returns whether the scene has become another frame of the film.
    bool advance(Controls& controls, Size picture);
    // Whether the scene is a frame of the film, with no change by the user.
    [[nodiscard]] bool shows(const Scene& scene) const { return shown_ == scene; }
    [[nodiscard]] bool busy() const { return is_stale_ || awaited_.has_value(); }
    // Whether the picture has left the film, and no frame is on its way to replace it.
    [[nodiscard]] bool has_left(const Scene& scene) const { return !busy() && !shows(scene); }
    std::optional<std::string> take_failure() { return worker_.take_failure(); }

    // The way that c takes in the film, or the one that is being drawn.
    [[nodiscard]] const std::vector<DecimalPoint>& path_of_c() const {
        return drawn_.empty() ? path_ : drawn_;
    }
    void draw_to(const DecimalPoint& c);
    // Makes what has been drawn the path of c. Returns whether that was enough for a path.
    bool finish_drawing(const Scene& scene);

    // The view that keeps the feature of `start` in sight at another c, as the film would. None if
    // it cannot be followed so far, or not quickly.
    std::optional<View> followed(const Scene& start, const DecimalPoint& c);

    std::optional<KeyChoice> chosen;

private:
    struct Following {
        Scene start;
        std::optional<Anchor> first;
        std::optional<Anchor> last;
        DecimalPoint last_c;
    };

    void order_frame(const Scene& present);

    std::shared_ptr<const Film> film_ = std::make_shared<const Film>();
    std::shared_ptr<const Animation> animation_;
    std::vector<DecimalPoint> path_;
    std::vector<DecimalPoint> drawn_;
    std::optional<Following> following_;
    Size picture_{16, 9};

    double playhead_ = 0;
    std::optional<Stopwatch> playing_since_;
    bool is_stale_ = false;         // The picture has yet to be asked to show the playhead's frame.
    bool was_edited_ = false;       // Since the last advance().
    std::optional<Scene> awaited_;  // The scene when a frame was ordered, until that has come.
    std::optional<Scene> shown_;
    View shown_as_framed_;
    // A frame is worked out in the background, since following a deep feature takes time.
    Shared<std::optional<Scene>> frame_;
    Worker worker_;
};

}  // namespace juliascope
