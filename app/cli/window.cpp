// juliascope with no command: the window, or a PNG where there can be no window.
#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/scene_options.h"
#include "app/cli/shared_options.h"
#include "app/cli/terminal.h"
#include "app/gui/gui.h"
#include "app/lab/kernel_file.h"
#include "app/state/preferences.h"
#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/formats/open.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr const char* commands_footer = R"(Commands, each with its own --help:
  juliascope [RE IM | FILE]   the window; `juliascope -0.4 0.6` sets c
  juliascope render -o FILE   a picture or its counts, with no display
  juliascope animate -o FILE  a video, or numbered frames
  juliascope find --near C    a centre or a Misiurewicz point, to any digits
  juliascope bench            times every back end and kernel
  juliascope lab COMMAND      CUDA exercises: start, check and ptx
  juliascope info             devices, CPU features, formulas, palettes, looks and presets

Exit status: 0 done, 1 failed while running, 2 bad input.)";

// Only a regular file may be looked into beforehand, since a pipe cannot be read twice.
bool is_plain_file(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

void read_file_operand(const std::string& path, SceneOptions& scene) {
    std::error_code ignored;
    if (path.find_first_of("./\\") == std::string::npos &&
        !std::filesystem::exists(path, ignored)) {
        throw InputError(
            fmt::format("{} is not a command or a file. Try render, animate, find, bench, lab or "
                        "info, or --help.",
                        quote(path)));
    }
    refuse_kernel_file(path);
    if (is_plain_file(path) && open_file(path).palette)
        return scene.set("palette", (std::filesystem::path(".") / path).string());
    if (!scene.path.empty())
        throw InputError("a file is given twice, also by --scene. Leave one out.");
    scene.path = path;
}

void read_operands(const std::vector<std::string>& operands, SceneOptions& scene) {
    const bool numbers = looks_like_number(operands.front());
    if (!numbers) read_file_operand(operands.front(), scene);
    if (const std::size_t most = numbers ? 2 : 1; operands.size() > most)
        reject_operand(operands[most]);
    if (!numbers) return;
    if (operands.size() == 1 && operands[0].find_first_of(",ij") == std::string::npos) {
        throw InputError(fmt::format(
            "{} is only one part of c. Write `juliascope -0.8 0.156` or `--c -0.8,0.156`.",
            quote(operands.front())));
    }
    if (scene.has("c"))
        throw InputError("c is given twice, by --c and as two numbers. Leave one out.");
    scene.set("c", operands.size() == 1 ? operands[0]
                                        : fmt::format("({}, {})", parse_decimal(operands[0]).text(),
                                                      parse_decimal(operands[1]).text()));
}

void choose_start(const SceneOptions& scene, WindowOptions& options) {
    options.adjust = [&scene](Scene& last) { scene.adjust(last); };
    if (!scene.names_a_view()) return;
    if (scene.entry.empty() && is_plain_file(scene.path) &&
        open_file(scene.path).entries.size() > 1) {
        options.file_to_list = scene.path;
        return;
    }
    options.document = scene.resolve();
    if (scene.path.empty() && !scene.has("samples"))
        options.document->scene.samples = window_samples;
    // A preset's limit suits its own view, and the user will go on from there.
    options.chooses_limit_once_moved = scene.path.empty() && !scene.has("max-iter");
}

}  // namespace

void window_command(Arguments arguments) {
    WindowOptions options;
    SceneOptions scene;
    bool version = false;

    CommandLine command{
        "juliascope", "Explore Julia sets, on a CUDA GPU or on the CPU.", {}, commands_footer};
    command.add_switch("--version", "Print the version and exit", version);
    command.options.push_back({"--size", "WxH", "The window's size", [&](const std::string& text) {
                                   options.size = parse_size(text, max_window_side);
                               }});
    command.add_switch("--fullscreen", "Fill the screen", options.fullscreen);
    command.options.push_back(
        {"--ui-scale", "X", "Enlarge the panel and its text, 0.5 to 4 [1]",
         [&](const std::string& text) { options.ui_scale = parse_number(text, 0.5, 4); }});
    scene.add_to(command);
    add_compute_options(command, options.settings);
    command.add_switch("--host-copy", "Copy CUDA's results through the host, not by interop",
                       options.host_copy);
    command.options.push_back({"--kernel-file", "FILE",
                               "Open a .cu file in the Kernel tab, run it, and watch it",
                               [&](Text text) { read_kernel_file(options.kernel_file = text); }});
    command.options.push_back(
        {"--recording", "FILE", "Show the output of bench --json in the classroom; may be repeated",
         [&](Text text) { options.recordings.push_back(open_recording(text)); }});
    command.options.push_back({"--report", "FILE",
                               "Keep a JSON account of what the window shows, for tests",
                               [&](const std::string& text) { options.report_path = text; }});
    command.take_operands = [&](const std::vector<std::string>& operands) {
        if (!std::ranges::all_of(operands, is_recording)) return read_operands(operands, scene);
        for (const std::string& path : operands) options.recordings.push_back(open_recording(path));
    };
    if (!command.parse(arguments)) return;
    if (version) {
        fmt::print("juliascope {}\n", JULIASCOPE_VERSION);
        return;
    }

    choose_start(scene, options);
    try {
        run_window(options);
    } catch (const NoDisplay& error) {
        if (!options.kernel_file.empty() || !options.recordings.empty()) {
            throw std::runtime_error(fmt::format(
                "no window: {}{}", error.what(),
                options.kernel_file.empty() ? "" : " `juliascope lab check FILE` needs none."));
        }
        const Document document =
            options.document && !scene.path.empty() ? *options.document : scene.resolve();
        const std::filesystem::path path = unused_name("julia.png");
        alert(fmt::format("no window: {} Writing {} instead.", error.what(), path.string()));
        render_to_file({document.scene}, options.settings,
                       options.size.value_or(default_render_size), path, IfExists::refuse);
    }
}

}  // namespace juliascope
