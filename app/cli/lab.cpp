// juliascope lab: writes the course, and compiles, checks and times a student's kernel.
#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/shared_options.h"
#include "app/cli/terminal.h"
#include "app/lab/child.h"
#include "app/lab/child_main.h"
#include "app/lab/kernel_file.h"
#include "app/lab/lab_files.h"
#include "app/lab/listing.h"
#include "app/lab/result_picture.h"
#include "app/lab/result_text.h"
#include "app/messages/notify.h"
#include "render/base/atomic_file.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr const char* lab_footer = R"(Commands, each with its own --help:
  juliascope lab start FOLDER  writes the exercises
  juliascope lab check FILE    compiles, runs, checks and times a kernel
  juliascope lab ptx FILE      prints its instructions, with no need of a GPU)";

constexpr int does_not_compile = 2;

// Returns false if help was printed.
bool parse_with_path(CommandLine& command, Arguments arguments, std::string& path) {
    command.take_operands = [&](const std::vector<std::string>& operands) {
        if (operands.size() > 1) {
            throw InputError(
                fmt::format("{} is one too many. Write `{}`.", quote(operands[1]), command.name));
        }
        path = operands.front();
    };
    if (!command.parse(arguments)) return false;
    if (path.empty()) throw InputError(fmt::format("a name is missing. Write `{}`.", command.name));
    return true;
}

// A result that was handed in can be checked again.
std::string source_of(const std::filesystem::path& path) {
    const std::string text = read_kernel_file(path).text;
    return lower_case(path.extension().string()) == ".json" ? source_in_json(text) : text;
}

Compilation compile_and_complain(const CompileOrder& order) {
    Compilation compilation = compile_in_child(own_program(), order, nullptr);
    for (const Diagnostic& one : compilation.diagnostics)
        fmt::print(stderr, "{}\n", diagnostic_text(one, plain_text(order.path, 4096)));
    return compilation;
}

int start(Arguments arguments) {
    std::string folder;
    bool solutions = false;
    CommandLine command{"juliascope lab start FOLDER",
                        "Writes the exercises into a folder. It never replaces a file.",
                        {}};
    command.add_switch("--solutions", "Also write the solutions and the teacher's answers",
                       solutions);
    if (!parse_with_path(command, arguments, folder)) return 0;
    const CourseWritten outcome = write_course(folder, solutions);
    for (const std::string& name : outcome.written) fmt::print("wrote  {}\n", name);
    for (const std::string& name : outcome.kept) fmt::print("kept   {}\n", name);
    fmt::print(
        "Read README.md there, and begin with: juliascope lab check {}\n",
        shell_word(plain_text((std::filesystem::path(folder) / "01_indices.cu").string(), 4096)));
    return 0;
}

int check(Arguments arguments) {
    std::string path;
    bool json = false;
    bool simulate = false;
    std::optional<int> device;
    std::string picture;
    CheckOrder order;
    CommandLine command{"juliascope lab check FILE",
                        "Compiles a kernel, runs it, checks its results and times it. With no GPU, "
                        "it is simulated.",
                        {},
                        "Exit status: 0 right, 1 wrong or not run, 2 it does not compile."};
    command.add_switch("--json", "Print a result to hand in", json);
    command.add_switch("--simulate",
                       "Run it on the CPU, which can name the line of a race or a stray store",
                       simulate);
    command.options.push_back(
        {"--picture", "FILE", "Write what a Julia kernel drew as a PNG, with its wrong pixels pink",
         [&](Text text) { picture = text; }});
    command.options.push_back({"--time-limit", "SECONDS",
                               "Stop a launch that takes longer [5, or 1 on a display's GPU]",
                               [&](Text text) {
                                   order.limit_s = parse_number(text, 0.1, 3600);
                                   order.limit_is_chosen = true;
                               }});
    command.options.push_back({"--device", "N", "Which GPU, as `juliascope info` numbers them",
                               [&](Text text) { device = parse_device(text); }});
    if (!parse_with_path(command, arguments, path)) return 0;

    if (simulate && device) throw InputError("--simulate uses no GPU, so leave out --device.");
    order.wants_picture = !picture.empty();
    std::optional<AtomicFile> picture_file;
    if (order.wants_picture) {
        if (!lower_case(picture).ends_with(".png"))
            throw InputError("--picture writes a PNG, so its name must end in .png.");
        picture_file.emplace(picture, IfExists::replace);
    }

    std::string source = source_of(path);
    // The child starts CUDA while this process does.
    std::optional<CheckChild> child;
    if (!simulate) child.emplace(own_program(), device.value_or(0));
    const GpuSurvey survey = simulate ? GpuSurvey() : survey_gpus();
    if (survey.devices.empty()) child.emplace(own_program(), std::nullopt);
    LabReport report{compile_order(path, std::move(source), survey, device.value_or(0)), {}, {}};
    try {
        order.compilation = report.compilation = compile_and_complain(report.file);
        if (order.compilation.binaries.empty()) {
            report.result.grade = Grade::does_not_compile;
        } else if (device && survey.devices.empty()) {
            // A GPU that was asked for by its number is never replaced.
            report.result.problem = "it compiles, but there is no GPU: " + survey.problem;
        } else {
            if (survey.devices.empty() && !simulate)
                notify("there is no GPU, so the kernel is simulated: " + survey.problem);
            report.result = child->check(order, nullptr);
        }
    } catch (const std::runtime_error& error) {
        if (!json) throw;
        notify(report.result.problem = error.what());
    }
    fmt::print("{}", json ? as_json(report) : as_text(report));
    if (!report.result.counts.empty()) {
        picture_file->write(picture_png(report.result));
        picture_file->commit();
    } else if (picture_file && !json) {
        notify("there is no picture, since no Julia kernel has run to its end.");
    }
    if (report.result.grade == Grade::does_not_compile) return does_not_compile;
    return report.result.grade == Grade::right ? 0 : 1;
}

int parse_architecture(Text text) {
    const std::string_view number = std::string_view(text).substr(text.starts_with("sm_") ? 3 : 0);
    return static_cast<int>(parse_integer(std::string(number), 50, 999));
}

int ptx(Arguments arguments) {
    std::string path;
    bool sass = false;
    constexpr std::array<std::string_view, 3> reals{"float", "double", "half"};
    std::string_view real = reals[0];
    int architecture = 0;
    CommandLine command{"juliascope lab ptx FILE",
                        "Prints a kernel's PTX, with its source lines. It needs no GPU.",
                        {},
                        "Exit status: 0 done, 1 a tool is missing, 2 it does not compile."};
    command.options = {{"--precision", "NAME", "float, double or half, for a Julia kernel [float]",
                        [&](Text text) { real = reals.at(parse_choice(text, reals)); }},
                       {"--arch", "sm_NN", "The GPU to compile for [this machine's, or else sm_75]",
                        [&](Text text) { architecture = parse_architecture(text); }}};
    command.add_switch("--sass", "Print the GPU's own instructions, by way of nvdisasm", sass);
    if (!parse_with_path(command, arguments, path)) return 0;

    std::string source = source_of(path);
    const Compilation compilation =
        compile_and_complain(architecture > 0 ? CompileOrder{path, source, architecture}
                                              : compile_order(path, source, survey_gpus(), 0));
    if (compilation.binaries.empty()) return does_not_compile;
    if (architecture > 0 && compilation.architecture != architecture) {
        notify(fmt::format("this NVRTC does not know sm_{}, so it compiled for sm_{}.",
                           architecture, compilation.architecture));
    }
    const Binary& binary =
        compilation.in(real == "double" ? Precision::float64 : Precision::float32, real == "half");
    if (real == "half" && !binary.is_half)
        throw InputError("only a kernel for the exercise half is compiled in half.");
    const std::string listing =
        sass ? sass_listing(binary, compilation.architecture, nullptr) : binary.ptx;
    if (!binary.cubin.empty())
        fmt::print("// sm_{}, {} registers a thread\n", compilation.architecture, binary.registers);
    fmt::print("{}", listing);
    return 0;
}

// The program runs this itself; see app/lab/child.h.
int child(Arguments arguments) {
    if (arguments.size() != 1) throw InputError("`lab child` is for the program's own use.");
    make_binary(stdin);
    make_binary(stdout);
    if (arguments[0] == "compile") {
        serve_compile_order();
    } else {
        serve_check_order(arguments[0] == "simulate" ? std::nullopt
                                                     : std::optional(parse_device(arguments[0])));
    }
    return 0;
}

}  // namespace

int lab_command(Arguments arguments) {
    for (const auto& [name, run] :
         {std::pair{"start", &start}, {"check", &check}, {"ptx", &ptx}, {"child", &child}}) {
        if (!arguments.empty() && arguments.front() == name) return run(arguments.subspan(1));
    }
    CommandLine command{
        "juliascope lab COMMAND", "A course of CUDA exercises, and their checker.", {}, lab_footer};
    std::string name;
    command.take_operands = [&](const std::vector<std::string>& operands) { name = operands[0]; };
    if (!command.parse(arguments.first(std::min<std::size_t>(arguments.size(), 1)))) return 0;
    throw InputError(
        (name.empty() ? "lab needs a command." : quote(name) + " is not a command of lab.") +
        " Try start, check or ptx, or --help.");
}

}  // namespace juliascope
