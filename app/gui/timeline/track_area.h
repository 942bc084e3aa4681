// The middle of the timeline: the ruler with its playhead, a row of pictures of the film's views,
// and a row of keys for each track.
#pragma once

#include "app/gui/panels/panels.h"
#include "app/gui/panels/thumbnails.h"

namespace juliascope {

class TrackArea {
public:
    void draw(const PanelContext& context, float height);

    [[nodiscard]] bool busy() const { return thumbnails_.busy(); }
    // For while it is hidden.
    void stop() {
        thumbnails_.stop();
        drag_.reset();
    }

private:
    // Where times lie on the screen.
    struct Axis {
        float left = 0;
        float width = 1;
        double seconds = 1;

        [[nodiscard]] float x_of(double time) const {
            return left + width * static_cast<float>(time / seconds);
        }
        [[nodiscard]] double time_at(float x) const { return (x - left) / width * seconds; }
    };

    struct Drag {
        std::shared_ptr<const Film> film;  // As it was before.
        KeyChoice choice;
        float start_x = 0;
        bool has_moved = false;
    };

    void draw_ruler(const PanelContext& context) const;
    void draw_views(const PanelContext& context, const Film& film);
    void draw_track(const PanelContext& context, const Track& track);
    // For the item that has just been drawn. Returns whether it is the chosen one.
    bool handle_key(const PanelContext& context, const KeyChoice& choice);
    void continue_drag(const PanelContext& context);
    const Scene& scene_of_view(const FilmEditor& editor, const Key& key);

    Axis axis_;
    std::optional<Drag> drag_;
    std::shared_ptr<const Film> pictured_;
    std::map<double, Scene> scenes_;  // Of that film's views, by their times.
    Thumbnails thumbnails_;
};

}  // namespace juliascope
