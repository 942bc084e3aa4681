#include "app/gui/controls/view_fit.h"

#include "render/camera/two_planes.h"
#include "render/scene/view.h"

namespace juliascope {

void ViewFit::hold_export(const Scene& scene, Size size) {
    held_ = Held{scene.formula.plane, scene.view, size, true};
}

// A filled Julia set of z² + c is rarely over 3.2 wide. A view of all of it with a smaller span
// counts on a picture that is wider than high.
void ViewFit::hold_whole_set(const Scene& scene) {
    const View view = view_of(scene, Plane::dynamic);
    const double span = view.span.to_double();
    if (!held_ && span >= 2 && span < 3.2) held_ = Held{Plane::dynamic, view, {4, 3}, false};
}

bool ViewFit::apply(Scene& scene, Size picture, bool side_by_side) {
    if (held_ && view_of(scene, held_->plane) != held_->shown) let_go();
    if (!held_) return false;
    const View wanted = held_->is_export || side_by_side
                            ? uncropped(held_->frame, picture, held_->shape)
                            : held_->frame;
    if (wanted == held_->shown) return false;
    held_->shown = wanted;
    set_view(scene, held_->plane, wanted);
    return true;
}

std::optional<View> ViewFit::exported_view(const Scene& scene) const {
    const bool shows_it = held_ && held_->is_export && held_->plane == scene.formula.plane &&
                          held_->shown == scene.view;
    return shows_it ? std::optional(held_->frame) : std::nullopt;
}

}  // namespace juliascope
