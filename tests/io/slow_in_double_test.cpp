// What `auto` takes for a deep export, on a card that is slow in double and on one that is not.
#include <gtest/gtest.h>

#include "render/export/export.h"
#include "render/formats/open.h"
#include "render/formats/presets.h"
#include "render/plan/two_floats.h"
#include "render/scene/view.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/files.h"
#include "tests/support/picture.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

class DeepExport : public testing::Test {
protected:
    Precision write(const std::string& name, int float_to_double_ratio,
                    Precision recorded = Precision::automatic) {
        Engine engine(
            {}, {Engine::open_cpu,
                 [=](int /*gpu*/) { return std::make_unique<FakeGpu<>>(float_to_double_ratio); },
                 [] { return 1; }, start_ms});
        ExportPool pool(engine, {});
        ImageFile file(folder / name, {24, 16}, IfExists::replace);
        return export_image({.scene = scene, .recorded_precision = recorded}, file, pool)
            ->precision;
    }

    Folder folder;
    Scene scene = preset_named("embedded").document.scene;
    double start_ms = 1e-9;  // So the GPU joins only once the picture is planned.
};

TEST_F(DeepExport, RestsOnTwoFloatsOnlyOnASlowCardAndRecordsThat) {
    EXPECT_EQ(write("fast.png", 2), Precision::deep);
    EXPECT_EQ(write("slow.png", 64), Precision::deep_2float);
    EXPECT_LE(largest_difference(read_png(folder / "slow.png"), read_png(folder / "fast.png")), 2);
    const Document stored = open_scene(folder / "slow.png");
    EXPECT_EQ(stored.scene.precision, Precision::automatic);
    EXPECT_EQ(write("again.png", 2, stored.exported.value().precision), Precision::deep_2float);
    EXPECT_EQ(read_text(folder / "again.png"), read_text(folder / "slow.png"));

    start_ms = 0;
    EXPECT_EQ(write("at-once.png", 64), Precision::deep_2float);
}

TEST_F(DeepExport, KeepsDoubleForNumbersAndWhereItIsNamedOrRecorded) {
    for (const double ms : {1e-9, 0.0}) {
        start_ms = ms;
        EXPECT_EQ(write("counts.npy", 64), Precision::deep);
    }
    EXPECT_EQ(write("recorded.png", 64, Precision::deep), Precision::deep);
    scene.precision = Precision::deep;
    EXPECT_EQ(write("named.png", 64), Precision::deep);
}

// A view that is 2^44 spans from its reference has some bits left in double, but not in two floats.
TEST(TwoFloats, AreNotTakenWhereFirmCountsWouldChange) {
    Scene scene = scene_of({{"c", "i"}, {"center", "i"}, {"span", "1e-40"}});
    Job job = plan_job(scene, {48, 32}, Precision::deep, true);
    EXPECT_EQ(in_two_floats_if_exact(job, scene, nullptr).precision, Precision::deep_2float);
    Scene far = scene;
    far.view = panned(scene.view, {0x1p44, 0});
    job.deep =
        borrow_plan(*plan_job(far, job.image, Precision::deep, true).deep, scene.view, job.image);
    EXPECT_EQ(in_two_floats_if_exact(job, scene, nullptr).precision, Precision::deep);
}

}  // namespace
}  // namespace juliascope::test
