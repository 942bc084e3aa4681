#include "app/lab/child_main.h"

#include <fmt/format.h>

#include <cstdlib>
#include <mutex>
#include <thread>

#include "app/lab/wire.h"
#include "app/simulator/simulated_gpu.h"
#include "render/base/paths.h"

namespace juliascope {
namespace {

constexpr double compile_limit_s = 30;

// Nothing is tidied up, since CUDA could wait for ever for a kernel that has hung.
[[noreturn]] void reply_and_end(const std::string& bytes) {
    static std::mutex only_once;
    only_once.lock();
    const bool sent = std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size();
    std::_Exit(sent && std::fflush(stdout) == 0 ? 0 : 3);
}

// Ends the process, with a reply that was made beforehand, if a deadline passes.
class Watchdog {
public:
    void set(double seconds, std::string reply) {
        const std::scoped_lock lock(mutex_);
        deadline_ = Clock::now() + std::chrono::milliseconds(static_cast<long>(1000 * seconds));
        reply_ = std::move(reply);
    }

private:
    using Clock = std::chrono::steady_clock;

    void watch(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            const std::scoped_lock lock(mutex_);
            if (Clock::now() > deadline_) reply_and_end(reply_);
        }
    }

    std::mutex mutex_;
    Clock::time_point deadline_ = Clock::time_point::max();
    std::string reply_;
    std::jthread thread_{std::bind_front(&Watchdog::watch, this)};
};

// Gives nothing if the parent has ended first.
template <typename Order>
std::optional<Order> read_order() {
    std::string bytes;
    std::array<char, 1 << 16> part{};
    while (const std::size_t count = std::fread(part.data(), 1, part.size(), stdin))
        bytes.append(part.data(), count);
    return take_from_wire<Order>(bytes);
}

}  // namespace

void serve_compile_order() {
    std::optional<CompileOrder> order = read_order<CompileOrder>();
    if (!order) return;
    // NVRTC is given the file's bare name, so it looks for headers in the working folder first.
    const std::filesystem::path path = full_path(order->path);
    order->path = path.string();
    std::error_code ignored;
    std::filesystem::current_path(path.parent_path(), ignored);
    Watchdog watchdog;
    Compilation late;
    late.diagnostics = {
        {true, 0, 0, fmt::format("the compiler was stopped after {:g} s.", compile_limit_s)}};
    watchdog.set(compile_limit_s, to_wire(late));
    reply_and_end(to_wire(compile_here(*order)));
}

void serve_check_order(std::optional<int> device) {
    std::unique_ptr<ModuleRunner> gpu = device ? open_module_runner(*device) : nullptr;
    const std::optional<CheckOrder> order = read_order<CheckOrder>();
    if (!order) return;
    if (!gpu)
        gpu = std::make_unique<simulator::SimulatedGpu>(order->compilation.source_name,
                                                        order->limit_s);
    Watchdog watchdog;
    reply_and_end(
        to_wire(check_here(*gpu, *order, [&](double seconds, const CheckResult& otherwise) {
            watchdog.set(seconds, to_wire(otherwise));
        })));
}

}  // namespace juliascope
