// Undo and redo, over whole scenes.
#pragma once

#include <deque>

#include "render/scene/scene.h"

namespace juliascope {

class History {
public:
    explicit History(const Scene& first) : scenes_{first} {}

    // Makes it one step, unless it is the current scene. What could be redone is dropped.
    void record(const Scene& scene);
    void replace_current(const Scene& scene) { scenes_[at_] = scene; }
    // Each returns whether there was a step to take.
    bool undo();
    bool redo();

    [[nodiscard]] const Scene& current() const { return scenes_[at_]; }

private:
    std::deque<Scene> scenes_;
    std::size_t at_ = 0;
};

}  // namespace juliascope
