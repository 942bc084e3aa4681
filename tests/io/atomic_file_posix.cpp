// Links, permissions, syncing and inheritance, which Windows has in other forms.
#include "render/base/atomic_file.h"

#include <gmock/gmock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "render/base/error.h"
#include "render/base/subprocess.h"
#include "tests/support/process.h"

namespace {

thread_local std::function<int(int descriptor)> on_fsync;

}  // namespace

// Stands before the C library's, so that a test can watch it or have it fail.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's is reserved.
extern "C" int fsync(int descriptor) {
    return on_fsync ? on_fsync(descriptor) : static_cast<int>(syscall(SYS_fsync, descriptor));
}

namespace juliascope::test {
namespace {

namespace fs = std::filesystem;

TEST(AtomicFile, WritesThroughALinkAndKeepsPermissions) {
    const Folder folder;
    write_text(folder / "real", "old");
    fs::permissions(folder / "real", fs::perms::owner_all);
    fs::create_symlink("real", folder / "link");
    AtomicFile file(folder / "link", IfExists::replace);
    file.write("new");
    file.commit();
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_text(folder / "real"), "new");
    EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_all);
}

TEST(AtomicFile, WritesTheTargetOfADanglingLink) {
    const Folder folder;
    fs::create_directory(folder / "in");
    fs::create_symlink("in/next", folder / "link");
    fs::create_symlink("../real", folder / "in/next");
    write_file(folder / "link", "new", IfExists::replace);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_text(folder / "real"), "new");

    fs::create_symlink("gone/real", folder / "astray");
    fs::create_symlink("loop", folder / "loop");
    for (const char* name : {"astray", "loop"})
        EXPECT_THROW(write_file(folder / name, "", IfExists::replace), InputError);
}

TEST(AtomicFile, SyncsTheContentsBeforeTheRenameAndTheFolderAfterIt) {
    const Folder folder;
    write_text(folder / "a", "old");
    Words seen;
    on_fsync = [&](int descriptor) {
        const fs::path synced = "/proc/self/fd/" + std::to_string(descriptor);
        seen.push_back((fs::is_directory(synced) ? "folder" : read_text(synced)) + " while " +
                       read_text(folder / "a"));
        return 0;
    };
    write_file(folder / "a", "new", IfExists::replace);
    EXPECT_EQ(seen, (Words{"new while old", "folder while new"}));

    on_fsync = [](int) {
        errno = EIO;
        return -1;
    };
    EXPECT_THROW(write_file(folder / "a", "lost", IfExists::replace), std::runtime_error);
    EXPECT_EQ(read_text(folder / "a"), "new");
    on_fsync = {};
}

TEST(Subprocess, InheritsNothingOfAnotherExport) {
    const auto descriptors = [] {
        Subprocess lister({"ls", "/proc/self/fd"});
        lister.wait(nullptr);
        return lister.output();
    };
    const std::string alone = descriptors();
    const Subprocess other({"cat"});
    const AtomicFile device("/dev/null", IfExists::replace);
    EXPECT_EQ(descriptors(), alone);
}

}  // namespace
}  // namespace juliascope::test
