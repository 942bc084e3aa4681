#include "app/gui/background/shear_finder.h"

#include <stdexcept>

#include "render/find/unshear.h"

namespace juliascope {

void ShearFinder::start(const Scene& scene) {
    asked_ = scene;
    worker_.replace([this, scene](const std::atomic<bool>& cancel) {
        answer_.set(undistorting_shear(scene, &cancel));
    });
}

void ShearFinder::cancel() {
    worker_.cancel();
    asked_.reset();
}

std::optional<Shear> ShearFinder::take_answer(const Scene& scene) {
    if (asked_ && (!same_set(*asked_, scene) || asked_->view.center != scene.view.center)) cancel();
    if (worker_.busy()) return std::nullopt;
    const std::optional<std::string> failure = worker_.take_failure();
    if (!std::exchange(asked_, std::nullopt)) return std::nullopt;
    if (failure) throw std::runtime_error(*failure);
    return answer_.get();
}

}  // namespace juliascope
