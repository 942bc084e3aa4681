// Runs programs as a user's shell would.
#pragma once

#include <sys/types.h>

#include <optional>

#include "tests/support/files.h"

namespace juliascope::test {

struct Outcome {
    int status = 0;  // As a shell gives it: 128 + N after signal N.
    std::string out;
    std::string err;
};

// It is killed if it outlives this object.
class Process {
public:
    // `environment` holds NAME=VALUE entries to add.
    explicit Process(const Words& command, const std::filesystem::path& folder = ".",
                     const Words& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] pid_t id() const { return id_; }
    [[nodiscard]] bool running();
    [[nodiscard]] std::string out() const { return read_text(streams_ / "out"); }
    [[nodiscard]] std::string err() const { return read_text(streams_ / "err"); }
    [[nodiscard]] bool has_file_open_in(const std::filesystem::path& folder) const;
    void signal(int number);
    Outcome wait();

private:
    void reap(int options);

    Folder streams_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

std::string juliascope_path();
bool has_program(const std::string& name);
// Writes a shell script that stands in for a program, and returns the PATH entry that finds it
// first.
std::string fake_program(const Folder& folder, const std::string& name, const std::string& script);

// Runs the program with no display.
Outcome run_juliascope(const Words& arguments, const Folder& folder, const Words& environment = {});

}  // namespace juliascope::test
