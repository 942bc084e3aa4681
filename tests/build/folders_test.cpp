// The check that keeps includes pointing one way.
#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace juliascope::test {
namespace {

TEST(CheckFolders, NamesALoopOfAnyLength) {
    const Folder root;
    const auto check = [&] {
        return Process({source_file("scripts/check-folders"), root.path()}).wait();
    };
    write_text(root / "app/one/a.cpp", "#include \"app/one/a.h\"\n#include \"cuda/b.h\"\n");
    write_text(root / "cuda/b.h", "#include \"render/three/c.h\"\n");
    write_text(root / "render/three/c.h", "#include <vector>\n");
    EXPECT_EQ(check().status, 0);

    write_text(root / "render/three/other.h", "#include \"app/one/a.h\"\n");
    const Outcome outcome = check();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("render/three"));
}

TEST(CheckFolders, NamesATypeThatTwoHeadersDefineInOneNamespace) {
    const Folder root;
    const auto check = [&] {
        return Process({source_file("scripts/check-folders"), root.path()}).wait();
    };
    write_text(root / "app/a.h", "#include \"cuda/b.h\"\nnamespace one {\nstruct Pose {\n");
    write_text(root / "cuda/b.h", "namespace two {\nstruct Pose {\n");
    write_text(root / "render/c.h", "namespace one {\nclass Pose;\n");
    EXPECT_EQ(check().status, 0);

    write_text(root / "render/c.h", "namespace one {\nclass Pose : public Base {\n");
    const Outcome outcome = check();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("both define one Pose"));
}

TEST(CheckIncludes, NamesAFileThatReachesNoCstdint) {
    const Folder root;
    const auto check = [&] {
        return Process({source_file("scripts/check-includes"), root.path()}).wait();
    };
    write_text(root / "app/a.cpp", "#include \"cuda/b.h\"\nstd::uint32_t a;\n");
    write_text(root / "cuda/b.h", "#include \"render/c.h\"\n");
    write_text(root / "render/c.h", "#include <cstdint>\n");
    EXPECT_EQ(check().status, 0);

    write_text(root / "render/d.h", "#include <string>\nstd::int8_t d();\n");
    const Outcome outcome = check();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "These need #include <cstdint>:\nrender/d.h\n");
}

}  // namespace
}  // namespace juliascope::test
