#include "render/base/shared_library.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(EngineModule, LoadsAndComputes) {
    const std::filesystem::path path = built_file("engine_module.so");
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "a build with sanitizers has no module";
    const auto engine_counts = reinterpret_cast<void (*)(int, int, std::uint32_t*)>(
        exported_function(load_shared_library(path), "engine_counts"));
    ASSERT_NE(engine_counts, nullptr);
    std::vector<std::uint32_t> counts(16 * 9);
    engine_counts(16, 9, counts.data());
    EXPECT_EQ(counts,
              reference_counts(scene_of({{"max-iter", "50"}}), {16, 9}, Precision::float64));
}

}  // namespace
}  // namespace juliascope::test
