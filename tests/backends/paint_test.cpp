// The promise for colours: they are rounded once, and no device, patch or mirror changes a byte.
#include "cuda/formula/ptx.h"
#include "render/cpu/cpu_device.h"
#include "render/cpu/scalar_device.h"
#include "render/formats/presets.h"
#include "render/paint/patch_painter.h"
#include "render/plan/trace_rules.h"
#include "render/scene/named_formulas.h"
#include "tests/backends/every_backend.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/screen_memory.h"
#include "tests/support/true_colour.h"

namespace juliascope::test {
namespace {

Colouring random_colouring(Random& random, bool stacked = false) {
    Colouring colouring = stacked ? random.stack() : Colouring();
    colouring.base().source = static_cast<Source>(random.integer(0, stacked ? 5 : 3));
    colouring.base().palette = random.pick(palettes());
    colouring.base().density = random.log_real(0.01, 100);
    colouring.base().offset = random.real(0, 1);
    colouring.base().relief = random.pick<double>({0, 0, 0.3, 1});
    colouring.interior = {3, 200, 77};
    return colouring;
}

Painting painting_of(const Scene& scene, const Job& job) {
    const Job grid = histogram_job(job);
    return {job, scene.view, scene.samples,
            std::make_shared<ColourTables>(scene.colouring, histogram_of(grid, reference(grid)))};
}

// In one patch, with no mirror, by the plain loops.
Surface plainly_painted(const Painting& painting, const Surface& samples,
                        Channel channel = Channel::rgb) {
    const Rect all{0, 0, painting.size};
    Surface colours(painting.size, {channel});
    ScalarPainter().paint(painting, samples, {all, all}, colours, {});
    return colours;
}

// Another device, but for the size of its patches.
class SmallPatches final : public Device {
public:
    SmallPatches(Device& device, int samples)
        : device_(device), painter_(device.painter(), static_cast<std::size_t>(samples)) {}

    [[nodiscard]] std::string describe(const ComputeSettings& /*settings*/) const override {
        return "";
    }
    Timing advance(const Surface& out, Progress& progress, double /*ms*/) override {
        largest = std::max(largest, out.size().area());
        computed += out.size().area();
        return device_.compute(task.job, task.settings, out, progress);
    }
    Painter& painter() override { return painter_; }
    MemoryManager& memory() override { return device_.memory(); }

    std::size_t largest = 0;
    std::size_t computed = 0;

private:
    Device& device_;
    ForwardingPainter painter_;
};

std::vector<std::byte> painted(Device& device, const Painting& painting, RowRange rows,
                               const ComputeSettings& settings = {}, Channel channel = Channel::rgb,
                               const Allocator& allocator = allocate_on_host) {
    const Surface out({painting.size.width, rows.count}, {channel}, allocator);
    Progress progress;
    PatchPainter painter(progress);
    painter.start(device, painting, rows, settings);
    while (painter.advance(out, 0).top < rows.count) EXPECT_LT(painter.share_done(), 1.0001);
    EXPECT_NEAR(painter.share_done(), 1, 1e-9);

    const Surface copy = read_back(out);
    const std::span<const std::byte> bytes = copy.bytes_of_rows(channel, {0, rows.count});
    return {bytes.begin(), bytes.end()};
}

TEST(Painting, IsWithinOneRoundingOfTheTrueColours) {
    Random random(21);
    for (int round = 0; round < 60; ++round) {
        const bool deep = round % 10 == 0;  // Its counts are high, and have a lead-in.
        Scene scene = deep ? preset_named("deep-100").document.scene : random.scene();
        scene.colouring = random_colouring(random);
        scene.colouring.steady = scene.colouring.dither = false;
        scene.samples = random.integer(1, round % 4 == 0 ? 8 : 3);
        const Size size = random.size(14);
        const Painting painting = painting_of(
            scene, plan_job(scene, size, deep ? Precision::deep : Precision::float64, false));
        const Surface samples = reference(painting.samples);
        const Surface colours = plainly_painted(painting, samples);
        const auto truth = true_colours(painting, samples);
        for (std::size_t i = 0; i < truth.size(); ++i) {
            const Rgb got = colours.colours()[i];
            const double error =
                std::max({std::abs(got.r - truth[i][0]), std::abs(got.g - truth[i][1]),
                          std::abs(got.b - truth[i][2])});
            ASSERT_LT(error, 0.53) << round << describe(scene);
        }
    }
}

// The counts are made up. Neighbours lie on both sides of 2³¹, or are billions apart.
TEST(Painting, IsTrueUpToTheHighestLimit) {
    Random random(23);
    for (int round = 0; round < 24; ++round) {
        Scene scene;
        scene.colouring = random_colouring(random);
        scene.colouring.steady = scene.colouring.dither = false;
        scene.fix_limit(max_iteration_limit);
        Job job = make_job(scene, {20, 6}, Precision::float64, false);
        job.lead_in = std::array{0.0, 0x1p31 - 2.5, 3.5e9}.at(round % 3);
        const Surface samples(job.size(), counts_and_fractions);
        for (std::size_t i = 0; i < job.size().area(); ++i) {
            const auto middle = random.pick<double>({4, 0x1p31, 3.5e9, 4e9 - 4});
            const double count =
                random.chance(0.3) ? random.real(0, 4e9) : middle + random.integer(-4, 4);
            samples.pixels().counts[i] = static_cast<std::uint32_t>(count);
            samples.pixels().fractions[i] =
                static_cast<std::uint16_t>(count < 4e9 ? random.integer(0, 65535) : 0);
        }
        const Painting painting(
            job, scene.view, 1,
            std::make_shared<ColourTables>(scene.colouring, histogram_of(job, samples)));
        const Surface colours = plainly_painted(painting, samples);
        const auto truth = true_colours(painting, samples);
        for (std::size_t i = 0; i < truth.size(); ++i) {
            const Rgb got = colours.colours()[i];
            ASSERT_LT(std::max({std::abs(got.r - truth[i][0]), std::abs(got.g - truth[i][1]),
                                std::abs(got.b - truth[i][2])}),
                      0.53)
                << round << " " << samples.counts()[i];
        }
        const Rect all{0, 0, painting.size};
        const Surface by_vectors(painting.size, {Channel::rgb});
        CpuPainter().paint(painting, samples, {all, all}, by_vectors, {});
        ASSERT_TRUE(std::ranges::equal(by_vectors.colours(), colours.colours())) << round;
    }
}

TEST_P(EveryBackend, PaintsTheReferencesBytesHoweverThePictureIsCut) {
    Random random(22);
    int mirrored = 0;
    for (int round = 0; round < 60; ++round) {
        Scene scene = random.scene();
        const bool has_basins = round % 7 == 3 && (GetParam().backend != BackendChoice::cuda ||
                                                   takes_formulas(GetParam().variant));
        if (has_basins)
            begin_formula(scene, *find_named_formula(round % 2 == 0 ? "nova" : "magnet"));
        if (random.chance(0.5)) scene.view.center = {};
        scene.max_iter = std::min(scene.max_iter, has_basins ? 30U : 400U);
        scene.colouring = random_colouring(random, random.chance(0.6));
        scene.samples = random.integer(1, round % 5 == 0 ? 8 : 3);
        Size size = random.size(round % 5 == 0 ? 12 : 45);
        if (round % 12 == 1) size = {17'000 / (scene.samples * scene.samples), 2};  // Over a chunk.
        Job job = make_job(scene, size, random.precision(), true);
        add_trace_rules(job, scene);
        Painting painting = painting_of(scene, job);
        if (round % 4 == 0)
            painting.format = {random.pick<int>({8, 16}),
                               static_cast<Transparent>(random.integer(0, 2))};
        if (round % 8 == 2)
            painting.format = {PixelFormat::float_bits, static_cast<Transparent>(round % 3)};
        const Channel channel = round % 4 == 1 ? Channel::rgba : painting.format.channel();
        const Surface expected =
            plainly_painted(painting, reference(painting.samples, painting.channels()), channel);

        RowRange rows{0, size.height};
        if (round % 3 == 0) rows.first = random.integer(0, size.height - 1);
        rows.count -= rows.first;
        mirrored += rows.first == 0 && painting.samples.mirrored() ? 1 : 0;
        settings.threads = random.integer(1, 3);
        SmallPatches device(*backend, static_cast<int>(random.log_real(300, 100'000)));
        ASSERT_TRUE(std::ranges::equal(
            painted(device, painting, rows, settings, channel,
                    random.chance(0.5) ? backend->memory().own_allocator : allocate_on_host),
            expected.bytes_of_rows(channel, rows)))
            << round << describe(scene);
    }
    EXPECT_GT(mirrored, 15);
}

TEST_P(EveryBackend, PaintsTheReferencesBytesForAnyLayers) {
    if (GetParam().backend == BackendChoice::cuda && GetParam().variant != "tuned")
        GTEST_SKIP() << "it would show nothing new";
    Random random(24);
    for (int round = 0; round < 48; ++round) {
        Scene scene = random.scene();
        if (round % 8 == 3)
            begin_formula(scene, *find_named_formula(round % 16 == 3 ? "nova" : "magnet"));
        if (round % 2 == 0) scene.view = {};
        scene.fix_limit(round % 8 == 3 ? 30 : 100);
        scene.colouring = random.layers();
        scene.samples = random.integer(1, 2);
        Job job = make_job(scene, random.size(30), random.precision(), true);
        if (round % 6 == 1) job.max_iter = 100'000;  // Then some shades are worked out in double.
        add_trace_rules(job, scene);
        Painting painting = painting_of(scene, job);
        if (round % 3 == 0)
            painting.format = {random.pick<int>({8, 16, PixelFormat::float_bits}),
                               static_cast<Transparent>(random.integer(0, 2))};
        const Channel channel = painting.format.channel();
        const RowRange rows{0, painting.size.height};
        settings.waits_for_kernels = round % 5 < 3;
        SmallPatches device(*backend, static_cast<int>(random.log_real(300, 100'000)));
        ASSERT_TRUE(std::ranges::equal(
            painted(device, painting, rows, settings, channel),
            plainly_painted(painting, reference(painting.samples, painting.channels()), channel)
                .bytes_of_rows(channel, rows)))
            << round << describe(scene);
    }
}

TEST(PatchPainter, KeepsToTheDevicesMemoryAndComputesHalfOfAMirroredPicture) {
    const Scene scene = scene_of({{"samples", "2"}, {"relief", "0.5"}, {"max-iter", "5"}});
    const Size size{400, 130};
    ScalarDevice plain;
    for (const bool shortcuts : {false, true}) {
        SmallPatches device(plain, 10'000);
        painted(device, painting_of(scene, make_job(scene, size, Precision::float32, shortcuts)),
                {0, size.height});
        EXPECT_LE(device.largest, 10'000);
        EXPECT_NEAR(static_cast<double>(device.computed) / (4.0 * 400 * 130),
                    shortcuts ? 0.55 : 1.1, 0.05);
    }
}

}  // namespace
}  // namespace juliascope::test
