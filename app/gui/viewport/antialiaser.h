// Refines an exact picture while it rests: computes one sample of every pixel at a time, and adds
// up their light, as an export does.
#pragma once

#include "app/gui/viewport/viewport.h"

namespace juliascope {

// A picture is at rest once it has not changed for this long.
constexpr double rest_ms = 150;

class Antialiaser {
public:
    explicit Antialiaser(Engine& engine) : engine_(engine) {}

    // Starts again if the picture, its colouring or the number of samples has changed.
    void update(const Viewport& viewport, GlPainter& painter, const Colouring& colouring,
                int samples, double ms);
    // Returns false if it has nothing better than the viewport yet.
    [[nodiscard]] bool draw(const GlPainter& painter, Rect area) const;

    [[nodiscard]] bool working() const { return added_ < wanted_; }
    [[nodiscard]] bool wants_frames() const {
        return working() && started_ && engine_.path() == Path::interop;
    }

private:
    struct Subject {
        int picture = 0;
        Colouring colouring;
        int samples = 1;

        bool operator==(const Subject&) const = default;
    };

    void work(const Viewport& viewport, GlPainter& painter, double ms);

    Engine& engine_;
    Subject subject_;
    Stopwatch unchanged_;
    int wanted_ = 0;
    int added_ = 0;
    bool started_ = false;
    CountLayer layer_;
    Texture sums_{light_texels};
};

}  // namespace juliascope
