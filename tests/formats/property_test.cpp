// Seeded damage to good inputs. tests/fuzz goes much further with the same checks.
#include <gtest/gtest.h>

#include "tests/formats/parsers.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

std::string damaged(std::string bytes, Random& random) {
    const Words pieces{
        "\n", "\r\n", "{", "}",    "(",    ")",       "[",        "\"", "\\",
        "/",  ",",    ".", "-",    "e",    "e999999", "e-999999", "0",  "9999999999999",
        "<",  "=",    ";", "\x1b", "\xff", "é",       "nan"};
    for (int edits = random.integer(1, 3); edits > 0; --edits) {
        const auto at = static_cast<std::size_t>(random.integer(1, static_cast<int>(bytes.size())));
        bytes.replace(at, static_cast<std::size_t>(random.integer(0, 3)),
                      random.chance(0.8) ? random.pick(pieces) : "");
        if (random.chance(0.05)) bytes.resize(at);
    }
    return bytes;
}

TEST(Parsers, DamagedInputIsReadSoundlyOrRefusedClearly) {
    Words seeds{"t" + read_text(sample("format-1/bookmark.toml")),
                "N" + read_text(sample("format-1/picture.png")).substr(8),
                "N" + read_text(sample("others/kf-place-inside.png")).substr(8),
                "J" + read_text(sample("format-2/stack.jpg")).substr(3),
                "E" + read_text(sample("format-3/picture.exr")).substr(4),
                "P" + read_text(sample("format-1/picture.ppm")).substr(3)};
    for (const auto& file : std::filesystem::directory_iterator(sample("seeds")))
        seeds.push_back(read_text(file));
    std::sort(seeds.begin(), seeds.end());
    Random random(15);
    for (const std::string& seed : seeds) {
        ASSERT_TRUE(parse_anything(seed)) << seed;
        int refused = 0;
        for (int round = 0; round < 300; ++round) {
            const std::string bytes = damaged(seed, random);
            ASSERT_NO_THROW(refused += parse_anything(bytes) ? 0 : 1) << bytes;
        }
        EXPECT_GT(refused, 0) << seed;
    }
}

}  // namespace
}  // namespace juliascope::test
