#include "app/cli/shared_options.h"

#include <fmt/format.h>

#include <limits>

#include "cuda/launch/kernel_table.h"
#include "render/base/error.h"
#include "render/base/text.h"
#include "render/cpu/simd.h"

namespace juliascope {

void add_size_option(CommandLine& command, std::string help, std::optional<Size>& size) {
    command.options.push_back({"--size", "WxH", std::move(help),
                               [&](const std::string& text) { size = parse_size(text); }});
}

std::vector<int> parse_devices(const std::string& text) {
    constexpr std::size_t most = 64;
    std::vector<int> devices;
    for (const std::string& number : split(text, ',')) {
        if (number.empty())
            throw InputError(quote(text) + " is not a number or a list, as in 0,1.");
        devices.push_back(static_cast<int>(parse_integer(number, 0, 1023)));
    }
    if (devices.size() > most)
        throw InputError(fmt::format("{} names over {} GPUs.", quote(text), most));
    return devices;
}

int parse_device(const std::string& text) {
    const std::vector<int> devices = parse_devices(text);
    if (devices.size() == 1) return devices.front();
    throw InputError(quote(text) + " is a list, but this command times one GPU. Give one number.");
}

void add_compute_options(CommandLine& command, ComputeSettings& settings) {
    const auto add = [&](std::string names, std::string value_name, std::string help, auto apply) {
        command.options.push_back(
            {std::move(names), std::move(value_name), std::move(help), apply});
    };
    add("--backend", "NAME", "cuda, cpu, reference, or auto for the quicker [auto]",
        [&](Text text) { settings.backend = parse_enum<BackendChoice>(text, backend_names); });
    add("--kernel", "NAME",
        fmt::format("{} [{}]", join(kernel_names(), ", "), LaunchSettings().kernel),
        [&](Text text) {
            const std::vector<std::string_view> names = kernel_names();
            settings.insists_on_gpu = true;
            settings.launch.kernel = names[parse_choice(text, names)];
        });
    add("--block", "XxY", "Threads in a block [the kernel's own]", [&](Text text) {
        settings.insists_on_gpu = true;
        settings.launch.block = parse_size(text);
        check_block(*settings.launch.block);
    });
    add("--grid", "N", "Blocks in a launch [the kernel's own]", [&](Text text) {
        settings.insists_on_gpu = true;
        settings.launch.grid =
            static_cast<int>(parse_integer(text, 1, std::numeric_limits<int>::max()));
    });
    add("--shortcuts", "on|off", "Use symmetry and the trap; the counts stay the same [on]",
        [&](Text text) { settings.shortcuts = parse_switch(text); });
    add("--threads", "N", "CPU threads [as many as this process may use]", [&](Text text) {
        settings.threads = static_cast<int>(parse_integer(text, 1, max_threads));
    });
    add("--device", "LIST", "Which GPUs, as `juliascope info` numbers them: 1, or 0,2",
        [&](Text text) { settings.devices = parse_devices(text); });
}

void warn_about_kernel(const LaunchSettings& launch, const Notify& tell) {
    const KernelInfo& kernel = kernel_of(launch);
    if (launch.grid > 0 && !kernel.takes_grid()) {
        tell(fmt::format("{} needs a thread for each pixel, so it ignores --grid. Try grid-stride.",
                         kernel.name));
    }
    if (!kernel.exact()) {
        tell(fmt::format("{} rounds in its own way, so some counts may differ.", kernel.name));
    }
}

void warn_about_cpu(const Notify& tell) {
    if (!built_for_another_cpu()) return;
    tell(
        "this build has vector code only for the kind of CPU that made it, so this CPU is slow. "
        "Build it again here, or with cmake -DJULIASCOPE_SIMD=ALL.");
}

DecimalPoint read_typed_point(const std::string& text, const Notify& tell) {
    DecimalPoint point = parse_point(text);
    if (const std::string doubt = doubt_about_point(text); !doubt.empty()) tell(doubt);
    return point;
}

}  // namespace juliascope
