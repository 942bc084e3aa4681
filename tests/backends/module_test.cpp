// Kernels that are added to the registry while the program runs.
#include <gmock/gmock.h>

#include "cuda/launch/kernel_registry.h"
#include "render/base/error.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

KernelInfo kernel_from(std::string name, std::string image) {
    return {std::move(name), Layout::one_per_pixel,
            {128, 1},        Role::own_rounding,
            "A test's.",     std::make_shared<KernelModule>(KernelModule{std::move(image)})};
}

ComputeSettings settings_with(std::string image) {
    ComputeSettings settings;
    settings.launch.kernel = "added";
    settings.launch.registry =
        KernelRegistry::built_in().with(kernel_from("added", std::move(image)));
    return settings;
}

// The build makes it from tests/module/plus_one.cu.
std::string plus_one_module() {
    return read_text(built_file("plus_one.ptx"));
}

TEST(KernelRegistry, AnAddedKernelJoinsACopyAndReplacesOnlyItsOwnKind) {
    const KernelRegistry& built_in = KernelRegistry::built_in();
    const auto first = built_in.with(kernel_from("added", "one"));
    const auto second = first->with(kernel_from("added", "two"));
    EXPECT_EQ(second->names().size(), built_in.names().size() + 1);
    EXPECT_EQ(second->names().back(), "added");
    EXPECT_EQ(first->named("added").module->image, "one");
    EXPECT_EQ(second->named("added").module->image, "two");
    EXPECT_THROW(static_cast<void>(built_in.with(kernel_from("tuned", ""))), InputError);
}

// The second scene's orbits take ten million steps, so they are resumed.
TEST(KernelModule, ItsOwnCodeStartsAndResumesEveryPixel) {
    const std::unique_ptr<Gpu> gpu = gpu_if_any();
    if (!gpu) GTEST_SKIP() << "no GPU";
    const ComputeSettings settings = settings_with(plus_one_module());
    for (const Job& job : {make_job({}, {200, 100}, Precision::float32, true),
                           make_job(scene_of({{"c", "0.2500000000001"}, {"max-iter", "1e8"}}),
                                    {7, 5}, Precision::float64, true)}) {
        const Surface expected = reference(job, false);
        const Surface got = render(*gpu, job, settings, false);
        for (std::size_t i = 0; i < expected.counts().size(); ++i)
            ASSERT_EQ(got.counts()[i], std::min(expected.counts()[i] + 1, job.max_iter));
    }
}

TEST(KernelModule, OneThatIsNoUseIsRefusedByNameAndTheGpuGoesOn) {
    const std::unique_ptr<Gpu> gpu = gpu_if_any();
    if (!gpu) GTEST_SKIP() << "no GPU";
    const Job job = make_job({}, {20, 10}, Precision::float32, true);
    for (const char* image : {"rubbish", ".version 7.0\n.target sm_75\n.address_size 64\n"}) {
        EXPECT_THAT([&] { render(*gpu, job, settings_with(image)); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr("the kernel 'added'")));
    }
    EXPECT_TRUE(same_results(render(*gpu, job), reference(job)));
}

}  // namespace
}  // namespace juliascope::test
