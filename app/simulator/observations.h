// What the simulator can tell about a kernel that a GPU cannot.
#pragma once

#include <string>
#include <vector>

#include "cuda/gpu.h"

namespace juliascope::simulator {

// A fault in the kernel, which may or may not spoil its results.
struct Finding {
    int line = 0;  // From 1. It is 0 if it is not known.
    std::string message;
    // It reads an undefined value, which a right kernel may do if it then ignores that value.
    bool may_be_harmless = false;

    bool operator==(const Finding&) const = default;
};

// How well a warp's accesses suit the memory. Each figure is that of the worst line.
struct Traffic {
    // Global memory moves in sectors of 32 bytes. This is the share of those that is used.
    double coalescing = 1;
    int coalescing_line = 0;
    // Shared memory has 32 banks, and each gives one word a turn. This is the turns that an access
    // takes, over the fewest that it could.
    double bank_ways = 1;
    int bank_line = 0;
};

struct Observations {
    double lane_use = 0;  // The share of a warp's lanes that took part, over all instructions.
    Traffic traffic;      // Only if the launch was inspected.
};

// The kernel has done what would stop it on a GPU too.
class Crash : public GpuError {
public:
    Crash(const std::string& what, int at_line) : GpuError(what), line(at_line) {}
    int line;
};

// The kernel was making headway, but a launch has had all the steps that it may.
class TooSlow : public GpuError {
public:
    using GpuError::GpuError;
};

// A block has used up its steps, or its threads wait for each other for ever.
class Hang : public Crash {
public:
    using Crash::Crash;
};

}  // namespace juliascope::simulator
