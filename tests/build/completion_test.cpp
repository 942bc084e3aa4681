// What each shell offers when Tab is pressed, and the man page.
#include <gmock/gmock.h>

#include "render/base/text.h"
#include "tests/support/process.h"

namespace juliascope::test {
namespace {

// It is given the completion file and the line so far, and prints what is on offer.
const char* tab_script(const std::string& shell) {
    if (shell == "fish") return "source $argv[1]; complete --do-complete $argv[2]";
    if (shell == "bash") {
        return R"(source "$0"; read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _juliascope juliascope "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}")";
    }
    // zsh completes only in a terminal.
    return R"(cp $0 _juliascope; zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; bindkey -e'
        zpty -w shell "$1"$'\t\x01print -r OFFERED \x05; exit'
        zpty -r shell >screen; grep -a ^OFFERED screen)";
}

class Completion : public testing::TestWithParam<std::string> {
protected:
    static std::string offered(const std::string& line) {
        const Folder folder;
        const std::string path =
            fake_program(folder, "juliascope", "exec " + shell_word(juliascope_path()) + " \"$@\"");
        return Process({GetParam(), "-c", tab_script(GetParam()),
                        source_file("packaging/completion." + GetParam()), line},
                       folder.path(), {path, "HOME=" + folder.path().string(), "TERM=dumb"})
            .wait()
            .out;
    }
};

TEST_P(Completion, OffersCommandsFlagsAndNames) {
    if (!has_program(GetParam())) GTEST_SKIP() << "no " << GetParam();
    for (const auto& [line, word] : {std::pair{"juliascope an", "animate"},
                                     {"juliascope animate --key", "--keyframe"},
                                     {"juliascope lab che", "check"},
                                     {"juliascope lab check --time", "--time-limit"},
                                     {"juliascope --full", "--fullscreen"},
                                     {"juliascope render --preset spir", "spiral"},
                                     {"juliascope render --backend ref", "reference"}})
        EXPECT_THAT(offered(line), testing::HasSubstr(word)) << line;
    EXPECT_THAT(offered("juliascope render --key"), testing::Not(testing::HasSubstr("--keyframe")));
}

INSTANTIATE_TEST_SUITE_P(Shells, Completion, testing::Values("bash", "zsh", "fish"),
                         [](const auto& shell) { return shell.param; });

TEST(ManPage, GivesEachOptionAnEntryOfItsOwn) {
    const std::string page = read_text(built_file("packaging/juliascope.1"));
    if (page.empty()) GTEST_SKIP() << "this build has no man page";
    EXPECT_THAT(page, testing::HasSubstr(".B \\-\\-size WxH\n\\&The picture's size in pixels"));
}

}  // namespace
}  // namespace juliascope::test
