#include "app/gui/viewport/kept_layers.h"

#include <algorithm>
#include <utility>

#include "render/scene/view.h"

namespace juliascope {
namespace {

constexpr int most_previews = 5;

// The share of the screen that the layer covers, going by a grid of points that includes the
// corners.
double share_covered(const Layer& layer, const View& view, Size screen) {
    constexpr int gaps = 16;
    const ViewMap map = map_between(view, layer.view);
    const Size size = layer.job.size();
    int covered = 0;
    for (int row = 0; row <= gaps; ++row) {
        for (int column = 0; column <= gaps; ++column) {
            const Offset place =
                layer.place_of(map(offset_of(0.5 + column * (screen.width - 1.0) / gaps,
                                             0.5 + row * (screen.height - 1.0) / gaps, screen)));
            covered += place.x >= 0 && place.x < size.width && place.y >= 0 && place.y < size.height
                           ? 1
                           : 0;
        }
    }
    return covered / ((gaps + 1.0) * (gaps + 1.0));
}

// Earlier layers are kept only if this holds, or they would hide the change.
bool differ_only_in_view(Scene a, const Scene& b) {
    a.view = b.view;
    a.samples = b.samples;
    return a == b;
}

// An old layer with a far lower iteration limit never counts as sharper, since it would show
// escaping points as solid.
bool is_sharper(const Layer& old, const Layer& fresh, const View& view, Size screen) {
    return old.job.max_iter > fresh.job.max_iter / 2 &&
           old.surface.channels().covers(fresh.surface.channels()) &&
           1.1 * std::max(1.0, grain_of(old, view, screen)) < grain_of(fresh, view, screen);
}

}  // namespace

double grain_of(const Layer& layer, const View& view, Size screen) {
    return map_between(layer.view, view).zoom() * screen.shorter() / layer.job.image.shorter();
}

KeptLayers::KeptLayers(const Allocator& screen_memory)
    : result_(screen_memory), previews_(most_previews, Layer(screen_memory)) {}

Layer& KeptLayers::spare(const View& view, Size screen) {
    const auto use_of = [&](const Layer& layer) {
        if (std::ranges::find(stack_, &layer) == stack_.end()) return -1.0;
        return &layer == newest_ ? 2 : share_covered(layer, view, screen);
    };
    Layer& least = *std::ranges::min_element(previews_, {}, use_of);
    let_go(&least);
    return least;
}

void KeptLayers::keep(Layer& preview, const Scene& scene, const View& view, Size screen) {
    if (!differ_only_in_view(scene_, scene)) forget();
    scene_ = scene;
    newest_ = &preview;
    std::vector<Layer*> above;
    for (Layer* old : std::exchange(stack_, {}))
        (is_sharper(*old, preview, view, screen) ? above : stack_).push_back(old);
    stack_.push_back(&preview);
    stack_.insert(stack_.end(), above.begin(), above.end());

    const std::vector<const Layer*> shown = visible(view, screen);
    for (const Layer* layer : std::vector(stack_)) {
        if (layer != newest_ && std::ranges::find(shown, layer) == shown.end()) let_go(layer);
    }
}

void KeptLayers::keep_exact(Layer& exact, const Scene& scene) {
    std::swap(result_, exact);
    exact.clear();
    for (Layer& preview : previews_) {
        preview.clear();
        // Frees the previews, since each can be as large as the screen. The first is kept, since
        // most changes need just one, and release() spares any that CUDA shares.
        if (&preview != &previews_.front()) preview.surface.release();
    }
    stack_ = {&result_};
    newest_ = &result_;
    scene_ = scene;
}

void KeptLayers::forget() {
    while (!stack_.empty()) let_go(stack_.back());
}

// Stops drawing the layer. The exact result keeps its contents, since result() must still give
// them.
void KeptLayers::let_go(const Layer* layer) {
    std::erase(stack_, layer);
    for (Layer& preview : previews_) {
        if (&preview == layer) preview.clear();
    }
}

std::vector<const Layer*> KeptLayers::visible(const View& view, Size screen) const {
    std::vector<const Layer*> layers;
    for (std::size_t below = stack_.size(); below > 0; --below) {
        const Layer* layer = stack_[below - 1];
        const double share = share_covered(*layer, view, screen);
        if (share > 0 || layer == stack_.front()) layers.insert(layers.begin(), layer);
        if (share == 1) break;
    }
    return layers;
}

double KeptLayers::grain(const Scene& scene, Size screen) const {
    const std::vector<const Layer*> layers = visible(scene.view, screen);
    if (layers.empty() || !differ_only_in_view(scene_, scene) ||
        share_covered(*layers.front(), scene.view, screen) < 1)
        return HUGE_VAL;
    return grain_of(*layers.front(), scene.view, screen);
}

}  // namespace juliascope
