// How the build chooses among CUDA toolkits, with scripts standing in for them.
#include <gmock/gmock.h>

#include "cuda/launch/missing_code.h"
#include "tests/support/process.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;

class FindCuda : public testing::Test {
protected:
    // Returns the folder that its nvcc lies in.
    static std::string toolkit(const Folder& folder, const std::string& release,
                               const std::string& compile = "true") {
        fake_program(folder, "nvcc",
                     "case $1 in --version) echo release " + release + ";; --list-gpu-code) echo " +
                         (release < "13" ? "sm_61" : "") + " sm_75;; *) " + compile + ";; esac");
        return folder / "bin";
    }

    Outcome run_cmake(const std::string& script, const Words& environment) {
        write_text(work / "a.cmake",
                   "cmake_minimum_required(VERSION 3.25)\nset(JULIASCOPE_CUDA_FOLDERS \"\")\n"
                   "set(folder \"" +
                       source_file("cmake").string() + "\")\n" + script);
        return Process({JULIASCOPE_CMAKE, "-P", "a.cmake"}, work.path(),
                       Words{"CUDA_HOME=", "CUDA_PATH=", "CUDACXX="} + environment)
            .wait();
    }

    std::string choose(const std::string& gpus, const Words& environment) {
        return run_cmake("include(${folder}/choose_nvcc.cmake)\nchoose_nvcc(nvcc notes \"" + gpus +
                             "\" \"\")\nmessage(\"${notes} chose ${nvcc}\")",
                         environment)
            .err;
    }

    Folder work;
    Folder first;
    Folder second;
};

TEST_F(FindCuda, AnOldNvccOnThePathHidesNoOther) {
    const std::string old = toolkit(first, "11.8");
    const std::string good = toolkit(second, "13.0");
    EXPECT_THAT(choose("", {"PATH=" + old, "CUDA_HOME=" + second.path().string()}),
                HasSubstr("chose " + good));
    EXPECT_THAT(choose("", {"PATH=" + old + ":" + good}),
                HasSubstr("is not CUDA 12 or later. chose " + good));
}

TEST_F(FindCuda, AToolkitThatRejectsTheCompilerStopsOnlyABuildThatInsists) {
    const Words path{"PATH=" +
                     toolkit(first, "12.9", "echo 'error: unsupported GNU version' >&2; exit 1")};
    const Outcome automatic =
        run_cmake("set(JULIASCOPE_CUDA AUTO)\ninclude(${folder}/find_cuda.cmake)", path);
    EXPECT_EQ(automatic.status, 0);
    EXPECT_THAT(automatic.err, testing::ContainsRegex("unsupported GNU version.*CPU-only"));
    EXPECT_NE(run_cmake("set(JULIASCOPE_CUDA ON)\ninclude(${folder}/find_cuda.cmake)", path).status,
              0);
}

TEST_F(FindCuda, AToolkitTooOldForFormulasIsTakenOnlyIfNoOtherServesTheCard) {
    const std::string old = toolkit(first, "12.4");
    const std::string newer = toolkit(second, "13.0");
    EXPECT_THAT(choose("75", {"PATH=" + old + ":" + newer}),
                HasSubstr("need 12.8 or later to use the GPU. chose " + newer));
    EXPECT_THAT(choose("61", {"PATH=" + newer + ":" + old}), HasSubstr("chose " + old));
}

TEST_F(FindCuda, APascalCardGetsCuda12OrIsToldThatItNeedsIt) {
    const std::string newer = toolkit(first, "13.0");
    const std::string older = toolkit(second, "12.9");
    EXPECT_THAT(choose("61", {"PATH=" + newer + ":" + older}), HasSubstr("chose " + older));
    EXPECT_THAT(choose("75", {"PATH=" + newer + ":" + older}), HasSubstr("chose " + newer));
    EXPECT_THAT(choose("61", {"PATH=" + newer}), HasSubstr("needs CUDA 12"));
    for (const int architecture : {61, 70})
        EXPECT_THAT(advice_for_missing_code(architecture, 13), HasSubstr("fetches CUDA 12"));
    EXPECT_THAT(advice_for_missing_code(61, 12), HasSubstr("build again on this machine"));
    EXPECT_THAT(advice_for_missing_code(86, 13), HasSubstr("build again on this machine"));
}

}  // namespace
}  // namespace juliascope::test
