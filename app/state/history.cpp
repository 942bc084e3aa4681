#include "app/state/history.h"

#include "render/camera/two_planes.h"

namespace juliascope {

Moment swapped(const Moment& moment) {
    const Marks& marks = moment.scene.marks;
    Moment result{swapped(moment.scene), {marks.orbits, marks.labels}, moment.film};
    result.scene.marks.orbits = moment.other_pins.orbits;
    result.scene.marks.labels = moment.other_pins.labels;
    return result;
}

void History::record(const Moment& moment) {
    constexpr std::size_t most_steps = 1000;
    if (moment == current()) return;
    moments_.resize(at_ + 1);
    moments_.push_back(moment);
    if (moments_.size() > most_steps) moments_.pop_front();
    at_ = moments_.size() - 1;
}

bool History::undo() {
    if (at_ == 0) return false;
    --at_;
    return true;
}

bool History::redo() {
    if (at_ + 1 == moments_.size()) return false;
    ++at_;
    return true;
}

}  // namespace juliascope
