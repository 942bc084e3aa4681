// What an export asks of its devices.
#include "render/export/film.h"

#include "render/export/export.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/picture.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

struct Usage {
    std::atomic<int> jobs{0};
    std::atomic<int> paints{0};
    int paints_until_broken = 1000;
    std::size_t most_bytes = 1 << 30;
    MemoryShare share;
    std::atomic<int> turns{0};
    bool endless = false;
};

class CountingGpu final : public FakeGpu<> {
public:
    explicit CountingGpu(Usage& usage) : usage_(usage) {}

    Timing advance(const Surface& out, Progress& progress, double ms) override {
        ++usage_.jobs;
        if (usage_.endless && eventually([&] { return progress.cancelled(); })) return {};
        return FakeGpu::advance(out, progress, ms);
    }
    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override {
        if (++usage_.paints > usage_.paints_until_broken) throw DeviceError("it broke.");
        return FakeGpu::paint(painting, samples, patch, colours, settings);
    }
    [[nodiscard]] std::size_t samples_at_a_time(
        const ComputeSettings& /*settings*/) const override {
        return 1000;
    }
    [[nodiscard]] Allocator own_allocator() const override {
        return [most = usage_.most_bytes](std::size_t bytes) {
            if (bytes > most) throw DeviceError("it is out of memory.", true);
            return allocate_on_host(bytes);
        };
    }
    MemoryShare memory_share(const ComputeSettings& /*settings*/) override { return usage_.share; }
    std::shared_ptr<void> take_turn(const Job& /*job*/, const ComputeSettings& /*settings*/,
                                    const Progress& /*progress*/) override {
        ++usage_.turns;
        return {};
    }
    bool make_do_with_less() override { return (usage_.share.bytes /= 2) > 100; }
    [[nodiscard]] std::string describe(const ComputeSettings& /*settings*/) const override {
        return usage_.endless ? "slow" : "quick";
    }

private:
    Usage& usage_;
};

DeviceChain::Link link(Usage& usage, double start_ms = 0) {
    return {"it", [&] { return std::make_unique<CountingGpu>(usage); }, start_ms};
}

TEST(ExportPool, APictureThatOutrunsItsEstimateMovesToTheDeviceThatWasPassedOver) {
    Usage quick;
    Usage slow;
    slow.endless = true;
    DeviceChain chain({link(quick, 200), link(slow)});
    ExportPool pool(chain, {}, {});
    EXPECT_EQ(pool.device_use().description, "slow");
    const Folder folder;
    ImageFile file(folder / "a.npy", {8, 6}, IfExists::refuse);
    const Scene scene = scene_of({{"precision", "double"}});
    ASSERT_TRUE(export_image({scene}, file, pool));
    EXPECT_EQ(pool.device_use().description, "quick");
    EXPECT_EQ(read_npy(folder / "a.npy", {8, 6}),
              reference_counts(scene, {8, 6}, Precision::float64));
}

TEST(ExportPool, ADeviceThatRunsOutOfMemoryCutsItsWorkSmallerAndGoesOn) {
    const Folder folder;
    const auto picture_by = [&](Usage& first, Usage& second) {
        DeviceChain chain({link(first), link(second)});
        ComputeSettings settings;
        settings.threads = 1;
        ExportPool pool(chain, settings, {});
        ImageFile file(folder / "a.ppm", {30, 20}, IfExists::replace);
        export_image({scene_of({{"samples", "2"}, {"max-iter", "50"}})}, file, pool);
        return read_text(folder / "a.ppm");
    };
    Usage small;
    small.most_bytes = 1500;
    small.share.bytes = 1 << 20;
    Usage roomy;
    const std::string picture = picture_by(small, roomy);
    EXPECT_EQ(roomy.jobs, 0);
    EXPECT_TRUE(picture == picture_by(roomy, roomy));
    EXPECT_GT(small.jobs, roomy.jobs);
}

TEST(ExportPool, EveryStripOfEveryWorkerWaitsItsTurn) {
    const Folder folder;
    for (const char* name : {"a.npy", "a.ppm"}) {
        Usage usage;
        DeviceChain chain({link(usage)});
        ComputeSettings settings;
        settings.threads = 4;
        ExportPool pool(chain, settings, {.one_piece_pixels = 30});
        ImageFile file(folder / name, {30, 40}, IfExists::refuse);
        export_image({scene_of({{"max-iter", "500"}})}, file, pool);
        EXPECT_EQ(usage.turns, 40) << name;
    }
}

class PaletteCycle : public testing::Test {
protected:
    // Each frame must be the picture that its scene gives by itself.
    void make_and_check() {
        ComputeSettings settings;
        settings.threads = 3;
        const Animation animation{
            .keyframes = {scene_of({{"samples", "2"}, {"relief", "0.6"}, {"max-iter", "90"}})},
            .frames = 9,
            .cycle = true};
        const Size size{31, 20};
        DeviceChain chain({link(first), link(second)});
        ExportPool pool(chain, settings, {});
        result = export_film({animation, size, folder / "%d.ppm"}, pool).value();
        ASSERT_EQ(result.written, 9);

        Usage other;
        DeviceChain alone({link(other)});
        for (int number = 0; number < animation.frames; ++number) {
            ExportPool fresh(alone, settings, {});
            ImageFile file(folder / "one.ppm", size, IfExists::replace);
            export_image({animation.frame(number)}, file, fresh);
            EXPECT_TRUE(read_text(folder / (std::to_string(number) + ".ppm")) ==
                        read_text(folder / "one.ppm"))
                << number;
        }
    }

    Folder folder;
    Usage first;
    Usage second;
    FilmResult result;
};

TEST_F(PaletteCycle, IsComputedOnceForAllItsFramesAndThreads) {
    make_and_check();
    EXPECT_EQ(first.jobs, 1);
    EXPECT_EQ(first.paints, 9);
}

TEST_F(PaletteCycle, WithNoRoomForItsSamplesGoesPatchByPatchAndSaysSo) {
    first.most_bytes = 10'000;
    make_and_check();
    EXPECT_EQ(second.jobs, 0);
    EXPECT_NE(result.warnings.text().find("no memory to keep"), std::string::npos);
}

TEST_F(PaletteCycle, IsComputedAgainByTheDeviceThatTakesOver) {
    first.paints_until_broken = 4;
    make_and_check();
    EXPECT_GE(second.jobs, 1);
    EXPECT_EQ(second.paints, 5);
}

}  // namespace
}  // namespace juliascope::test
