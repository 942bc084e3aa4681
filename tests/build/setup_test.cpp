// How the scripts get a compiler, with stand-ins for apt, conda, CMake and the driver.
#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SetupScripts : public testing::Test {
protected:
    SetupScripts() {
        // It makes an environment that has a Python, unless the network is down.
        path = fake_program(tools, "micromamba", R"(
            [ -z "$OFFLINE" ] || { echo 'cannot resolve the host' >&2; exit 1; }
            case $* in
                *--json) printf '"FETCH": [\n "size": 2000000,\n "size": 5000000\n"LINK": [\n "size": 9000000\n' ;;
                *) mkdir -p "$4/bin" && ln -s /bin/true "$4/bin/python" && [ -z "$CUT_SHORT" ] ;;
            esac)");
        driver("", "");
    }

    void driver(const std::string& version, const std::string& cards) {
        fake_program(
            tools, "nvidia-smi",
            "case $1 in *driver_version) echo " + version + ";; *) echo " + cards + ";; esac");
    }

    Outcome run(const std::string& commands, const Words& environment = {}) {
        return Process({"bash", "-euc", "source scripts/setup/setup.sh; " + commands, build.path()},
                       source_file(""),
                       Words{path, "JULIASCOPE_TOOLS=" + (tools / "own").string(),
                             "JULIASCOPE_SETUP=", "JULIASCOPE_FETCH_CUDA=", "CUDACXX="} +
                           environment)
            .wait();
    }

    // With this nvcc as the only toolkit.
    Outcome cuda_needed_beside(const std::string& release) {
        fake_program(tools, "nvcc",
                     "case $1 in --version) echo release " + release +
                         ";; --list-gpu-code) echo sm_75 sm_90" + (release < "13" ? " sm_61" : "") +
                         ";; esac");
        return Process({JULIASCOPE_CMAKE, "-DJULIASCOPE_CUDA_FOLDERS=", "-Dfolder=.", "-P",
                        source_file("cmake/cuda_to_fetch.cmake")},
                       build.path(),
                       {"PATH=" + (tools / "bin").string(), "CUDA_HOME=", "CUDA_PATH=", "CUDACXX="})
            .wait();
    }

    Folder tools;
    Folder build;
    std::string path;
    const std::string set_up = R"(set_up "$0"; echo "$setup ${toolchain[*]}")";
    const std::string by_conda = "JULIASCOPE_SETUP=conda";
};

TEST_F(SetupScripts, WithoutRootCondaIsUsedAndTheDownloadAnnounced) {
    fake_program(tools, "dpkg-query", "exit 1");
    const Outcome outcome = run("can_be_root() { false; }; " + set_up);
    EXPECT_THAT(outcome.out,
                testing::StartsWith("conda -DJULIASCOPE_CONDA=" + (tools / "own").string()));
    EXPECT_THAT(outcome.err, HasSubstr("needs no root"));
    EXPECT_THAT(outcome.err, HasSubstr("Downloading 2 packages, 7 MB"));
}

TEST_F(SetupScripts, AnInterruptedDownloadIsBegunAgainAndAFinishedOneNeedsNoNetwork) {
    EXPECT_EQ(run(set_up, {by_conda, "CUT_SHORT=1"}).status, 1);
    const Outcome offline = run(set_up, {by_conda, "OFFLINE=1"});
    EXPECT_EQ(offline.status, 1);
    EXPECT_THAT(offline.err, HasSubstr("cannot resolve the host"));
    EXPECT_EQ(run(set_up, {by_conda}).status, 0);
    const Outcome again = run(set_up, {by_conda, "OFFLINE=1"});
    EXPECT_EQ(again.status, 0);
    EXPECT_EQ(again.err, "");
}

TEST_F(SetupScripts, BadSettingsAreNamed) {
    for (const auto& [setting, cause] : {std::pair{"JULIASCOPE_SETUP=dnf", "apt, conda or system"},
                                         {"JULIASCOPE_FETCH_CUDA=11", "auto, 12, 13 or no"},
                                         {"JULIASCOPE_TOOLS=/a b", "no space"}}) {
        const Outcome outcome = run(set_up + R"(; set_up_cuda "$0")", {by_conda, setting});
        EXPECT_EQ(outcome.status, 1) << setting;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST_F(SetupScripts, OnlyAChangeOfCompilersStartsAFolderAfresh) {
    fake_program(tools, "cmake", "echo \"$@\"");
    write_text(build / "CMakeCache.txt", "JULIASCOPE_CONDA:PATH=\n");
    const std::string configure = set_up + R"(; configure "$0" default)";
    EXPECT_THAT(run(configure, {"JULIASCOPE_SETUP=system"}).err, Not(HasSubstr("--fresh")));
    EXPECT_THAT(run(configure, {by_conda}).err, HasSubstr("--fresh"));
}

TEST_F(SetupScripts, AFolderThatTheSystemsLibrariesBuiltKeepsThem) {
    write_text(build / "build.ninja", "");
    EXPECT_EQ(run("apt_can_supply() { false; }; " + set_up).out, "system \n");
}

TEST_F(SetupScripts, SuchAFolderTurnsToCondaForTestsIfTheSystemLacksGoogleTest) {
    write_text(build / "build.ninja", "");
    const std::string for_tests = R"(apt_can_supply() { false; }; choose_setup "$0" test)";
    fake_program(tools, "pkg-config", "exit 0");
    EXPECT_EQ(run(for_tests).out, "system\n");
    fake_program(tools, "pkg-config", "exit 1");
    EXPECT_EQ(run(for_tests).out, "conda\n");
    write_text(build / "CMakeCache.txt", "GTest_DIR:PATH=" + tools.path().string() + "\n");
    EXPECT_EQ(run(for_tests).out, "system\n");
}

TEST_F(SetupScripts, ACompilerThatTheUserNamesReplacesAFetchedOne) {
    fake_program(tools, "cmake", "echo \"$@\"");
    const std::string fetched = (tools / "own/cuda-12-1/bin/nvcc").string();
    write_text(build / "CMakeCache.txt", "CMAKE_CUDA_COMPILER:STRING=" + fetched + "\n");
    const std::string configure = R"(toolchain=(); configure "$0" default)";
    EXPECT_THAT(run(configure, {"CUDACXX=/opt/cuda/bin/nvcc"}).err, HasSubstr("--fresh"));
    EXPECT_THAT(run(configure, {"CUDACXX=" + fetched}).err, testing::StartsWith("--preset"));
}

TEST_F(SetupScripts, AFetchedCompilerReplacesOneThatCMakeFound) {
    fake_program(tools, "cmake", "echo \"$@\"");
    std::filesystem::create_directories(build / "CMakeFiles/3.25.1");
    write_text(build / "CMakeFiles/3.25.1/CMakeCUDACompiler.cmake", "");
    const std::string configure = R"(toolchain=(); set_up_cuda "$0"; configure "$0" default)";
    EXPECT_THAT(run(configure, {"JULIASCOPE_FETCH_CUDA=12"}).err, HasSubstr("--fresh"));
    EXPECT_THAT(run(configure, {"JULIASCOPE_FETCH_CUDA=no"}).err, testing::StartsWith("--preset"));
}

TEST_F(SetupScripts, APackageFetchesCudaUnlessTheUserHasChosen) {
    const std::string for_package = R"(cuda_for_all=12; cuda_to_fetch "$0" )";
    EXPECT_EQ(run(for_package).out, "12\n");
    for (const char* option : {"-DJULIASCOPE_CUDA=OFF", "-DCMAKE_CUDA_COMPILER=nvcc"})
        EXPECT_EQ(run(for_package + option + "; echo none").out, "none\n") << option;
    for (const char* setting : {"CUDACXX=nvcc", "JULIASCOPE_SETUP=system"})
        EXPECT_EQ(run(for_package + "; echo none", {setting}).out, "none\n") << setting;
}

TEST_F(SetupScripts, TheCudaToFetchSuitsTheDriverAndEveryCard) {
    for (const auto& [version, cards, installed, fetched] :
         std::vector<std::array<std::string, 4>>{{"", "", "11.8", ""},
                                                 {"580.65", "9.0", "11.8", "13\n"},
                                                 {"550.54", "9.0", "11.8", "12\n"},
                                                 {"580.65", "9.0 6.1", "13.0", "12\n"},
                                                 {"550.54", "9.0", "13.0", "12\n"},
                                                 {"580.65", "12.0", "12.4", "13\n"},
                                                 {"580.65", "9.0", "12.4", "13\n"},
                                                 {"550.54", "9.0", "12.4", "12\n"},
                                                 {"535.23", "6.1", "12.0", "12\n"},
                                                 {"550.54", "9.0", "12.8", ""},
                                                 {"580.65", "9.0", "13.0", ""}}) {
        driver(version, cards);
        EXPECT_EQ(cuda_needed_beside(installed).out, fetched)
            << version << " " << cards << " " << installed;
    }
    driver("470.256", "");
    const Outcome too_old = cuda_needed_beside("11.8");
    EXPECT_EQ(too_old.out, "");
    EXPECT_THAT(too_old.err, HasSubstr("update it to 525"));
}

TEST_F(SetupScripts, AFailedFetchOfCudaIsAnnouncedAndStopsOnlyABuildThatAskedForIt) {
    fake_program(tools, "cmake", "echo 12");
    const std::string fetch = R"(set_up_cuda "$0")";
    const Outcome automatic = run(fetch, {"OFFLINE=1"});
    EXPECT_EQ(automatic.status, 0);
    EXPECT_THAT(automatic.err, HasSubstr("leave the GPU idle"));
    EXPECT_EQ(run(fetch, {"JULIASCOPE_TOOLS=/a b"}).status, 0);
    EXPECT_EQ(run(fetch, {"OFFLINE=1", "JULIASCOPE_FETCH_CUDA=12"}).status, 1);
}

TEST_F(SetupScripts, NvrtcIsFetchedOnlyIfItIsMissingAndOfUse) {
    const auto fetches = [&](const std::string& info, const std::string& arguments,
                             const Words& environment = {}) {
        std::filesystem::remove_all(tools / "own");
        std::filesystem::remove(build / "has-nvrtc");
        write_text(build / "juliascope", "#!/bin/sh\nprintf '" + info + "'");
        std::filesystem::permissions(build / "juliascope", std::filesystem::perms::owner_all);
        const Outcome outcome = run(R"(set_up_nvrtc "$0" )" + arguments, environment);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return run(R"(test -f "$nvrtc/.complete")", environment).status == 0;
    };
    const std::string with_cuda = R"(CUDA toolkit 13.0\nNVRTC  none)";
    EXPECT_TRUE(fetches(with_cuda, "render"));
    EXPECT_TRUE(fetches("NVRTC  none", "lab ptx a.cu"));
    EXPECT_FALSE(fetches("NVRTC  none", "render"));
    EXPECT_FALSE(fetches(R"(CUDA toolkit 13.0\nNVRTC  13.0)", "lab"));
    EXPECT_FALSE(fetches(with_cuda, "lab", {"JULIASCOPE_FETCH_CUDA=no"}));
    EXPECT_FALSE(fetches(with_cuda, "lab", {"OFFLINE=1"}));
}

}  // namespace
}  // namespace juliascope::test
