#include "app/state/history.h"

namespace juliascope {

void History::record(const Scene& scene) {
    constexpr std::size_t most_steps = 1000;
    if (scene == current()) return;
    scenes_.resize(at_ + 1);
    scenes_.push_back(scene);
    if (scenes_.size() > most_steps) scenes_.pop_front();
    at_ = scenes_.size() - 1;
}

bool History::undo() {
    if (at_ == 0) return false;
    --at_;
    return true;
}

bool History::redo() {
    if (at_ + 1 == scenes_.size()) return false;
    ++at_;
    return true;
}

}  // namespace juliascope
