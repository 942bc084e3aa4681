// The finished passes that are still of use. An earlier one, moved and scaled, stays on top of a
// later one for as long as it is the sharper.
#pragma once

#include <vector>

#include "render/compute/layer.h"

namespace juliascope {

// The width of one of the layer's pixels in that view, in screen pixels.
double grain_of(const Layer& layer, const View& view, Size screen);

class KeptLayers {
public:
    explicit KeptLayers(const Allocator& screen_memory);
    KeptLayers(const KeptLayers&) = delete;
    KeptLayers& operator=(const KeptLayers&) = delete;

    // An empty layer for a preview to be made in. If there is none, the least useful is emptied.
    Layer& spare(const View& view, Size screen);
    // That preview is finished. What it hides in the present view is let go.
    void keep(Layer& preview, const Scene& scene, const View& view, Size screen);
    // This takes the place of everything. `exact` is left with the old result's memory.
    void keep_exact(Layer& exact, const Scene& scene);

    // Nothing shows until the next layer is kept.
    void forget();

    // What shows in that view, from the bottom up.
    [[nodiscard]] std::vector<const Layer*> visible(const View& view, Size screen) const;
    // The largest grain_of() that shows anywhere on the screen. It is infinite if part of the
    // screen is bare, or if the layers are of another scene.
    [[nodiscard]] double grain(const Scene& scene, Size screen) const;

    [[nodiscard]] const Layer& newest() const { return *newest_; }
    [[nodiscard]] const Layer& result() const { return result_; }

private:
    void let_go(const Layer* layer);

    Layer result_;
    std::vector<Layer> previews_;  // Their number is fixed.
    std::vector<Layer*> stack_;    // From the bottom up.
    const Layer* newest_ = &result_;
    // The scene of all the layers. Their jobs would not do, since a job has c only as a double, and
    // a deep c changes far below that.
    Scene scene_;
};

}  // namespace juliascope
