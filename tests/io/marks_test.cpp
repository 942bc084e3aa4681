// A Drawing: what a Pen puts into it, and the pixels that it becomes.
#include "render/marks/marks.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "render/formats/looks.h"
#include "render/marks/ink.h"
#include "render/marks/pen.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

// On black, in strips of `rows`.
std::vector<Rgb> inked(const Drawing& drawing, Size size, int rows) {
    std::vector<Rgb> all;
    for (int first = 0; first < size.height; first += rows) {
        const Surface strip({size.width, std::min(rows, size.height - first)}, {Channel::rgb});
        std::memset(strip.address(Channel::rgb), 0, strip.bytes());
        ink_drawing(drawing, size, {}, strip, first);
        all.insert(all.end(), strip.colours().begin(), strip.colours().end());
    }
    return all;
}

Drawing white_line(const std::vector<Offset>& points, double width) {
    Pen pen(Scene(), {100, 100});
    pen.bare_line(points, width, {255, 255, 255});
    return pen.finish();
}

template <typename Shape>
std::vector<Shape> shapes_of(const Scene& scene) {
    std::vector<Shape> shapes;
    for (const Drawing::Shape& shape : drawing_of(scene, {100, 100}, false).shapes) {
        if (const auto* one = std::get_if<Shape>(&shape)) shapes.push_back(*one);
    }
    return shapes;
}

TEST(Marks, ALineHasItsWidthOfInkAndNoBeadsAtItsJoints) {
    for (const double pixels : {0.25, 1.5, 4.0}) {
        std::vector<Offset> points;
        for (int i = -60; i <= 60; ++i) points.push_back({i * 0.013, 0.005});
        const std::vector<Rgb> picture = inked(white_line(points, pixels / 100), {100, 100}, 100);
        for (std::size_t x = 0; x < 100; ++x) {
            double ink = 0;
            for (std::size_t y = 0; y < 100; ++y) ink += picture[100 * y + x].r / 255.0;
            ASSERT_NEAR(ink, pixels, 0.01) << x;
        }
    }
}

TEST(Marks, ALineIsCutAtThePicturesEdgeAndBrokenAtAPointThatIsNotFinite) {
    const Drawing drawing =
        white_line({{0, 0.1}, {2e200, 1e200}, {NAN, 0}, {0, 0}, {0.1, 0}, {HUGE_VAL, 0}}, 0.01);
    ASSERT_EQ(drawing.shapes.size(), 2U);
    const Offset end = std::get<Drawing::Line>(drawing.shapes[0]).points.at(1);
    EXPECT_NEAR(end.x, 0.52, 1e-12);
    EXPECT_NEAR(end.y, 0.36, 1e-12);
    EXPECT_EQ(std::get<Drawing::Line>(drawing.shapes[1]).points.size(), 2U);
}

TEST(Marks, FiftyThousandShortLinesAreAllDrawn) {
    Pen pen(Scene(), {500, 400});
    for (int i = 0; i < 50'000; ++i) {
        const int row = i / 125;
        const Offset from = offset_of(4 * (i % 125) + 0.5, row + 0.5, {500, 400});
        pen.bare_line(std::array{from, Offset{from.x + 3.0 / 400, from.y}}, 1.0 / 400, {9, 9, 9});
    }
    EXPECT_EQ(std::ranges::count(inked(pen.finish(), {500, 400}, 400), Rgb{9, 9, 9}), 500 * 400);
}

TEST(Marks, StripsHaveThePixelsOfTheWhole) {
    for (const Scene& scene :
         {scene_of({{"label", "-1,0 Ågα₀"}, {"text-size", "0.25"}, {"axes", "on"}, {"orbit", "0"}}),
          scene_of({{"sphere", "on"}, {"span", "2.2"}})}) {
        const Drawing drawing = drawing_of(scene, {120, 90}, false);
        EXPECT_TRUE(inked(drawing, {120, 90}, 7) == inked(drawing, {120, 90}, 90));
    }
}

// DejaVu Sans's I is a bar from 201 to 403 of 2048 units, and is 1493 high.
TEST(Marks, ALetterHasTheAreaAndThePlaceOfItsOutline) {
    Drawing drawing;
    drawing.shapes = {
        Drawing::Text{"I", {0.013, -0.1}, Drawing::Align::left, 0.25, {255, 255, 255}, 0, {}}};
    double area = 0;
    Offset sum;
    for (int i = 0; const Rgb pixel : inked(drawing, {400, 400}, 400)) {
        const int row = i / 400;
        const Offset place = offset_of(i++ % 400 + 0.5, row + 0.5, {400, 400});
        area += pixel.r / 255.0;
        sum = {sum.x + place.x * pixel.r / 255, sum.y + place.y * pixel.r / 255};
    }
    EXPECT_NEAR(area, 202 * 1493 * std::pow(100.0 / 2048, 2), 3);
    EXPECT_NEAR(sum.x / area, 0.013 + 0.25 * 302 / 2048, 2e-4);
    EXPECT_NEAR(sum.y / area, -0.1 + 0.25 * 1493 / 4096, 2e-4);
}

TEST(Marks, ALabelKeepsItsPlaceAtAnyDepth) {
    const std::string zeros(99, '0');
    const auto deep = shapes_of<Drawing::Text>(
        scene_of({{"center", "1,0"}, {"span", "4e-100"}, {"label", "1." + zeros + "1,-1e-100 a"}}));
    const auto wide = shapes_of<Drawing::Text>(scene_of({{"span", "4"}, {"label", "1,-1 a"}}));
    EXPECT_NEAR(wide.at(0).place.x, 0.258, 1e-9);
    EXPECT_NEAR(deep.at(0).place.x, wide.at(0).place.x, 1e-9);
    EXPECT_NEAR(deep.at(0).place.y, wide.at(0).place.y, 1e-9);
}

TEST(Marks, TheirColourComesFromTheLookTheSceneOrTheMarkItself) {
    constexpr Rgb white{255, 255, 255};
    Scene scene = scene_of({{"label", "0,0 a\n1,0 #ff0000 b"}});
    const auto first = [&] { return shapes_of<Drawing::Text>(scene).at(0); };
    EXPECT_EQ(first().colour, white);
    for (const Preset& look : looks()) {
        scene.colouring = look.document.scene.colouring;
        EXPECT_EQ(first().colour, look.key == "journal" ? Rgb() : white) << look.key;
        EXPECT_EQ(first().rim_colour == white, look.key == "journal");
    }
    scene.marks.colour = {0, 0, 200};
    EXPECT_EQ(first().colour, (Rgb{0, 0, 200}));
    EXPECT_EQ(shapes_of<Drawing::Text>(scene).at(1).colour, (Rgb{255, 0, 0}));
}

TEST(Marks, OrbitsAreJoinedOnlyAsLinesAndTakeTheWidth) {
    Scene scene =
        scene_of({{"c", "0"}, {"span", "4"}, {"orbit", "0.5; i"}, {"mark-width", "0.01"}});
    const auto lines = shapes_of<Drawing::Line>(scene);  // Each has its rim before it.
    ASSERT_EQ(lines.size(), 4U);
    EXPECT_EQ(lines[1].width, 0.01);
    EXPECT_NEAR(lines[1].points.at(1).x, 0.25 / 4, 1e-12);
    EXPECT_NEAR(lines[3].points.at(1).x, -1.0 / 4, 1e-12);
    const std::size_t dots = shapes_of<Drawing::Dot>(scene).size();
    scene.marks.orbit_style = OrbitStyle::points;
    EXPECT_TRUE(shapes_of<Drawing::Line>(scene).empty());
    EXPECT_EQ(shapes_of<Drawing::Dot>(scene).size(), dots);
}

}  // namespace
}  // namespace juliascope::test
