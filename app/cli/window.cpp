// juliascope with no command: the window, or a PNG where there can be no window.
#include <fmt/core.h>

#include "app/cli/commands.h"
#include "app/cli/shared_options.h"
#include "app/gui/gui.h"
#include "app/notify.h"
#include "render/core/error.h"
#include "render/core/scene_fields.h"
#include "render/core/text.h"

namespace juliascope {
namespace {

constexpr int max_window_side = 16384;

constexpr const char* footer = R"(Commands, each with its own --help:
  juliascope [RE IM]          the window; `juliascope -0.4 0.6` sets c
  juliascope render -o FILE   a picture or its counts, with no display
  juliascope bench            times every back end and kernel
  juliascope info             devices, driver and CPU features

Exit status: 0 done, 1 failed while running, 2 bad input.)";

void read_operands(const std::vector<std::string>& operands, Scene& scene) {
    if (!looks_like_number(operands.front())) {
        throw InputError(fmt::format("{} is not a command. Try render, bench or info, or --help.",
                                     quote(operands.front())));
    }
    if (operands.size() > 2) reject_operand(operands[2]);
    if (operands.size() == 1) {
        throw InputError(fmt::format(
            "{} is only one part of c. Write `juliascope -0.8 0.156` or `--c -0.8,0.156`.",
            quote(operands.front())));
    }
    scene.c =
        parse_point(parse_decimal(operands[0]).text() + "," + parse_decimal(operands[1]).text());
}

}  // namespace

void window_command(Arguments arguments) {
    WindowOptions options;
    bool version = false;
    CommandLine command{
        "juliascope", "Explore Julia sets, on a CUDA GPU or on the CPU.", {}, footer};
    command.add_switch("--version", "Print the version and exit", version);
    command.options.push_back({"--size", "WxH", "The window's size", [&](const std::string& text) {
                                   options.size = parse_size(text, max_window_side);
                               }});
    command.add_switch("--fullscreen", "Fill the screen", options.fullscreen);
    command.options.push_back(
        {"--ui-scale", "X", "Enlarge the panel and its text, 0.5 to 4 [1]",
         [&](const std::string& text) { options.ui_scale = parse_number(text, 0.5, 4); }});
    add_scene_options(command, options.scene);
    add_compute_options(command, options.settings);
    command.add_switch("--host-copy", "Copy CUDA's results through the host, not by interop",
                       options.host_copy);
    command.options.push_back({"--report", "FILE",
                               "Keep a JSON account of what the window shows, for tests",
                               [&](const std::string& text) { options.report_path = text; }});
    command.take_operands = [&](const std::vector<std::string>& operands) {
        const DecimalPoint by_flag = options.scene.c;
        read_operands(operands, options.scene);
        if (by_flag != Scene().c && by_flag != options.scene.c) {
            throw InputError("c is given twice, by --c and as two numbers. Leave one out.");
        }
    };
    if (!command.parse(arguments)) return;
    if (version) {
        fmt::print("juliascope {}\n", JULIASCOPE_VERSION);
        return;
    }

    try {
        run_window(options);
    } catch (const NoDisplay& error) {
        const std::filesystem::path path = unused_name("julia.png");
        notify(fmt::format("no window: {} Writing {} instead.", error.what(), path.string()));
        render_to_file(options.scene, options.settings, options.size.value_or(default_render_size),
                       path, IfExists::refuse);
    }
}

}  // namespace juliascope
