#include "render/base/atomic_file.h"
#include "render/base/paths.h"

#include <gmock/gmock.h>

#include "render/base/error.h"
#include "tests/support/files.h"

namespace juliascope::test {
namespace {

TEST(AtomicFile, RefusesANameThatIsTakenEvenAtTheLastMoment) {
    const Folder folder;
    {
        AtomicFile file(folder / "a.png", IfExists::refuse);
        file.write("ours");
        write_text(folder / "a.png", "theirs");
        EXPECT_THROW(file.commit(), std::runtime_error);
    }
    EXPECT_THROW(AtomicFile(folder / "a.png", IfExists::refuse), InputError);
    EXPECT_EQ(read_text(folder / "a.png"), "theirs");
    EXPECT_THAT(folder.names(), testing::UnorderedElementsAre("a.png", "a-2.png"));
    EXPECT_EQ(read_text(folder / "a-2.png"), "ours");
    EXPECT_EQ(unused_name(folder / "a.png"), folder / "a-3.png");
}

// Every system refuses to replace a folder, as Windows does a file that a player has open.
TEST(AtomicFile, KeepsAFinishedFileThatCannotTakeItsName) {
    const Folder folder;
    {
        AtomicFile file(folder / "a.mp4", IfExists::replace);
        file.write("hours of work");
        write_text(folder / "a.mp4/in the way", "");
        EXPECT_THAT([&] { file.commit(); },
                    testing::ThrowsMessage<std::runtime_error>(testing::EndsWith("a-2.mp4'.")));
    }
    EXPECT_THAT(folder.names(), testing::UnorderedElementsAre("a.mp4", "a-2.mp4"));
    EXPECT_EQ(read_text(folder / "a-2.mp4"), "hours of work");
}

TEST(AtomicFile, ReplacesAFileWhoseNameIsNotAscii) {
    const Folder folder;
    const std::string name = "Жюлиа 集合 🌀.txt";
    write_file(folder / name, "old\n", IfExists::refuse);
    write_file(folder / name, "new\n", IfExists::replace);
    EXPECT_THAT(folder.names(), testing::ElementsAre(name));
    EXPECT_EQ(read_text(folder / name), "new\n");
}

}  // namespace
}  // namespace juliascope::test
