// A fixture for running the real program, with no display, in an empty folder.
#pragma once

#include <gmock/gmock.h>

#include "tests/support/picture.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace juliascope::test {

using testing::HasSubstr;

// Failing means one line on standard error that names the cause, and no other output.
inline void expect_failure(const Outcome& outcome, int status, const std::string& cause) {
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, testing::MatchesRegex("juliascope: [^\n]*\n"));
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
}

class Command : public testing::Test {
protected:
    Outcome run(const Words& arguments) { return run_juliascope(arguments, folder); }
    Outcome run_without_gpu(const Words& arguments) {
        return run_juliascope(arguments, folder, {"CUDA_VISIBLE_DEVICES=-1"});
    }
    Outcome succeed(const Words& arguments) {
        Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome;
    }

    Folder folder;
};

}  // namespace juliascope::test
