// Fixtures that run a test on the reference loop, each instruction set of this CPU and each exact
// CUDA kernel.
#pragma once

#include "render/cpu/simd.h"
#include "tests/support/scenes.h"

namespace juliascope::test {

struct BackendCase {
    BackendChoice backend;
    std::string variant;  // An instruction set or a kernel.
};

// The reference itself is not among them.
std::vector<BackendCase> fast_backend_cases();
std::string backend_name(const testing::TestParamInfo<BackendCase>& info);

class EveryBackend : public testing::TestWithParam<BackendCase> {
protected:
    void SetUp() override;

    Surface compute(const Job& job, bool with_fractions = true) {
        return render(*backend, job, settings, with_fractions);
    }

    std::unique_ptr<Device> backend;
    ComputeSettings settings;

private:
    std::optional<InstructionSetOverride> instruction_set_;
};

// For a test whose standard is the reference, which it would be idle to compare with itself.
class EveryFastBackend : public EveryBackend {
protected:
    testing::AssertionResult matches_reference(const Job& job, bool with_fractions = true) {
        return same_results(compute(job, with_fractions), reference(job, with_fractions));
    }
};

}  // namespace juliascope::test
