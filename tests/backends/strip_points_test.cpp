// The points of a zoom's strip, and a video's colour format.
#include <complex>
#include <numbers>

#include "render/paint/painter.h"
#include "tests/backends/every_backend.h"

namespace juliascope::test {
namespace {

Job polar_job(const Scene& scene, Precision precision) {
    Job job = make_job(scene, {40, 30}, precision, true);
    job.rect = {0, 0, {52, 7}};
    job.polar_columns = 52;
    job.polar_radius = 25;
    return job;
}

TEST(StripPoints, LieOnAnExponentialMap) {
    Frame<double> frame{};
    frame.polar_step = 2 * std::numbers::pi / 10'000;
    frame.polar_radius = 1100;
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        double u = random.integer(-5000, 5000);
        double v = random.integer(-1200, 0);
        const std::complex<double> truth = 1100.0 * std::exp(frame.polar_step * std::complex(v, u));
        frame.wrap_around_center(u, v);
        ASSERT_LT(std::abs(std::complex(u, v) - truth), 0.01);  // In pixels.
    }
}

TEST_P(EveryFastBackend, ComputesAStripAsTheReferenceDoes) {
    const Scene scene = scene_of({{"center", "0.2,0.1"}, {"span", "1"}, {"max-iter", "200"}});
    for (const Precision precision : {Precision::float32, Precision::float64})
        EXPECT_TRUE(matches_reference(polar_job(scene, precision)));
}

TEST_P(EveryBackend, PacksAVideosFrameByTheMatrixOfRec709) {
    Random random(2);
    const Surface host({6, 4}, {Channel::rgb});
    auto* bytes = static_cast<std::uint8_t*>(host.address(Channel::rgb));
    for (std::size_t i = 0; i < host.bytes(); ++i)
        bytes[i] = static_cast<std::uint8_t>(random.integer(0, 255));
    const Surface rgb(host.size(), {Channel::rgb}, backend->memory().own_allocator);
    rgb.memory()->write(0, host.bytes_of_rows(Channel::rgb, {0, 4}));
    const Surface packed(yuv_size(rgb.size()), {Channel::yuv});
    backend->painter().resample(yuv_packing(rgb), packed, settings);

    const auto* yuv = static_cast<const std::uint8_t*>(packed.address(Channel::yuv));
    std::array<double, 12> chroma{};
    for (std::size_t i = 0; i < 24; ++i) {
        const std::uint8_t* pixel = bytes + 3 * i;
        const double luma = (0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2]) / 255;
        EXPECT_NEAR(yuv[i], 16 + 219 * luma, 0.51);
        const std::size_t square = i / 12 * 3 + i % 6 / 2;
        chroma.at(square) += (pixel[2] / 255.0 - luma) / 1.8556 / 4;
        chroma.at(6 + square) += (pixel[0] / 255.0 - luma) / 1.5748 / 4;
    }
    for (std::size_t i = 0; i < chroma.size(); ++i)
        EXPECT_NEAR(yuv[24 + i], 128 + 224 * chroma.at(i), 0.51);
}

}  // namespace
}  // namespace juliascope::test
