// What an export asks of its devices.
#include "render/export/film_export.h"

#include <gmock/gmock.h>

#include "render/export/export.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/films.h"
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
    bool declines = false;
    std::function<void()> before_job = [] {};
};

struct CountingPainter final : ForwardingPainter {
    CountingPainter(Painter& inner, Usage& counts) : ForwardingPainter(inner), usage(counts) {}

    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override {
        if (++usage.paints > usage.paints_until_broken) throw DeviceError("it broke.");
        return ForwardingPainter::paint(painting, samples, patch, colours, settings);
    }

    Usage& usage;
};

struct CountingMemory final : MemoryManager {
    explicit CountingMemory(Usage& counts)
        : MemoryManager([most = counts.most_bytes](std::size_t bytes) {
              if (bytes > most) throw DeviceError("it is out of memory.", true);
              return allocate_on_host(bytes);
          }),
          usage(counts) {}

    MemoryShare share(const ComputeSettings& /*settings*/) override { return usage.share; }
    std::shared_ptr<void> take_turn(const Job& /*job*/, const ComputeSettings& /*settings*/,
                                    const Progress& /*progress*/) override {
        ++usage.turns;
        return {};
    }
    bool make_do_with_less() override { return (usage.share.bytes /= 2) > 100; }

    Usage& usage;
};

class CountingGpu final : public FakeGpu<> {
public:
    explicit CountingGpu(Usage& usage) : usage_(usage) {}

    Timing advance(const Surface& out, Progress& progress, double ms) override {
        ++usage_.jobs;
        usage_.before_job();
        if (usage_.endless && eventually([&] { return progress.cancelled(); })) return {};
        return FakeGpu::advance(out, progress, ms);
    }
    Painter& painter() override { return painter_; }
    MemoryManager& memory() override { return memory_; }
    [[nodiscard]] std::string why_declines(const Job& /*job*/) const override {
        return usage_.declines ? "it cannot." : "";
    }
    [[nodiscard]] std::string describe(const ComputeSettings& /*settings*/) const override {
        return usage_.endless ? "slow" : "quick";
    }

private:
    Usage& usage_;
    CountingPainter painter_{FakeGpu::painter(), usage_};
    CountingMemory memory_{usage_};
};

Hardware machine_of(const std::vector<Usage*>& gpus, Usage& cpu, double start_ms = 0) {
    return {[&cpu](BackendChoice /*backend*/) { return std::make_unique<CountingGpu>(cpu); },
            [gpus](int gpu) {
                return std::make_unique<CountingGpu>(*gpus.at(static_cast<std::size_t>(gpu)));
            },
            [gpus] { return static_cast<int>(gpus.size()); }, start_ms};
}

TEST(ExportPool, APictureThatOutrunsItsEstimateMovesToTheDeviceThatWasPassedOver) {
    Usage quick;
    Usage slow;
    slow.endless = true;
    Engine engine({}, machine_of({&quick}, slow, 200));
    ExportPool pool(engine, {});
    pool.solo().open_device();
    EXPECT_EQ(engine.report().description, "slow");
    const Folder folder;
    ImageFile file(folder / "a.npy", {8, 6}, IfExists::refuse);
    const Scene scene = scene_of({{"precision", "double"}});
    ASSERT_TRUE(export_image({scene}, file, pool));
    EXPECT_EQ(engine.report().description, "quick");
    EXPECT_EQ(read_npy(folder / "a.npy", {8, 6}),
              reference_counts(scene, {8, 6}, Precision::float64));
}

TEST(ExportPool, ADeviceThatRunsOutOfMemoryCutsItsWorkSmallerAndGoesOn) {
    const Folder folder;
    const auto picture_by = [&](Usage& first, Usage& second) {
        ComputeSettings settings;
        settings.threads = 1;
        Engine engine(settings, machine_of({&first}, second));
        ExportPool pool(engine, {});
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
        ComputeSettings settings;
        settings.threads = 4;
        Engine engine(settings, machine_of({&usage}, usage));
        ExportPool pool(engine, {.one_piece_pixels = 30});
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
        const Size size{31, 20};
        const Animation animation(
            cycle_of(scene_of({{"samples", "2"}, {"relief", "0.6"}, {"max-iter", "90"}}), 9, size));
        Engine engine(settings, machine_of({&first}, second));
        ExportPool pool(engine, {});
        result = export_film({animation.film(), folder / "%d.ppm"}, pool).value();
        ASSERT_EQ(result.written, 9);

        Usage other;
        Engine alone(settings, machine_of({&other}, other));
        for (int number = 0; number < animation.frames(); ++number) {
            ExportPool fresh(alone, {});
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

TEST(Strip, GivesTheSameBytesThoughItsDeviceFailsOrDeclines) {
    const auto film_by = [](Usage& first, Usage& second) {
        const Folder folder;
        ComputeSettings settings;
        settings.threads = 3;
        Engine engine(settings, machine_of({&first}, second));
        ExportPool pool(engine, {});
        const Scene scene = scene_of({{"max-iter", "30"}, {"span", "1"}, {"relief", "0.5"}});
        export_film({.film = zoom_of(scene, "2", 12, {8, 6}),
                     .output = folder / "%d.ppm",
                     .from_strip = true},
                    pool);
        std::string bytes;
        for (const std::string& name : folder.names()) bytes += read_text(folder / name);
        return bytes;
    };
    Usage sound;
    const std::string expected = film_by(sound, sound);
    for (const int paints : {0, 7, sound.paints - 1, -1}) {
        Usage first;
        Usage second;
        first.paints_until_broken = paints;
        first.declines = paints < 0;
        EXPECT_TRUE(film_by(first, second) == expected) << paints;
        EXPECT_GT(second.jobs, 0);
    }
}

class SeveralGpus : public testing::Test {
protected:
    // The bytes of a poster of 24 strips, or of a film of 24 frames.
    std::string make(bool film, const Hardware& hardware) {
        const Folder folder;
        Engine engine(settings, hardware);
        const Scene scene = scene_of({{"max-iter", "30"}, {"span", "1"}, {"relief", "0.5"}});
        std::string bytes;
        if (film) {
            ExportPool pool(engine, {});
            export_film({zoom_of(scene, "3", 24, {8, 6}), folder / "%d.ppm"}, pool);
            for (int frame = 0; frame < 24; ++frame)
                bytes += read_text(folder / (std::to_string(frame) + ".ppm"));
        } else {
            ExportPool pool(engine, {.one_piece_pixels = 20});
            ImageFile file(folder / "a.png", {20, 24}, IfExists::refuse);
            export_image({scene}, file, pool);
            bytes = read_text(folder / "a.png");
        }
        report = engine.report();
        return bytes;
    }
    void expect_the_bytes_of_one(bool film, const std::vector<Usage*>& gpus, double start_ms = 0) {
        Usage alone;
        const std::vector<int> named = std::exchange(settings.devices, {0});
        const std::string expected = make(film, machine_of({&alone}, alone));
        settings.devices = named;
        EXPECT_TRUE(make(film, machine_of(gpus, cpu, start_ms)) == expected);
    }

    ComputeSettings settings{.launch = {}, .threads = 4, .devices = {}};
    Usage cpu;
    DeviceReport report;
};

TEST_F(SeveralGpus, OfUnequalSpeedGiveTheBytesOfOneThoughOneOfThemFails) {
    for (const bool film : {false, true}) {
        Usage fast;
        Usage slow;
        Usage failing;
        // The slow one cannot finish a job before the fast one has finished one.
        slow.before_job = [&] { EXPECT_TRUE(eventually([&] { return fast.paints > 0; })); };
        failing.paints_until_broken = 0;
        expect_the_bytes_of_one(film, {&fast, &slow, &failing});
        EXPECT_GT(slow.paints, 0);
        EXPECT_GT(failing.jobs, 0);
        EXPECT_EQ(cpu.jobs, 0);
        EXPECT_EQ(report.notes.text(), "the other GPUs do the work of GPU 2: it broke.");
        EXPECT_THAT(report.description, testing::MatchesRegex("GPU 0 for .*, GPU 1 for .*"));
        EXPECT_EQ(report.why_cpu, "");
    }
}

TEST_F(SeveralGpus, LeaveTheRestToTheCpuOnlyWhenAllHaveFailed) {
    Usage first;
    Usage second;
    first.paints_until_broken = second.paints_until_broken = 5;
    settings.devices = {1, 0};
    expect_the_bytes_of_one(false, {&first, &second});
    EXPECT_EQ(cpu.paints, 24 - 10);
    EXPECT_EQ(report.why_cpu, "it broke.");
}

TEST_F(SeveralGpus, AreNotStartedForAShortJobUnlessTheFirstFails) {
    Usage first;
    Usage second;
    settings.backend = BackendChoice::cuda;
    expect_the_bytes_of_one(true, {&first, &second}, 1e9);
    EXPECT_EQ(second.jobs, 0);
    first.paints_until_broken = 0;
    expect_the_bytes_of_one(true, {&first, &second}, 1e9);
    EXPECT_GE(second.jobs, 24);
}

// Large frames leave memory for one worker only.
TEST_F(SeveralGpus, EachGetAWorkerThoughTheJobAsksForOne) {
    Usage gpu;
    for (const std::vector<int>& named : {std::vector{0, 1, 2}, {}}) {
        settings.devices = named;
        Engine engine(settings, machine_of({&gpu, &gpu, &gpu}, cpu));
        std::atomic<int> begun = 0;
        ExportPool(engine, {}).in_order(3, 1, [&](EngineWorker& /*worker*/, int /*item*/) {
            ++begun;
            EXPECT_TRUE(eventually([&] { return begun == 3; }));
            return [] {};
        });
    }
}

TEST_F(SeveralGpus, TakeWhatOneOfThemDeclines) {
    Usage first;
    Usage second;
    second.declines = true;
    expect_the_bytes_of_one(false, {&first, &second});
    EXPECT_EQ(second.jobs + cpu.jobs, 0);
    EXPECT_EQ(report.notes.text(), "GPU 0 took work that another declined.");
}

}  // namespace
}  // namespace juliascope::test
