#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace juliascope::test {
namespace fs = std::filesystem;

Process::Process(const Words& command, const fs::path& folder, const Words& environment) {
    Words words = Words{"env", "--chdir=" + folder.string()} + environment + command;
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, (streams_ / "out").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, 2, (streams_ / "err").c_str(), O_WRONLY | O_CREAT,
                                     0600);

    // A shell's background job ignores Ctrl-C, and its children would inherit that.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    const int error = posix_spawnp(&id_, "env", &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error("cannot start " + command.front());
}

Process::~Process() {
    signal(SIGTERM);
    if (!eventually([&] { return !running(); }, 3)) signal(SIGKILL);
    reap(0);
}

void Process::reap(int options) {
    int status = 0;
    if (status_ || waitpid(id_, &status, options) != id_) return;
    status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

bool Process::running() {
    reap(WNOHANG);
    return !status_;
}

bool Process::has_file_open_in(const fs::path& folder) const {
    std::error_code error;
    const fs::directory_iterator descriptors("/proc/" + std::to_string(id_) + "/fd", error);
    return std::any_of(begin(descriptors), end(descriptors), [&](const fs::path& descriptor) {
        return fs::read_symlink(descriptor, error).parent_path() == folder;
    });
}

void Process::signal(int number) {
    if (running()) kill(id_, number);
}

Outcome Process::wait() {
    reap(0);
    return {status_.value_or(-1), out(), err()};
}

std::string juliascope_path() {
    return built_file("juliascope");
}

bool has_program(const std::string& name) {
    return Process({"sh", "-c", "command -v " + name}).wait().status == 0;
}

std::string fake_program(const Folder& folder, const std::string& name, const std::string& script) {
    write_text(folder / "bin" / name, "#!/bin/sh\n" + script + "\n");
    fs::permissions(folder / "bin" / name, fs::perms::owner_all);
    return "PATH=" + (folder / "bin").string() + ":" + std::getenv("PATH");
}

Outcome run_juliascope(const Words& arguments, const Folder& folder, const Words& environment) {
    return Process(Words{juliascope_path()} + arguments, folder.path(),
                   Words{"DISPLAY=", "WAYLAND_DISPLAY=none"} + environment)
        .wait();
}

}  // namespace juliascope::test
