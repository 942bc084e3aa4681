// A view's span is the length of the picture's shorter side, so a picture of another shape shows
// more or less of the plane. This widens a view until all of a given frame is in sight, and follows
// the picture's shape until the user moves the view.
#pragma once

#include "render/base/size.h"
#include "render/scene/scene.h"

namespace juliascope {

class ViewFit {
public:
    // The frame of an exported picture of that size.
    void hold_export(const Scene& scene, Size size);
    // The whole Julia set, if that is what the scene shows, for as long as the planes are side by
    // side. Each half of the window is then higher than wide.
    void hold_whole_set(const Scene& scene);
    void let_go() { held_.reset(); }

    // Returns whether it changed the scene.
    bool apply(Scene& scene, Size picture, bool side_by_side);

    // The exported picture's own view, if the scene still shows just that.
    [[nodiscard]] std::optional<View> exported_view(const Scene& scene) const;

private:
    struct Held {
        Plane plane;
        View frame;
        Size shape;
        bool is_export;
        View shown = frame;
    };

    std::optional<Held> held_;
};

}  // namespace juliascope
