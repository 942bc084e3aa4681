// Finds out whether the iteration limit hides detail, by taking a few of a picture's pixels
// further.
#pragma once

#include "app/gui/background/frame_request.h"
#include "app/gui/background/worker.h"
#include "render/compute/job.h"

namespace juliascope {

class LimitCheck {
public:
    explicit LimitCheck(Wake wake) : worker_(std::move(wake)) {}

    // `job` is the request's exact one, or null while there is none.
    void update(const FrameRequest& request, const Job* job);

    // What the scene's max_iter should be, if it is too low.
    [[nodiscard]] std::optional<std::uint32_t> better_limit() const;
    [[nodiscard]] bool busy() const { return worker_.busy(); }

private:
    struct Finding {
        Scene scene;
        std::optional<std::uint32_t> better_limit;
    };

    std::optional<Scene> asked_;
    Scene shown_;
    Shared<Finding> finding_;
    Worker worker_;
};

}  // namespace juliascope
