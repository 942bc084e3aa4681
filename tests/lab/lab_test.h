// A fixture for `juliascope lab`, whose tests need NVRTC.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/cli/command_test.h"
#include "tests/support/kernels.h"

namespace juliascope::test {

class Lab : public Command {
protected:
    void SetUp() override {
        if (!has_nvrtc()) GTEST_SKIP() << "no NVRTC";
    }

    // These three take the text of a.cu.
    Outcome check(const std::string& source, const Words& flags = {}) {
        write_text(folder / "a.cu", source);
        return run(Words{"lab", "check", "a.cu"} + flags);
    }
    Outcome check_on_stand_in(const std::string& source, const Words& flags = {}) {
        write_text(folder / "a.cu", source);
        return Process(Words{built_file("juliascope_failing_gpu"), "lab", "check", "a.cu"} + flags,
                       folder.path())
            .wait();
    }
    Outcome ptx(const std::string& source, const Words& flags = {}) {
        write_text(folder / "a.cu", source);
        return run(Words{"lab", "ptx", "a.cu", "--arch", "sm_80"} + flags);
    }
};

}  // namespace juliascope::test
