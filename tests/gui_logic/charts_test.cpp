// The classroom's charts and their slides.
#include <gmock/gmock.h>

#include <numeric>

#include "app/gui/charts/lesson_charts.h"
#include "app/gui/charts/slide.h"
#include "app/gui/charts/sources.h"

namespace juliascope::test {
namespace {

float even_letters(const std::string& text, float type) {
    return static_cast<float>(text.size()) * type * 0.45F;
}

Measurement timed_row(const char* label, double ms, Precision precision = Precision::float32,
                      Size size = {100, 100}) {
    Measurement row;
    row.label = label;
    row.time = {ms, ms, ms, 3};
    row.precision = precision;
    row.size = size;
    row.settings.shortcuts = false;
    return row;
}

std::vector<float> bar_lengths(const Chart& chart, Rgba colour) {
    std::vector<float> lengths;
    for (const Box& box : chart.boxes) {
        if (box.colour == colour) lengths.push_back(box.width);
    }
    return lengths;
}

std::string all_words(const Chart& chart) {
    std::string words;
    for (const Lettering& one : chart.texts) words += one.text + "\n";
    return words;
}

TEST(Charts, TheRaceGivesEachFactorOfTenTheSameLength) {
    const std::vector<Series> one{{"A",
                                   {timed_row("a", 500), timed_row("b", 50), timed_row("c", 0.5),
                                    timed_row("a", 900, Precision::float64)}}};
    const Chart chart = race_chart(one, Precision::float32, {900, large_type, even_letters});
    const std::vector<float> lengths = bar_lengths(chart, colours::in_float);
    ASSERT_EQ(lengths.size(), 3);
    EXPECT_GT(lengths[0] - lengths[1], 50);
    EXPECT_NEAR(lengths[1] - lengths[2], 2 * (lengths[0] - lengths[1]), 0.01);
    EXPECT_GT(bar_lengths(chart, colours::in_double).at(0), lengths[0]);
}

TEST(Charts, MachinesAreComparedInOnePrecisionAndAtOneSize) {
    const std::vector<Series> two{
        {"Small", {timed_row("a", 2, Precision::float64, {50, 50}), timed_row("a", 77)}},
        {"Large", {timed_row("a", 8, Precision::float64)}}};
    std::vector<Series> doubles = two;
    doubles[0].rows.pop_back();
    const Chart chart = race_chart(doubles, Precision::float64, {900, large_type, even_letters});
    EXPECT_EQ(bar_lengths(chart, machine_colour(0)), bar_lengths(chart, machine_colour(1)));
    EXPECT_THAT(all_words(chart), testing::HasSubstr("\nest. 8.00 ms\n8.00 ms\n"));
    EXPECT_THAT(all_words(race_chart(two, Precision::float64, {900, large_type, even_letters})),
                testing::Not(testing::HasSubstr("77")));
}

TEST(Charts, EverySlideOfARecordingSaysSoAndFits) {
    const Recording recording = shipped_recording();
    for (const std::size_t machines : {1U, 3U}) {
        for (const Part part : {Part::race, Part::sweep, Part::costs, Part::streams}) {
            const std::vector<Series> all(
                machines,
                {recording.label(), part == Part::race ? recorded_race(recording, "solid", false)
                                                       : recorded_part(recording, part)});
            const Slide slide = fit_to_slide(
                [&](const ChartStyle& style) {
                    if (part == Part::race) return race_chart(all, Precision::float32, style);
                    return part == Part::sweep ? sweep_chart(all, style)
                                               : costs_chart("C", all, style);
                },
                even_letters);
            EXPECT_THAT(slide_svg(slide), testing::HasSubstr(">Recorded: NVIDIA H100"));
            for (const Lettering& one : slide.chart.texts) {
                const float width = even_letters(one.text, one.type);
                EXPECT_LE(slide.left + slide.scale * (one.left(width) + width), slide_size.width)
                    << one.text;
                EXPECT_LE(slide.top + slide.scale * (one.y + one.type), slide_size.height)
                    << one.text;
            }
        }
    }
}

TEST(Charts, AFilesWordsStayTextInAnSvg) {
    const Slide slide{{100, 100, {}, {{0, 0, "</text><script>&", small_type}}}};
    EXPECT_THAT(slide_svg(slide), testing::HasSubstr(">&lt;/text&gt;&lt;script&gt;&amp;</text>"));
}

TEST(Charts, AnSvgHasNoCharacterThatXmlForbids) {
    const Slide slide{{100, 100, {}, {{0, 0, "x\xef\xbf\xbey\xef\xbf\xbfz", small_type}}}};
    EXPECT_THAT(slide_svg(slide), testing::HasSubstr(">x\ufffdy\ufffdz</text>"));
}

TEST(Charts, BoxesAndLettersLandWhereTheSlidePutsThem) {
    Typeface face;
    face.glyphs[U'?'] = {{1, 2, {2, 1}}, 10, {255, 0}};
    const Slide slide{{100,
                       100,
                       {{5, 5, 10, 1, rgba(9, 0, 0)}, {5000, -9, 10, 10, rgba(9, 0, 0)}},
                       {{50, 20, "ab", small_type, rgba(0, 7, 0), Align::right}}},
                      2,
                      100,
                      200};
    std::vector<Rgb> pixels(slide_size.area());
    draw_slide(slide, {{small_type, face}}, pixels);
    const auto at = [&](std::size_t x, std::size_t y) { return pixels[y * slide_size.width + x]; };
    EXPECT_EQ(at(110, 210).r, 9);
    EXPECT_EQ(at(129, 211).r, 9);
    EXPECT_EQ(at(181, 242).g, 7);
    EXPECT_EQ(at(191, 242).g, 7);
    EXPECT_EQ(std::ranges::count_if(pixels, [](Rgb pixel) { return pixel != Rgb{}; }), 20 * 2 + 2);
}

}  // namespace
}  // namespace juliascope::test
