// juliascope bench: reads its flags, runs the benchmark and prints the report.
#include <fmt/format.h>

#include "app/bench/report.h"
#include "app/bench/suite.h"
#include "app/cli/commands.h"
#include "app/cli/scene_options.h"
#include "app/cli/shared_options.h"
#include "app/cli/status_line.h"
#include "app/gui/gui.h"
#include "app/messages/notify.h"
#include "cuda/launch/kernel_table.h"
#include "render/base/error.h"
#include "render/numbers/typed_values.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

// Adds a flag that takes a comma list of names, and hands over each one's position once.
void add_list(CommandLine& command, std::string flag, const std::vector<std::string_view>& names,
              const std::function<void(std::size_t)>& take) {
    command.options.push_back(
        {std::move(flag), "LIST", "Any of: " + join(names, ","), [=](const std::string& text) {
             std::vector<bool> chosen(names.size());
             for (const std::string& name : split(text, ','))
                 chosen[parse_choice(name, names)] = true;
             for (std::size_t i = 0; i < names.size(); ++i) {
                 if (chosen[i]) take(i);
             }
         }});
}

// Runs `also` after the option with that name has been applied.
void after(CommandLine& command, std::string_view names, const std::function<void()>& also) {
    for (Option& option : command.options) {
        if (option.names != names) continue;
        option.apply = [apply = option.apply, also](const std::string& text) {
            apply(text);
            also();
        };
    }
}

void add_plan_options(CommandLine& command, BenchPlan& plan) {
    std::vector<std::string_view> scene_names;
    for (const BenchScene& scene : bench_scenes()) scene_names.emplace_back(scene.name);
    add_list(command, "--scenes", scene_names,
             [&](std::size_t i) { plan.scenes.push_back(bench_scenes()[i]); });
    add_list(command, "--backends", {backend_names.begin() + 1, backend_names.end()},
             [&](std::size_t i) { plan.backends.push_back(static_cast<BackendChoice>(i + 1)); });
    add_list(command, "--kernels", kernel_names(),
             [&](std::size_t i) { plan.kernels.emplace_back(kernel_names()[i]); });
    add_list(command, "--parts", {part_names.begin(), part_names.end()},
             [&](std::size_t i) { plan.parts.push_back(static_cast<Part>(i)); });
    add_size_option(command, "Use this size for every scene, however long it takes", plan.size);

    // The flags that choose one thing elsewhere narrow the benchmark to that thing.
    add_compute_options(command, plan.settings);
    *std::ranges::find(command.options, "--device", &Option::names) = {
        "--device", "N", "Which GPU, as `juliascope info` numbers them",
        [&](Text text) { plan.settings.devices = {parse_device(text)}; }};
    after(command, "--kernel", [&] { plan.kernels.push_back(plan.settings.launch.kernel); });
    after(command, "--shortcuts", [&] { plan.shortcuts = plan.settings.shortcuts; });
    after(command, "--backend", [&] {
        if (plan.settings.backend == BackendChoice::automatic) return;
        plan.backends.push_back(plan.settings.backend);
    });
}

}  // namespace

void bench_command(Arguments arguments) {
    BenchPlan plan;
    SceneOptions scene_options;
    bool json = false;
    bool csv = false;
    CommandLine command{"juliascope bench",
                        "Checks the counts of every back end and kernel, and then times them.",
                        {},
                        "Scene flags such as --c or --span add a scene called custom."};
    command.add_switch("--json", "Print JSON", json);
    command.add_switch("--csv", "Print CSV", csv);
    command.add_switch("--quick", "Take about two seconds, not a minute", plan.quick);
    add_plan_options(command, plan);
    scene_options.add_to(command);
    if (!command.parse(arguments)) return;
    if (json && csv) throw InputError("--json and --csv cannot both be printed. Choose one.");

    Scene custom = scene_options.resolve().scene;
    if (custom.precision != Precision::automatic) plan.precisions = {custom.precision};
    custom.precision = Precision::automatic;
    if (custom != Scene()) {
        custom.chooses_limit = false;  // A benchmark does the work that its flags state.
        const bool needs_deep =
            plan.precisions.size() > 1 &&
            Planner().plan(custom, default_render_size, false).job.precision == Precision::deep;
        if (needs_deep) custom.precision = Precision::deep;
        plan.scenes.push_back({"custom", custom, default_render_size});
    }
    plan.measure_frames = measure_frames_offscreen;

    BenchReport report;
    {
        StatusLine status;
        report = run_bench(plan, [&](const std::string& stage) { status.show(stage); });
    }
    for (const std::string& note : report.notes) notify(note);
    fmt::print("{}", json ? as_json(report) : csv ? as_csv(report) : as_table(report));
}

}  // namespace juliascope
