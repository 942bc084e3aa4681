// Opens text as a file of that name, and expects it to be refused.
#pragma once

#include <gmock/gmock.h>

#include "render/base/error.h"
#include "render/formats/open.h"
#include "tests/support/process.h"

namespace juliascope::test {

inline void expect_refusal(const std::string& name, const std::string& bytes,
                           const std::string& cause) {
    const Folder folder;
    write_text(folder / name, bytes);
    EXPECT_THAT([&] { open_scene(folder / name); },
                testing::ThrowsMessage<InputError>(
                    testing::AllOf(testing::HasSubstr(name), testing::HasSubstr(cause))));
}

}  // namespace juliascope::test
