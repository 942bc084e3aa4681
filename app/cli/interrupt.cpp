#include "app/cli/interrupt.h"

#include <array>
#include <csignal>

namespace juliascope {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> interrupted{false};
std::atomic<int> caught{0};

constexpr std::array signals{
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
#endif
};

extern "C" void on_signal(int number) {
    caught = number;
    interrupted = true;
}

// A signal that is ignored, as under nohup, stays ignored.
void handle_signals(void (*handler)(int)) {
    for (const int number : signals) {
        if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
    }
}

}  // namespace

InterruptGuard::InterruptGuard() {
    handle_signals(on_signal);
}

InterruptGuard::~InterruptGuard() {
    handle_signals(SIG_DFL);
}

const std::atomic<bool>& InterruptGuard::flag() {
    return interrupted;
}

void InterruptGuard::end_if_interrupted() {
    if (interrupted) std::raise(caught);
}

}  // namespace juliascope
