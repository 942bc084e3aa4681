// The tab that sets how the picture is computed.
#include <fmt/format.h>

#include <limits>

#include "app/gui/panels/panels.h"
#include "cuda/launch/kernel_table.h"
#include "cuda/launch/launch_shape.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

void draw_kernel_menu(Widgets& ui, LaunchSettings& launch) {
    const std::vector<std::string_view> names = kernel_names();
    std::size_t chosen = parse_choice(launch.kernel, names);
    if (ui.menu("Kernel", names, "Each kernel adds one idea to the one before.", chosen))
        launch.kernel = names[chosen];
    const KernelInfo& kernel = kernel_of(launch);
    ui.caption(kernel.idea);
    if (!kernel.exact())
        ui.caption("It rounds in its own way, so some counts may differ.", colours::warning);
}

// A box for a whole number, between buttons that halve and double it.
void number_row(Widgets& ui, const char* name, std::string_view help, int value, int max,
                const std::function<void(int)>& set) {
    const float side = ui.px(34);
    ui.label(name);
    const auto scale_button = [&](const char* sign, std::int64_t result) {
        if (ui.button(fmt::format("{}##{}", sign, name), help, side))
            set(static_cast<int>(std::clamp<std::int64_t>(result, 1, max)));
        ImGui::SameLine();
    };
    scale_button("÷2", value / 2);
    scale_button("×2", std::int64_t{value} * 2);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ui.text_box(name, help, std::to_string(value), [&](const std::string& text) {
        set(static_cast<int>(parse_integer(text, 1, max)));
    });
}

void draw_shape(const PanelContext& context) {
    Widgets& ui = context.ui;
    LaunchSettings& launch = context.controls.settings.launch;
    const Size block = block_of(launch);
    constexpr std::string_view block_help =
        "Threads in a block. The GPU runs them in warps of 32, row by row.";
    number_row(ui, "Block width", block_help, block.width, 4096, [&](int width) {
        launch.block = {width, block.height};
    });
    number_row(ui, "Block height", block_help, block.height, 4096, [&](int height) {
        launch.block = {block.width, height};
    });

    const KernelInfo& kernel = kernel_of(launch);
    const std::optional<Occupancy>& occupancy = context.launch.occupancy;
    const bool by_hand = launch.grid > 0 && kernel.takes_grid();
    const int automatic = occupancy ? occupancy->blocks
                                    : LaunchShape{kernel.layout, block}.useful_blocks(
                                          context.picture.viewport().request().size);
    ImGui::BeginDisabled(!kernel.takes_grid());
    number_row(
        ui, "Blocks",
        kernel.takes_grid()
            ? "Blocks in a launch. A grid-stride loop covers the picture with any number, down to "
              "one."
            : "This kernel needs a thread for each pixel. Choose grid-stride to set the number.",
        by_hand ? launch.grid : automatic, std::numeric_limits<int>::max(),
        [&](int blocks) { launch.grid = blocks; });
    ImGui::EndDisabled();

    if (launch.block || launch.grid > 0) {
        ui.label("");
        if (ui.button("Let the kernel choose",
                      "Back to this kernel's own block shape and number of blocks", -1)) {
            launch = {launch.kernel, std::nullopt, 0};
        }
    }
}

void draw_occupancy(const PanelContext& context) {
    Widgets& ui = context.ui;
    if (!context.launch.problem.empty()) {
        ui.caption(context.launch.problem + " The last shape that could run is still in use.",
                   colours::error);
        return;
    }
    if (is_deep(context.picture.viewport().precision())) {
        ui.caption(
            "Deep precision has one kernel and one shape. These settings apply in float and "
            "double.");
        return;
    }
    if (!context.launch.occupancy) {
        ui.caption(
            "No GPU is at work, so the launch shape only affects the classroom's divergence view.");
        return;
    }
    const Occupancy& occupancy = *context.launch.occupancy;
    ui.label("Occupancy");
    ImGui::ProgressBar(static_cast<float>(occupancy.fraction));
    ui.describe(
        "Occupancy",
        fmt::format("The share of a multiprocessor's warps that this shape can fill. It holds {} "
                    "of these blocks, at {} registers a thread. More is not always faster.",
                    occupancy.blocks_per_multiprocessor, occupancy.registers));
    const LaunchSettings& launch = context.controls.settings.launch;
    const int multiprocessors = context.devices.gpu()->info().multiprocessors;
    if (occupancy.blocks < multiprocessors) {
        ui.caption(fmt::format("Only {} of {} multiprocessors get a block.", occupancy.blocks,
                               multiprocessors),
                   colours::warning);
    } else if (kernel_of(launch).takes_grid() && launch.grid > occupancy.useful_blocks) {
        ui.caption(fmt::format("Only {} blocks have work, so only those are launched.",
                               occupancy.useful_blocks),
                   colours::warning);
    }
    if (const std::size_t spare = block_of(launch).area() % warp_size; spare != 0) {
        ui.caption(
            fmt::format("Each block's last warp has {} of 32 lanes empty.", warp_size - spare),
            colours::warning);
    }
}

}  // namespace

void draw_launch_tab(const PanelContext& context) {
    Widgets& ui = context.ui;
    ComputeSettings& settings = context.controls.settings;
    draw_kernel_menu(ui, settings.launch);
    ui.heading("Shape");
    draw_shape(context);
    draw_occupancy(context);

    ui.heading("Back end");
    ImGui::PushID("back end");
    auto chosen = static_cast<std::size_t>(settings.backend);
    if (ui.menu("Run on", backend_names,
                "Auto is CUDA if that works, and else the CPU. All give the same counts.",
                chosen)) {
        settings.backend = static_cast<BackendChoice>(chosen);
    }
    ImGui::PopID();
    ui.checkbox("Shortcuts",
                "Compute half of a centred view, and stop orbits that are provably trapped. The "
                "tuned kernel and SIMD have these. The counts stay the same.",
                settings.shortcuts);
    ImGui::SameLine(0, ui.px(18));
    ImGui::BeginDisabled(context.devices.gpu() == nullptr);
    ui.checkbox("Host copy",
                "Take CUDA's counts through host memory, as on a machine without interop.",
                context.controls.host_copy);
    ImGui::EndDisabled();
}

}  // namespace juliascope
