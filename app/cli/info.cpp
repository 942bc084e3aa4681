// juliascope info: what this build and this machine can do.
#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/gui/gui.h"
#include "app/lab/nvrtc.h"
#include "app/messages/notify.h"
#include "app/state/store.h"
#include "cuda/gpu.h"
#include "cuda/launch/kernel_table.h"
#include "render/base/text.h"
#include "render/cpu/machine.h"
#include "render/cpu/simd.h"
#include "render/formats/presets.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

void row(std::string_view label, std::string_view value) {
    fmt::print("{:<18}{}\n", label, value);
}

void print_gpus() {
    const GpuSurvey survey = survey_gpus();
    if (!survey.toolkit.empty()) {
        row("CUDA toolkit", survey.toolkit);
        row("Architectures", survey.architectures);
        row("CUDA driver", survey.driver.empty() ? "none" : survey.driver);
    }
    if (survey.devices.empty()) row("GPU", "none: " + survey.problem);
    for (const GpuInfo& gpu : survey.devices) {
        row(fmt::format("GPU {}", gpu.index),
            fmt::format("{}, {}, {} multiprocessors, {:.1f} GiB, float:double {}:1{}", gpu.name,
                        gpu.architecture, gpu.multiprocessors,
                        static_cast<double>(gpu.memory_bytes) / (1 << 30),
                        gpu.float_to_double_ratio, gpu.has_watchdog ? ", display watchdog" : ""));
    }
}

void print_compiler() {
    try {
        const Nvrtc nvrtc(0, 0);
        row("NVRTC",
            fmt::format("{}, {}", nvrtc.version(), plain_text(nvrtc.path().string(), 4096)));
    } catch (const std::runtime_error& error) {
        row("NVRTC", fmt::format("none: {}", error.what()));
    }
}

void print_cpu() {
    row("CPU", cpu_name());
    const std::vector<std::string> sets = instruction_sets();
    row("Instruction sets", join(std::vector<std::string_view>(sets.begin(), sets.end()), ", "));
    const std::optional<int> quota = cpu_quota();
    row("Threads", fmt::format("{}{}", thread_count(),
                               quota ? fmt::format(" (the CPU quota is {})", *quota) : ""));
}

}  // namespace

void info_command(Arguments arguments) {
    const CommandLine command{"juliascope info", "Describes this build and this machine.", {}};
    if (!command.parse(arguments)) return;
    row("Juliascope", JULIASCOPE_VERSION);
    row("Window", has_window() ? "built in" : "not in this build");
    print_gpus();
    print_compiler();
    print_cpu();
    row("Kernels", join(kernel_names(), ", "));
    row("Formulas", join(formula_names(), ", "));
    Store store(notify);
    const auto list = [&](Library library, const char* built_in, const char* own) {
        row(built_in, join(built_in_names(library), ", "));
        store.refresh(library);
        std::vector<std::string_view> saved;
        for (const Bookmark& one : store.saved(library)) saved.emplace_back(one.document.name);
        if (!saved.empty()) row(own, join(saved, ", "));
    };
    list(Library::palettes, "Palettes", "Your palettes");
    list(Library::looks, "Looks", "Your looks");
    row("Presets", join(preset_keys(), ", "));
}

}  // namespace juliascope
