// A fixture that runs a test on each instruction set of this CPU and on each exact CUDA kernel.
#pragma once

#include "render/cpu/simd.h"
#include "tests/support/scenes.h"

namespace juliascope::test {

struct BackendCase {
    BackendChoice backend;
    std::string variant;  // An instruction set or a kernel.
};

std::vector<BackendCase> backend_cases();
std::string backend_name(const testing::TestParamInfo<BackendCase>& info);

class EveryBackend : public testing::TestWithParam<BackendCase> {
protected:
    void SetUp() override;

    Surface compute(const Job& job, bool with_fractions = true) {
        return render(*backend, job, settings, with_fractions);
    }
    testing::AssertionResult matches_reference(const Job& job, bool with_fractions = true) {
        return same_results(compute(job, with_fractions), reference(job, with_fractions));
    }

    std::unique_ptr<Device> backend;
    ComputeSettings settings;

private:
    std::optional<InstructionSetOverride> instruction_set_;
};

}  // namespace juliascope::test
