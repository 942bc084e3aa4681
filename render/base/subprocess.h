// Runs another program, from a list of arguments and with no shell.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace juliascope {

class Subprocess {
public:
    // Throws std::system_error if it cannot start; the code is ENOENT if there is no such program.
    explicit Subprocess(const std::vector<std::string>& arguments);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    // Kills the program if it is still running.
    ~Subprocess();

    // Both throw Cancelled. write() returns false if the program has stopped reading its input.
    bool write(std::span<const std::byte> bytes, const std::atomic<bool>* cancel);
    // Ends its input, and returns its exit status; 128 + N if signal N ended it.
    int wait(const std::atomic<bool>* cancel);

    // The start of what it has printed.
    [[nodiscard]] std::string output(std::size_t most_bytes = 8192) const;
    [[nodiscard]] std::string errors() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// A path by which this program can start itself.
std::filesystem::path own_program();

}  // namespace juliascope
