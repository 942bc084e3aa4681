// External angles: their spelling, where their rays land, and the way back from a point.
#include <gmock/gmock.h>

#include <random>

#include "render/find/describe.h"
#include "render/find/landmarks.h"
#include "render/numbers/typed_values.h"
#include "render/rays/landing.h"
#include "render/rays/landing_angles.h"
#include "render/rays/rays_at_place.h"

namespace juliascope {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string landing_text(const char* angle, long places, int power = 2) {
    return landing_of(power, ExternalAngle(angle), nullptr)
        .to_places(places + 5, nullptr)
        .to_places(places)
        .text();
}

std::string clicked(const char* c, const char* place, Plane plane = Plane::dynamic, int power = 2) {
    return angles_text(
        rays_at_place(power, plane, parse_point(c, 60), parse_point(place, 60), -6, nullptr)
            .angles);
}

constexpr const char* rabbit_c = "-0.12256116687665361998,0.74486176661974423659";
constexpr const char* fat_rabbit_c = "-1/8 + 3*sqrt(3)*i/8";

TEST(ExternalAngles, AreReadAsPeopleWriteThem) {
    EXPECT_EQ(angles_text(parse_angles("1/7, 2/7 4/7,2/14")), "1/7,2/7,4/7");
    EXPECT_EQ(angles_text(parse_angles("0.25,.5,1,1 / 3")), "1/4,1/2,0,1/3");
    EXPECT_EQ(angles_text(parse_angles(".(001) 0.0(01) .0(1) .001(010)")), "1/7,1/6,1/2,9/56");
    EXPECT_TRUE(parse_angles("None").empty());
    for (const char* bad :
         {"1/0", "3/2", "-1/3", "120", "golden", "1/", ".(2)", ".()", "(01)", "1/2/3", "."})
        EXPECT_THAT([&] { parse_angles(bad); }, ThrowsMessage<InputError>(HasSubstr("no angle")))
            << bad;
}

TEST(ExternalAngles, HaveTheShortestDigitsInAnyBase) {
    EXPECT_EQ(ExternalAngle("9/56").in_base(2), (AngleDigits{2, {0, 0, 1, 0, 1, 0}, 3}));
    EXPECT_EQ(ExternalAngle("1/6").in_base(3), (AngleDigits{3, {0, 1}, 1}));
    EXPECT_EQ(ExternalAngle("1/8").in_base(4), (AngleDigits{4, {0, 2, 0}, 2}));
    EXPECT_THAT([] { return ExternalAngle("0.33333").in_base(2); },
                ThrowsMessage<InputError>(HasSubstr("2,000 digits")));
}

// From Douady and Hubbard's Orsay notes, and Milnor's "Periodic orbits, external rays and the
// Mandelbrot set".
TEST(Landing, AgreesWithPublishedAngles) {
    EXPECT_EQ(landing_text("0", 30), "0.25,0");
    EXPECT_EQ(landing_text("1/2", 30), "-2,0");
    EXPECT_EQ(landing_text("1/6", 30), "0,1");
    for (const char* angle : {"1/3", "2/3"}) EXPECT_EQ(landing_text(angle, 30), "-0.75,0");
    for (const char* angle : {"3/7", "4/7"}) EXPECT_EQ(landing_text(angle, 30), "-1.75,0");
    for (const char* angle : {"2/5", "3/5"}) EXPECT_EQ(landing_text(angle, 30), "-1.25,0");
    for (const char* angle : {"1/15", "2/15"}) EXPECT_EQ(landing_text(angle, 30), "0.25,0.5");
    for (const char* angle : {"9/56", "11/56", "15/56"})
        EXPECT_EQ(landing_text(angle, 6), "-0.101096,0.956287");
    EXPECT_EQ(landing_text("1/4", 6), "-0.228155,1.115143");
    EXPECT_EQ(landing_text("5/12", 6), "-1.543689,0");
}

TEST(Landing, HasAsManyDigitsAsAreAskedFor) {
    EXPECT_EQ(landing_text("1/7", 2000), cardioid_point(2, "1/3", 2000).text());
    EXPECT_EQ(landing_text("9/31", 300), cardioid_point(2, "2/5", 300).text());
    EXPECT_EQ(landing_text("0", 300, 3), parse_point("2/sqrt(27)", 300).text());
    EXPECT_EQ(landing_text("1/4", 300),
              find_landmark(
                  {.near = parse_point("-0.228,1.115"), .preperiod = 3, .period = 1, .places = 300})
                  .c.text());
}

TEST(Landing, AndTheAnglesOfThatPointMakeARoundTrip) {
    std::mt19937 random(37);  // NOLINT(bugprone-random-generator-seed): the cases must repeat.
    for (std::size_t round = 0; round < 60; ++round) {
        const int power = round < 40 ? 2 : round < 52 ? 3 : round < 57 ? 5 : 8;
        AngleDigits digits{power, {}, round % 2 == 0 ? 0 : random() % 8};
        digits.digits.resize(digits.preperiod + 1 +
                             random() % (power == 2  ? 12
                                         : power < 8 ? 4
                                                     : 2));
        for (std::uint8_t& digit : digits.digits)
            digit = static_cast<std::uint8_t>(random() % static_cast<unsigned>(power));
        const ExternalAngle angle(digits);
        const Landing landing = landing_of(power, angle, nullptr);
        const DecimalPoint c = landing.to_places(landing.places, nullptr).to_places(landing.places);
        EXPECT_THAT(landing.parabolic
                        ? angles_of_parabolic(
                              as_parabolic(power, c, nullptr).value_or(*landing.parabolic), nullptr)
                        : angles_of_landmark(power, c, landing.repetition, nullptr),
                    testing::Contains(angle))
            << angle.text() << " for the power " << power;
    }
}

TEST(LineUnderTheMap, GivesTheRaysOfCentresRootsAndMisiurewiczPoints) {
    const auto line = [](const char* c) {
        Scene scene;
        scene.c = parse_point(c, 40);
        return rays_of_c_text(2, scene.c, describe_c(scene, nullptr).landmark, nullptr);
    };
    EXPECT_EQ(line(rabbit_c), "Rays 1/7 and 2/7");
    EXPECT_EQ(line(fat_rabbit_c), "Rays 1/7 and 2/7");
    EXPECT_EQ(line("-1.75487766624669276005,0"), "Rays 3/7 and 4/7");
    EXPECT_EQ(line("0,0"), "Ray 0");
    EXPECT_EQ(line("0,1"), "Ray 1/6");
    EXPECT_EQ(line("-0.10109636384562216103,0.95628651080914150077"), "Rays 9/56, 11/56 and 15/56");
    EXPECT_EQ(line("-0.1,0.1"), "");
    EXPECT_EQ(line("1,1"), "");
}

TEST(RaysAtAPlace, AreThoseOfTheSimplestPointNearIt) {
    EXPECT_EQ(clicked(rabbit_c, "-0.27,0.48"), "1/7,2/7,4/7");
    EXPECT_EQ(clicked(rabbit_c, "0.28,-0.48"), "1/14,9/14,11/14");
    EXPECT_EQ(clicked(rabbit_c, "1.28,-0.48"), "0");
    EXPECT_EQ(clicked(rabbit_c, "-1.28,0.48"), "1/2");
    EXPECT_EQ(clicked("-1,0", "-0.62,0.003"), "1/3,2/3");
    EXPECT_EQ(clicked("-1,0", "0.002,0.786"), "1/4");
    EXPECT_EQ(clicked("0,1", "0.002,0.001"), "1/12,7/12");  // The critical point.
    EXPECT_EQ(clicked("-1.75487766624669276005,0", "-1.7455,0"), "3/7,4/7");
    EXPECT_EQ(clicked("0,0", "0,1", Plane::dynamic, 3), "1/4");
    EXPECT_THAT([] { clicked(rabbit_c, "0,0"); }, ThrowsMessage<NotFound>(HasSubstr("no ray")));
}

TEST(RaysAtAPlace, ReachParabolicPointsAndTheirPreimages) {
    EXPECT_EQ(clicked(fat_rabbit_c, "-0.25,0.43"), "1/7,2/7,4/7");
    EXPECT_EQ(clicked(fat_rabbit_c, "0.25,-0.43"), "1/14,9/14,11/14");
    EXPECT_EQ(clicked("-1.25,0", "-1.207,0"), "2/5,3/5");
    EXPECT_EQ(clicked("0.25,0", "-0.5,0.001"), "1/2");
}

TEST(RaysAtAPlace, OnTheMapAreThoseOfARootOrOfAMisiurewiczPoint) {
    EXPECT_EQ(clicked("0,0", "-0.1,0.78", Plane::parameter), "1/7,2/7");
    EXPECT_EQ(clicked("0,0", "0.001,1.002", Plane::parameter), "1/6");
    EXPECT_EQ(clicked("0,0", "-0.125,0.647", Plane::parameter), "1/7,2/7");
    EXPECT_EQ(clicked("0,0", "-0.744,0", Plane::parameter), "1/3,2/3");
    EXPECT_EQ(clicked("0,0", "-1.746,0", Plane::parameter), "3/7,4/7");
    EXPECT_EQ(clicked("0,0", "-1.995,0.001", Plane::parameter), "1/2");
    EXPECT_EQ(clicked("0,0", "-0.2,0.1", Plane::parameter), "0");
}

}  // namespace
}  // namespace juliascope
