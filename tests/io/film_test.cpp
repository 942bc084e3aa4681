// What a film asks of its devices.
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
};

class CountingGpu final : public FakeGpu<> {
public:
    explicit CountingGpu(Usage& usage) : usage_(usage) {}

    Timing advance(const Surface& out, Progress& progress, double ms) override {
        ++usage_.jobs;
        return FakeGpu::advance(out, progress, ms);
    }
    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override {
        if (++usage_.paints > usage_.paints_until_broken) throw DeviceError("it broke.");
        return FakeGpu::paint(painting, samples, patch, colours, settings);
    }

private:
    Usage& usage_;
};

class PaletteCycle : public testing::Test {
protected:
    // Each frame must be the picture that its scene gives by itself.
    void make_and_check() {
        const auto link = [](Usage& usage) {
            return DeviceChain::Link{"it", [&] { return std::make_unique<CountingGpu>(usage); }};
        };
        ComputeSettings settings;
        settings.threads = 3;
        const Animation animation{
            .keyframes = {scene_of({{"samples", "2"}, {"relief", "0.6"}, {"max-iter", "90"}})},
            .frames = 9,
            .cycle = true};
        const Size size{31, 20};
        DeviceChain chain({link(first), link(second)});
        ExportPool pool(chain, settings, {});
        ASSERT_EQ(export_film({animation, size, folder / "%d.ppm"}, pool).value().written, 9);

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
};

TEST_F(PaletteCycle, IsComputedOnceForAllItsFramesAndThreads) {
    make_and_check();
    EXPECT_EQ(first.jobs, 1);
    EXPECT_EQ(first.paints, 9);
}

TEST_F(PaletteCycle, IsComputedAgainByTheDeviceThatTakesOver) {
    first.paints_until_broken = 4;
    make_and_check();
    EXPECT_GE(second.jobs, 1);
    EXPECT_EQ(second.paints, 5);
}

}  // namespace
}  // namespace juliascope::test
