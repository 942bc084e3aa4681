#include "tests/backends/every_backend.h"

#include "cuda/launch/kernel_table.h"
#include "render/base/text.h"
#include "render/cpu/cpu_device.h"
#include "render/cpu/scalar_device.h"

namespace juliascope::test {

std::vector<BackendCase> fast_backend_cases() {
    std::vector<BackendCase> cases;
    for (const std::string& name : instruction_sets()) cases.push_back({BackendChoice::cpu, name});
    for (const KernelInfo& kernel : all_kernels()) {
        if (kernel.exact()) cases.push_back({BackendChoice::cuda, std::string(kernel.name)});
    }
    return cases;
}

std::string backend_name(const testing::TestParamInfo<BackendCase>& info) {
    std::string name =
        lower_case(std::string(name_of(info.param.backend)) + "_" + info.param.variant);
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
}

void EveryBackend::SetUp() {
    const BackendCase& chosen = GetParam();
    if (chosen.backend == BackendChoice::reference) {
        backend = std::make_unique<ScalarDevice>();
    } else if (chosen.backend == BackendChoice::cpu) {
        instruction_set_.emplace(chosen.variant);
        ASSERT_EQ(instruction_sets().front(), chosen.variant);
        backend = std::make_unique<CpuDevice>();
    } else {
        backend = gpu_if_any();
        if (!backend) GTEST_SKIP() << "no GPU";
        settings.launch.kernel = chosen.variant;
    }
}

INSTANTIATE_TEST_SUITE_P(On, EveryBackend, testing::ValuesIn(fast_backend_cases()), backend_name);
INSTANTIATE_TEST_SUITE_P(OnThe, EveryBackend,
                         testing::Values(BackendCase{BackendChoice::reference, "loop"}),
                         backend_name);
INSTANTIATE_TEST_SUITE_P(On, EveryFastBackend, testing::ValuesIn(fast_backend_cases()),
                         backend_name);

}  // namespace juliascope::test
