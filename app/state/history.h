// Undo and redo, over whole scenes and films.
#pragma once

#include <deque>
#include <memory>

#include "render/film/film.h"

namespace juliascope {

// The marks that stand at points of one plane.
struct Pins {
    std::vector<MarkedOrbit> orbits;
    std::vector<MarkedLabel> labels;

    bool operator==(const Pins&) const = default;
};

struct Moment {
    Scene scene;
    Pins other_pins;                     // Those that the other plane was left with.
    std::shared_ptr<const Film> film{};  // Steps share it for as long as it is not edited.

    bool operator==(const Moment&) const = default;
};

// With the other plane as the picture, and its own pins.
Moment swapped(const Moment& moment);

class History {
public:
    explicit History(const Scene& first, std::shared_ptr<const Film> film = {})
        : moments_{{first, {}, std::move(film)}} {}

    // Makes it one step, unless it is the current one. What could be redone is dropped.
    void record(const Moment& moment);
    void replace_current(const Moment& moment) { moments_[at_] = moment; }
    // Each returns whether there was a step to take.
    bool undo();
    bool redo();

    [[nodiscard]] const Moment& current() const { return moments_[at_]; }

private:
    std::deque<Moment> moments_;
    std::size_t at_ = 0;
};

}  // namespace juliascope
