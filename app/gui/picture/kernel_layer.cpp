#include "app/gui/picture/kernel_layer.h"

#include <cstring>
#include <utility>

#include "render/paint/colour_params.h"
#include "render/paint/histogram.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

// A look that needs distances or textures can be all one colour without them. It gives way to the
// plain one, which takes over the look's palette if that is meant for counts.
Colouring for_counts_alone(const Colouring& colouring) {
    constexpr Channels from_counts = counts_only.with(Channel::fraction);
    if (from_counts.covers(colouring.channels())) return colouring;
    Colouring plain;
    const ColourLayer& base = colouring.base();
    if (base.is_by_count() && base.shows_outside() && from_counts.covers(base.channels()))
        plain.layers = {base};
    return plain;
}

}  // namespace

void KernelLayer::set(const std::shared_ptr<const KernelPicture>& picture) {
    if (std::exchange(picture_, picture) == picture || !picture) return;
    const Scene& scene = picture->view.scene;
    const Size size = picture->view.shown.size;
    const Surface counts(size, counts_only);
    std::memcpy(counts.pixels().counts, picture->result.counts.data(),
                picture->result.counts.size());

    layer_.begin(make_job(scene, size, scene.precision, false), scene.view, counts_only);
    layer_.surface.copy_rows(counts, {0, size.height});
    layer_.rows = {size.height, 0};
    histogram_ = histogram_of(layer_.job, counts);
    marks_.resize(size);
    marks_.upload(picture->result.marks.data());
}

// The colours start where those of the program's own picture do.
void KernelLayer::draw(GlPainter& painter, const Placement& placement, const Colouring& colouring,
                       const Job& shown) const {
    painter.set_colouring(for_counts_alone(colouring), ColourOrigins(shown), histogram_);
    painter.draw(layer_, placement);
    painter.draw_overlay(marks_, colours::mistakes, placement.area);
}

}  // namespace juliascope
