// Finds the shear that undistorts a view. That can take long at great depth, so it works in the
// background.
#pragma once

#include <optional>
#include <utility>

#include "app/gui/background/worker.h"
#include "render/scene/scene.h"

namespace juliascope {

class ShearFinder {
public:
    explicit ShearFinder(Wake wake) : worker_(std::move(wake)) {}

    // Replaces a search that is under way.
    void start(const Scene& scene);
    void cancel();
    [[nodiscard]] bool busy() const { return asked_.has_value(); }

    // Empty until it is ready. If the scene has another set or centre by now, the finder gives up.
    // Throws std::runtime_error if the search has failed.
    std::optional<Shear> take_answer(const Scene& scene);

private:
    std::optional<Scene> asked_;
    Shared<Shear> answer_;
    Worker worker_;
};

}  // namespace juliascope
