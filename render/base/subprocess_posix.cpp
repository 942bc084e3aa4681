#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <system_error>
#include <thread>

#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/subprocess.h"
#include "render/base/text.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>
extern char** environ;
#define SOCK_CLOEXEC 0  // macOS has POSIX_SPAWN_CLOEXEC_DEFAULT instead.
#endif

namespace juliascope {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr int poll_ms = 10;

void check(bool success) {
    if (!success) throw std::system_error(errno, std::generic_category());
}

// Each descriptor is closed on exec from the call that makes it. Setting that afterwards would let
// a program that another thread starts in between inherit it, and hold the other end open.
File owned(int descriptor, const char* mode) {
    check(descriptor >= 0);
    File file(fdopen(descriptor, mode), [](std::FILE* open) { return std::fclose(open); });
    if (!file) close(descriptor);
    check(file != nullptr);
    return file;
}

File temporary_file() {
    const std::filesystem::path folder = temporary_folder();
    std::string name = folder / "juliascope-XXXXXX";
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) {
        const std::string reason = std::generic_category().message(errno);
        throw std::runtime_error(no_temporary_file(reason + " in " + quote(folder.string())));
    }
    unlink(name.c_str());
    return owned(descriptor, "r");
}

}  // namespace

// The child prints into files. With pipes, it could block on a full one while we write to its
// input.
struct Subprocess::State {
    File input{nullptr, nullptr};
    File output = temporary_file();
    File errors = temporary_file();
    pid_t id = 0;
    std::optional<int> status;
};

Subprocess::Subprocess(const std::vector<std::string>& arguments)
    : state_(std::make_unique<State>()) {
    // A socket, since a write to a pipe whose reader has died would raise SIGPIPE.
    std::array<int, 2> ends{};
    check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
    const File theirs = owned(ends[0], "r");
    state_->input = owned(ends[1], "w");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(state_->output.get()), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(state_->errors.get()), STDERR_FILENO);
    // In a process group of its own, the child does not get the terminal's Ctrl-C before we act on
    // it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
#ifdef __APPLE__
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_CLOEXEC_DEFAULT);
#else
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
#endif

    std::vector<std::string> words = arguments;
    std::vector<char*> list(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) list[i] = words[i].data();
    const int error =
        posix_spawnp(&state_->id, list[0], &actions, &attributes, list.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
}

Subprocess::~Subprocess() {
    if (state_->status) return;
    kill(state_->id, SIGKILL);
    for (int ms = 0; ms < 2000 && waitpid(state_->id, nullptr, WNOHANG) == 0; ++ms)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

bool Subprocess::write(std::span<const std::byte> bytes, const std::atomic<bool>* cancel) {
    pollfd input{fileno(state_->input.get()), POLLOUT, 0};
    while (!bytes.empty()) {
        throw_if_cancelled(cancel);
        const ssize_t sent =
            send(input.fd, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(sent));
        } else if (errno == EAGAIN || errno == EINTR) {
            poll(&input, 1, poll_ms);
        } else {
            return false;
        }
    }
    return true;
}

std::optional<int> Subprocess::wait_briefly() {
    state_->input.reset();
    if (state_->status) return state_->status;
    int status = 0;
    const pid_t ended = waitpid(state_->id, &status, WNOHANG);
    check(ended >= 0 || errno == EINTR);
    if (ended == state_->id) {
        state_->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    } else {
        std::this_thread::sleep_for(std::chrono::milliseconds(poll_ms));
    }
    return state_->status;
}

std::string Subprocess::read(Stream stream, Part part, std::size_t most_bytes) const {
    const int file = fileno((stream == Stream::output ? state_->output : state_->errors).get());
    struct stat status {};
    check(fstat(file, &status) == 0);
    std::string text(std::min(static_cast<std::size_t>(status.st_size), most_bytes), 0);
    const off_t start = part == Part::first ? 0 : status.st_size - std::ssize(text);
    const ssize_t count = pread(file, text.data(), text.size(), start);
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(0, count)));
    return text;
}

std::filesystem::path own_program() {
#ifdef __APPLE__
    std::array<char, PATH_MAX> path{};
    std::uint32_t room = path.size();
    check(_NSGetExecutablePath(path.data(), &room) == 0);
    return path.data();
#else
    return "/proc/self/exe";  // It leads to this very program, even if its file has been replaced.
#endif
}

}  // namespace juliascope
