// The arithmetic of a launch: how many blocks an area needs, and how long it can take at worst.
#pragma once

#include <cstdint>

#include "cuda/kernels/tiles.h"
#include "cuda/launch/kernel_info.h"

namespace juliascope {

struct LaunchShape {
    Layout layout = Layout::one_per_pixel;
    Size block;
    int grid = 0;             // As asked for; 0 leaves it to the layout.
    int resident_blocks = 1;  // How many the GPU runs at once.

    [[nodiscard]] int threads() const { return block.width * block.height; }

    // The number of blocks that covers `area` in one turn each. More would find nothing to do.
    [[nodiscard]] int useful_blocks(Size area) const;

    // The blocks that are launched.
    [[nodiscard]] int blocks(Size area) const;

    // The blocks that can be at work at any one time.
    [[nodiscard]] int concurrent_blocks() const;

    // The most pixels that one resident thread, or those that replace it, computes in turn.
    [[nodiscard]] double waves(Size area) const;

    // The least area that leaves no thread of a block or a warp without a pixel.
    [[nodiscard]] Size grain() const;

    // An area that takes about one wave.
    [[nodiscard]] Size one_wave() const;

    [[nodiscard]] Tiles tiles(Size area) const;
};

// Decides how to cut work so that no launch is long. A display's watchdog kills a kernel after two
// seconds, and a desktop stutters from 50 ms. The cuts assume that no pixel ever escapes, since a
// launch cannot be recalled once the picture turns out to be slow.
struct Pace {
    static constexpr double target_ms = 25;

    LaunchShape shape;
    double step_ms = 0;  // Measured: one tested step of a full wave.
    // What a pixel costs besides its steps (its start, its store, a batch's overshoot), in steps.
    double overhead_steps = 128;

    [[nodiscard]] double worst_case_ms(Size area, std::uint32_t steps) const;

    // The most steps that `waves` waves can take in one launch, from 1 to most_work.
    [[nodiscard]] std::uint32_t steps_within_target(double waves) const;

    // How far the first launch takes each pixel. Orbits that last longer are resumed.
    [[nodiscard]] std::uint32_t first_budget(Size area, std::uint32_t budget) const;

    // The largest top left part of `area` for one launch: whole rows if possible.
    [[nodiscard]] Size piece(Size area, std::uint32_t steps) const;
};

}  // namespace juliascope
