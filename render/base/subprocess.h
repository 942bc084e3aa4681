// Runs another program, from a list of arguments and with no shell. It changes no signal's handler,
// and a child that dies raises no SIGPIPE here. Boost.Process and libuv do not promise both.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/base/error.h"
#include "render/base/stopwatch.h"

namespace juliascope {

class Subprocess {
public:
    // Throws std::system_error if it cannot start; the code is ENOENT if there is no such program.
    // Throws a plain std::runtime_error if there is nowhere to keep what it prints.
    explicit Subprocess(const std::vector<std::string>& arguments);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    // Kills the program if it is still running. One that is stuck in a driver is left to end alone.
    ~Subprocess();

    // Both throw Cancelled. write() returns false if the program has stopped reading its input.
    bool write(std::span<const std::byte> bytes, const std::atomic<bool>* cancel);
    // Closes the program's input, and returns its exit status; 128 + N if signal N ended it.
    int wait(const std::atomic<bool>* cancel) {
        for (;;) {
            throw_if_cancelled(cancel);
            if (const std::optional<int> status = wait_briefly()) return *status;
        }
    }
    // As wait(), but it gives nothing if the program is still running after that time.
    std::optional<int> wait_for(double ms) {
        for (const Stopwatch waited; waited.elapsed_ms() < ms;) {
            if (const std::optional<int> status = wait_briefly()) return status;
        }
        return std::nullopt;
    }
    // As wait(), but it gives nothing if the program is still running after about 10 ms.
    std::optional<int> wait_briefly();

    // The start of the program's standard output, and of its standard error, so far.
    [[nodiscard]] std::string output(std::size_t most_bytes = 8192) const {
        return read(Stream::output, Part::first, most_bytes);
    }
    [[nodiscard]] std::string errors() const { return read(Stream::errors, Part::first, 8192); }
    [[nodiscard]] bool output_ends_with(std::string_view text) const {
        return read(Stream::output, Part::last, text.size()) == text;
    }

private:
    enum class Stream { output, errors };
    enum class Part { first, last };
    [[nodiscard]] std::string read(Stream stream, Part part, std::size_t most_bytes) const;

    struct State;
    std::unique_ptr<State> state_;
};

// A path by which this program can start itself.
std::filesystem::path own_program();

}  // namespace juliascope
