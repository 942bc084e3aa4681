// A shortcut is taken only where a formula's traits allow it.
#include "render/cpu/cpu_device.h"
#include "render/formats/presets.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(Traits, WithNoneAJobHasNoShortcutsAndTheSameCounts) {
    const Scene rabbit = scene_of({{"c", "-0.123,0.745"}, {"precision", "double"}});
    const Job known = Planner().plan(rabbit, {61, 40}, true).job;
    EXPECT_TRUE(known.mirrored() && known.can_batch && known.trap.exists());

    const Job unknown = Planner(Traits{}).plan(rabbit, {61, 40}, true).job;
    EXPECT_FALSE(unknown.mirrored() || unknown.can_batch || unknown.trap.exists());
    CpuDevice cpu;
    EXPECT_TRUE(same_results(render(cpu, unknown), render(cpu, known)));
}

TEST(Traits, AFormulaThatCannotBePerturbedStopsAtDoubleAndSaysSo) {
    Scene scene = preset_named("deep-100").document.scene;
    scene.precision = Precision::automatic;
    const Plan plan = Planner(Traits{}).plan(scene, {40, 30}, true);
    EXPECT_EQ(plan.job.precision, Precision::float64);
    EXPECT_EQ(plan.job.lead_in, 0);
    EXPECT_NE(plan.warning.find("too fine for double"), std::string::npos);
}

}  // namespace
}  // namespace juliascope::test
