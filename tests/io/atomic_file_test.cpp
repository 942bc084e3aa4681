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
    EXPECT_EQ(folder.names(), Words{"a.png"});
    EXPECT_EQ(unused_name(folder / "a.png"), folder / "a-2.png");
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
