// libFuzzer's way in. docs/building.md says how to run it.
#include <cstddef>
#include <cstdint>

#include "tests/formats/parsers.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    juliascope::test::parse_anything({reinterpret_cast<const char*>(data), size});
    return 0;
}
