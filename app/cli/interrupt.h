// Turns Ctrl-C and a polite kill into a cancel flag, so that temporary files get removed.
#pragma once

#include <atomic>

namespace juliascope {

class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    static const std::atomic<bool>& flag();

    // Dies of the signal that was caught, if any, so that a calling shell loop stops too.
    static void end_if_interrupted();
};

}  // namespace juliascope
