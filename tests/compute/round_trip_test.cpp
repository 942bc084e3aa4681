#include "cuda/interop/round_trip.h"

#include <gtest/gtest.h>

#include <vector>

namespace juliascope::test {
namespace {

TEST(RoundTrip, TellsTheSameBytesFromOthersAndKeepsThem) {
    for (const int fill : {0, 0x5a, 0xff}) {
        const std::vector<std::byte> before(256, static_cast<std::byte>(fill));
        std::vector<std::byte> bytes = before;
        const Memory memory(juliascope::Place::host, bytes.size(), bytes.data());
        const Memory same(juliascope::Place::cuda, bytes.size(), bytes.data());
        const HostMemory other(bytes.size());
        EXPECT_TRUE(sees_what_is_written(memory, std::bind_front(&Memory::write, &same)));
        EXPECT_EQ(bytes, before);
        EXPECT_FALSE(sees_what_is_written(memory, std::bind_front(&Memory::write, &other)));
        EXPECT_EQ(bytes, before);
    }
}

// As OpenGL does once it has lost its context.
TEST(RoundTrip, FailsIfReadingDoesNothing) {
    struct Lost final : HostMemory {
        using HostMemory::HostMemory;
        void read(std::size_t /*offset*/, std::span<std::byte> /*bytes*/) const override {}
    };
    const Lost memory(256);
    EXPECT_FALSE(sees_what_is_written(memory, std::bind_front(&Memory::write, &memory)));
}

}  // namespace
}  // namespace juliascope::test
