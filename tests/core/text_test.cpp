#include "render/numbers/typed_values.h"

#include <gmock/gmock.h>

#include "render/base/error.h"
#include "render/scene/scene_fields.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Decimal, KeepsEveryDigit) {
    const std::string digits = "-0." + std::string(3000, '7') + "1";
    EXPECT_EQ(Decimal(digits).text(), digits);
    EXPECT_EQ(Decimal("12.50e-10000").text(), "1.25e-9999");
    EXPECT_EQ(Decimal("-0.0"), Decimal());
    EXPECT_EQ(Decimal("+.5"), Decimal("5E-1"));
}

TEST(Decimal, WhatIsAcceptedAtTheLimitsCanBeReadAgain) {
    for (const std::string& text :
         {std::string(Decimal::max_digits, '7') + "e-250004", std::string("0.001e-999997")}) {
        EXPECT_EQ(Decimal(Decimal(text).text()), Decimal(text));
    }
    EXPECT_FALSE(Decimal::read("0.001e-999998"));
}

TEST(Decimal, RoundTripsEveryDouble) {
    Random random(7);
    for (int round = 0; round < 2000; ++round) {
        const double value = random.log_real(1e-300, 1e300) * (round % 2 == 0 ? 1 : -1);
        ASSERT_EQ(Decimal(Decimal::shortest(value).text()).to_double(), value);
    }
}

TEST(Decimal, RefusesWhatIsNoFiniteNumber) {
    for (const char* text :
         {"", ".", "-", "nan", "inf", "1e", "1e+-2", "1.2.3", "0x10", "1 2", "1e9999999999"}) {
        EXPECT_FALSE(Decimal::read(text)) << text;
    }
}

TEST(Point, ReadsTheWaysThatPeopleWriteIt) {
    for (const char* text : {"-0.8,0.156", "-.8, .156", "(-0.8, 0.156)", "-0.8+0.156i",
                             "-0.8 + 0.156I", "\u22120.8\u00a0+ 0.156j", "-8e-1+1.56e-1i"}) {
        EXPECT_EQ(parse_point(text).text(), "-0.8,0.156") << text;
    }
    EXPECT_EQ(parse_point("i").text(), "0,1");
    EXPECT_EQ(parse_point("-i").text(), "0,-1");
    EXPECT_EQ(parse_point("1e-3j").text(), "0,0.001");
    EXPECT_EQ(parse_point("-1").text(), "-1,0");
    EXPECT_EQ(parse_point(parse_point("285i").text()).im, Decimal("285"));
}

TEST(Point, NeverGuessesAtDecimalCommas) {
    for (const char* text : {"-0,8,0,156", "-0,8", "0,285", "-1,25", "0,156i"}) {
        EXPECT_THAT([&] { parse_point(text); }, ThrowsMessage<InputError>(HasSubstr("ambiguous")));
    }
    for (const char* text : {"0,8+0,156i", "0,8+0.156i", "1,", "-0.8 0.156", "2e9,0"}) {
        EXPECT_THROW(parse_point(text), InputError) << text;
    }
}

TEST(Integer, TakesExponentsButNoFractions) {
    EXPECT_EQ(parse_integer("1.5e6", 1, 100'000'000), 1'500'000);
    EXPECT_EQ(parse_integer("0", 0, 9), 0);
    for (const char* text : {"1.5", "1,000", "10.000", "0", "1e400"})
        EXPECT_THROW(parse_integer(text, 1, 9999), InputError) << text;
}

TEST(SizeText, TakesAnyTimesSign) {
    for (const char* text : {"1920x1080", "1920X1080", "1920 × 1080"})
        EXPECT_EQ(parse_size(text), (Size{1920, 1080}));
    for (const char* text : {"0x0", "1920", "1x2x3", "-4x4", "1000001x1"})
        EXPECT_THROW(parse_size(text), InputError) << text;
}

TEST(Quote, MakesAnyTextOneShortLine) {
    EXPECT_EQ(quote("a\nb\x1b[2J"), "'a?b?[2J'");
    EXPECT_EQ(quote(std::string(199, 'a') + "é"), "'" + std::string(199, 'a') + "...'");
}

TEST(SceneFields, WhatOnePrintsItReadsBack) {
    Random random(8);
    for (int round = 0; round < 100; ++round) {
        const Scene scene = random.scene();
        Scene copy;
        for (const SceneField& field : scene_fields()) field.set(copy, field.get(scene));
        ASSERT_EQ(copy, scene) << describe(scene);
    }
}

TEST(SceneFields, ABadValueChangesNothing) {
    for (const SceneField& field : scene_fields()) {
        Scene scene;
        EXPECT_THAT([&] { field.set(scene, "nan"); }, ThrowsMessage<InputError>(HasSubstr("'nan'")))
            << field.flag;
        EXPECT_EQ(scene, Scene());
    }
}

}  // namespace
}  // namespace juliascope::test
