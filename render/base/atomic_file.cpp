#include "render/base/atomic_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <random>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"

// Files are closed on exec, or the ffmpeg that another export starts would hold this one open.
#ifdef __linux__
#define CLOSE_ON_EXEC "e"
#elif defined(_WIN32)
#define CLOSE_ON_EXEC "N"
#else
#define CLOSE_ON_EXEC ""
#endif

namespace juliascope {
namespace fs = std::filesystem;
namespace {

std::string last_error() {
    return std::generic_category().message(errno);
}

fs::path folder_of(const fs::path& path) {
    return path.has_parent_path() ? path.parent_path() : ".";
}

// Unlike fs::canonical, this also follows a link whose target does not exist yet. The caller has
// ruled out a loop.
fs::path through_links(fs::path path) {
    std::error_code ignored;
    while (fs::is_symlink(path, ignored)) path = folder_of(path) / fs::read_symlink(path);
    return path;
}

// Without these two syncs, a power cut can leave the new name on a file with no contents, or lose
// the name.
#ifdef _WIN32
bool sync_contents(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

void sync_names(const fs::path& /*folder*/) {}
#else
bool sync_contents(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL;  // Some file systems cannot sync.
}

// The file is in place by now, so a failure here is no reason to call it lost.
void sync_names(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}
#endif

// Fails if the name is taken. Windows' oldest C library, which MinGW uses, has no mode "x".
std::FILE* open_new(const fs::path& path) {
#ifdef _WIN32
    const int descriptor =
        _wopen(path.c_str(), _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY | _O_NOINHERIT,
               _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
#else
    return std::fopen(path.c_str(), "wbx" CLOSE_ON_EXEC);
#endif
}

// std::fseek takes a long, which on Windows reaches only 2 GiB.
bool seek(std::FILE* file, std::uint64_t offset) {
#ifdef _WIN32
    return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
#else
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
#endif
}

// Linux can make a file that has no name until it is given one. Not even a kill leaves that behind.
#ifdef __linux__
std::FILE* open_unnamed(const fs::path& folder) {
    if (access("/proc/self/fd", X_OK) != 0) return nullptr;
    const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    return descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
}

// /proc may number this process differently from getpid(), as in some containers.
fs::path handle_of(std::FILE* file) {
    return fs::canonical("/proc/self") / "fd" / std::to_string(fileno(file));
}

bool give_name(std::FILE* file, const fs::path& name) {
    const fs::path handle = handle_of(file);
    return linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}
#else
std::FILE* open_unnamed(const fs::path& /*folder*/) {
    return nullptr;
}
fs::path handle_of(std::FILE* /*file*/) {
    return {};
}

bool give_name(std::FILE* /*file*/, const fs::path& /*name*/) {
    return false;
}
#endif

}  // namespace

AtomicFile::AtomicFile(const fs::path& path, IfExists if_exists)
    : name_(path), target_(path), if_exists_(if_exists) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::none) throw InputError(failure(error.message()));
    if (fs::is_directory(status)) throw InputError(failure("it is a folder"));
    if (if_exists == IfExists::refuse && name_is_taken(path)) {
        throw InputError(failure("it already exists"));
    }
    if (!fs::is_other(status)) target_ = through_links(path);
    if (!fs::is_directory(folder_of(target_), error)) {
        throw InputError(
            failure(fmt::format("there is no folder {}", quote(folder_of(target_).string()))));
    }

    if (fs::is_other(status)) {
        file_.reset(std::fopen(path.string().c_str(), "wb" CLOSE_ON_EXEC));
    } else {
        if (fs::exists(status)) {
            // A rename would get past the protection of a read-only file.
            file_.reset(std::fopen(target_.string().c_str(), "ab" CLOSE_ON_EXEC));
            if (!file_) throw InputError(failure(last_error()));
        }
        temporary_ =
            folder_of(target_) / fmt::format(".juliascope-{:08x}.part", std::random_device()());
        file_.reset(open_unnamed(folder_of(target_)));
        unnamed_ = file_ != nullptr;
        if (!unnamed_) file_.reset(open_new(temporary_));
    }
    if (!file_) {
        if (errno == ENOSPC) throw std::runtime_error(failure(last_error()));
        throw InputError(failure(last_error()));
    }
}

AtomicFile::~AtomicFile() {
    file_.reset();
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void AtomicFile::require_space(std::uintmax_t bytes) const {
    if (temporary_.empty()) return;
    if (const auto shortage = shortage_of_space(folder_of(target_), bytes))
        throw std::runtime_error(failure(*shortage));
}

void AtomicFile::flush() {
    if (std::fflush(file_.get()) != 0) throw std::runtime_error(failure(last_error()));
}

fs::path AtomicFile::path_while_writing() const {
    if (unnamed_) return handle_of(file_.get());
    return temporary_.empty() ? target_ : temporary_;
}

void AtomicFile::write(const void* data, std::size_t bytes) {
    if (std::fwrite(data, 1, bytes, file_.get()) != bytes) {
        throw std::runtime_error(failure(last_error()));
    }
    position_ += bytes;
}

void AtomicFile::write_at(std::uint64_t offset, const void* data, std::size_t bytes) {
    // Each seek empties the buffer, so one that would not move is left out.
    if (offset != position_ && !seek(file_.get(), offset))
        throw std::runtime_error(failure(last_error()));
    position_ = offset;
    write(data, bytes);
}

bool AtomicFile::is_empty() const {
    std::error_code ignored;
    return !temporary_.empty() && fs::file_size(path_while_writing(), ignored) == 0;
}

void AtomicFile::commit(Durability durability) {
    const bool syncs = !temporary_.empty() && durability == Durability::synced;
    if (std::fflush(file_.get()) != 0 || (syncs && !sync_contents(file_.get())) ||
        (unnamed_ && !give_name(file_.get(), temporary_)) || std::fclose(file_.release()) != 0) {
        throw std::runtime_error(failure(last_error()));
    }
    if (temporary_.empty()) return;
    take_name();
    if (syncs) sync_names(folder_of(target_));
}

void AtomicFile::take_name() {
    std::error_code error;
    if (const fs::file_status old = fs::status(target_, error); fs::is_regular_file(old)) {
        fs::permissions(temporary_, old.permissions(), error);
    }
    if (if_exists_ == IfExists::refuse) {
        // Unlike a rename, a link fails if someone else has taken the name since we looked.
        fs::create_hard_link(temporary_, target_, error);
        if (!error) return;
        if (name_is_taken(target_)) keep_under_another_name("it already exists");
    }
    fs::rename(temporary_, target_, error);
    if (error) keep_under_another_name(error.message());
    temporary_.clear();
}

void AtomicFile::keep_under_another_name(std::string_view reason) {
    if (!worth_keeping_) throw std::runtime_error(failure(reason));
    // A virus scanner may hold the new file open too. Then it stays where it was written.
    const fs::path other = unused_name(target_);
    std::error_code error;
    fs::rename(temporary_, other, error);
    const fs::path kept = (error ? temporary_ : other).lexically_normal();
    temporary_.clear();
    throw std::runtime_error(fmt::format("{} The finished file is kept as '{}'.", failure(reason),
                                         plain_text(kept.string(), 4096)));
}

std::string AtomicFile::failure(std::string_view reason) const {
    return fmt::format("cannot write {}: {}.", quote(name_.string()), reason);
}

void write_file(const fs::path& path, std::string_view text, IfExists if_exists,
                Durability durability) {
    AtomicFile file(path, if_exists);
    file.worth_keeping_ = false;
    file.write(text);
    file.commit(durability);
}

}  // namespace juliascope
