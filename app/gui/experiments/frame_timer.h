// Times whole frames as the window makes them, through interop and through a host copy: choosing
// the precision, the kernel, any upload, the colouring and the drawing. Only the swap is left out.
// For a scene with several samples a pixel, a time runs until those are on the screen too.
#pragma once

#include "app/bench/trial.h"
#include "app/gui/picture/draw_viewport.h"
#include "app/gui/picture/window_devices.h"

namespace juliascope {

// What is needed of a trial, as a value that can pass between threads.
struct FrameTest {
    FrameTest(const Trial& trial, const BenchScene& bench_scene);

    Scene scene;
    Measurement row;
    std::vector<std::uint32_t> counts;
    int device;
};

class FrameTimer {
public:
    explicit FrameTimer(FrameTest test);

    // Times one more frame, and returns whether that was the last. Throws std::runtime_error if a
    // path does not work, or gives wrong counts.
    bool step();

    [[nodiscard]] std::vector<Measurement> rows() const;

private:
    struct Contender {
        WindowDevices devices;
        Viewport viewport{devices.host()};
        Refiner refiner{viewport};
        std::vector<double> times_ms;
    };

    double time_frame(Contender& contender);

    FrameTest test_;
    GlPainter painter_;
    Texture target_{rgba_texels};
    std::array<Contender, 2> contenders_;
    std::size_t frames_ = 0;
};

}  // namespace juliascope
