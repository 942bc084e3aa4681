// With no GPU, the toolkit's assembler can still tell that a formula's PTX is sound.
#include <set>

#include "cuda/formula/ptx.h"
#include "cuda/formula/shade_ptx.h"
#include "render/paint/painting.h"
#include "tests/support/formulas.h"
#include "tests/support/process.h"

namespace juliascope::test {
namespace {

TEST(FormulaPtx, OfEachKernelAssembles) {
    const std::filesystem::path kernels = built_file("formula_kernels.ptx");
    if (!std::filesystem::exists(kernels) || !has_program("ptxas")) GTEST_SKIP() << "no CUDA";
    const Folder folder;
    std::set<std::string> entries;
    Precision precision = Precision::float32;
    for (const auto& [kernel, formula] :
         std::vector<std::pair<std::string, std::string>>{{"naive", "log(z)+sqrt(z)+c"},
                                                          {"grid-stride", "z^z+sign(z)+tan(k)"},
                                                          {"warp-tiles", "z^4+c z^2+0.3z"},
                                                          {"batched", "burning-ship"},
                                                          {"tuned", "z^3+c"},
                                                          {"tuned", "barnsley"},
                                                          {"", "burning-ship"}}) {
        precision = precision == Precision::float32 ? Precision::float64 : Precision::float32;
        // In the parameter plane, this formula's start has a loop and parameters.
        const char* plane = kernel == "warp-tiles" ? "parameter" : "dynamic";
        const Job job =
            make_job(scene_of({{"formula", formula}, {"plane", plane}}), {8, 8}, precision, true);
        const std::string entry =
            *entries.insert(kernel.empty() ? std::string(trace_entry) : formula_entry(job, kernel))
                 .first;
        const std::string ptx = formula_ptx(read_text(kernels), job, entry);
        EXPECT_EQ(ptx.find("// formula"), std::string::npos);
        write_text(folder / "a.ptx", ptx);
        const Outcome outcome =
            Process({"ptxas", "-O0", "-arch=sm_80", "a.ptx"}, folder.path()).wait();
        EXPECT_EQ(outcome.status, 0) << formula << outcome.err;
    }
    EXPECT_EQ(entries.size(), 7);
}

TEST(FormulaPtx, OfTheDeepKernelsAssembles) {
    const std::filesystem::path kernels = built_file("formula_kernels.ptx");
    if (!std::filesystem::exists(kernels) || !has_program("ptxas")) GTEST_SKIP() << "no CUDA";
    const Folder folder;
    // The first has a loop in its start.
    for (const auto& [formula, entry] :
         {std::pair{"z^4+c z^2+0.3z", deep_count_entry}, {"sqrt(z)/exp(z)+c prev", trace_entry}}) {
        const Job job = plan_job(scene_of({{"formula", formula}, {"plane", "parameter"}}), {8, 8},
                                 Precision::deep, true);
        const std::string ptx = formula_ptx(read_text(kernels), job, entry);
        EXPECT_EQ(ptx.find("// formula"), std::string::npos);
        write_text(folder / "a.ptx", ptx);
        const Outcome outcome =
            Process({"ptxas", "-O0", "-arch=sm_80", "a.ptx"}, folder.path()).wait();
        EXPECT_EQ(outcome.status, 0) << formula << outcome.err;
    }
}

TEST(FormulaPtx, OfTypedColouringsAssembles) {
    const std::filesystem::path kernels = built_file("formula_kernels.ptx");
    if (!std::filesystem::exists(kernels) || !has_program("ptxas")) GTEST_SKIP() << "no CUDA";
    const Folder folder;
    const std::string text = read_text(kernels);
    const auto expect_sound = [&](const std::string& ptx) {
        EXPECT_EQ(ptx.find("// graph"), std::string::npos);
        write_text(folder / "a.ptx", ptx);
        const Outcome outcome =
            Process({"ptxas", "-O0", "-arch=sm_80", "a.ptx"}, folder.path()).wait();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    };
    for (const auto& [formula, precision] : {std::pair{"z^2+c", Precision::float32},
                                             {"z^2+c", Precision::deep_2float},
                                             {"z^2+c", Precision::deep},
                                             {"z^3+c", Precision::deep},
                                             {"c*sin(z)", Precision::float64},
                                             {"burning-ship", Precision::deep}}) {
        const Scene scene =
            scene_of({{"formula", formula}, {"shade", "mean(sin(0.3*z))+log(smooth)"}});
        const Job job = plan_job(scene, {8, 8}, precision, true);
        expect_sound(reducer_ptx(text, job));
        if (job.deep) continue;
        const Painting painting(job, scene.view, 1,
                                std::make_shared<ColourTables>(scene.colouring, Histogram{}));
        const auto shades = precision == Precision::float32 ? painting.numbers.shades : nullptr;
        expect_sound(PaintShape({}, painting.numbers.stack, shades).ptx(text));
        expect_sound(shader_ptx(
            text, {scene.colouring.layers, job.reductions.get(), precision == Precision::float64}));
    }
}

}  // namespace
}  // namespace juliascope::test
