#include "app/lab/compile.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/lab/lab_files.h"
#include "app/lab/ladder.h"
#include "app/lab/listing.h"
#include "app/lab/nvrtc.h"
#include "app/lab/toolkit_folders.h"
#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

// The name goes into the PTX, which must be ASCII.
std::string name_for_compiler(const std::filesystem::path& path) {
    std::string name = path.filename().string();
    std::ranges::replace_if(
        name, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }, '_');
    return name;
}

std::map<std::string, std::string> headers_of_lab() {
    std::map<std::string, std::string> headers{
        {"lab.cuh", std::string(lab_files().at("course/lab.cuh"))},
        {"../lab.cuh", "#include \"lab.cuh\"\n"},
        {"ladder.cuh", ladder_header()},
        {"standard.cuh", std::string(lab_files().at("assets/lab/standard.cuh"))}};
    for (const char* name : {"assert.h", "cassert",  "climits",        "cmath",
                             "cstddef",  "cstdint",  "cstdio",         "cstdlib",
                             "cstring",  "cuda.h",   "cuda_runtime.h", "device_launch_parameters.h",
                             "limits",   "limits.h", "math.h",         "stddef.h",
                             "stdint.h", "stdio.h",  "stdlib.h",       "string.h"})
        headers[name] = "#include \"standard.cuh\"\n";
    return headers;
}

// The code that is appended to a student's file. It calls launch(), and checks the kernel's
// signature: a launch passes raw bytes, so nothing else would notice wrong parameters. A kernel of
// the ladder may leave out its second parameter.
std::string appendix(const Exercise& exercise, const std::string& kernel, std::string_view real) {
    const std::string_view fewer =
        exercise.problem == Problem::ladder
            ? exercise.parameters.substr(0, exercise.parameters.find(','))
            : exercise.parameters;
    return fmt::format(R"(

#line 1 "{}"
extern "C" __global__ void {}(Work work, Launch* out) {{ *out = launch(work); }}
namespace juliascope_lab {{ using Real = {};
__device__ char fits(void (*)({}), int); __device__ char fits(void (*)({}), long);
static_assert(sizeof(fits(&{}, 0)) == 1); }}
)",
                       appendix_name, launch_probe, real, exercise.parameters, fewer, kernel);
}

std::vector<Binary> binaries_wanted(const Exercise& exercise) {
    if (!exercise.draws()) return {Binary()};
    std::vector<Binary> wanted(exercise.has_half ? 3 : 2, {Precision::float32, "", "", ""});
    wanted[1].precision = Precision::float64;
    wanted.back().is_half = exercise.has_half;
    return wanted;
}

// ptxas names each kernel, and then says "Used 18 registers".
int registers_in(std::string_view log, const std::string& symbol) {
    const std::size_t used = log.find("Used ", log.find("'" + symbol + "'"));
    return used == std::string_view::npos ? 0 : std::stoi(std::string(log.substr(used + 5, 4)));
}

}  // namespace

std::size_t parts_to_compile(std::string_view source) {
    try {
        return binaries_wanted(exercise_of(source)).size();
    } catch (const InputError&) {
        return 1;  // Compiling it gives the message.
    }
}

Compilation compile_here(const CompileOrder& order) {
    const Nvrtc nvrtc(order.architecture, order.driver);
    Compilation result;
    result.architecture = nvrtc.architecture();
    const Exercise* exercise = nullptr;
    try {
        exercise = &exercise_of(order.source);
        if (order.source.find('\0') != std::string::npos)
            throw InputError("this is not text. A kernel's file holds CUDA source.");
    } catch (const InputError& error) {
        result.diagnostics.push_back({true, 0, 0, error.what()});
        return result;
    }
    result.exercise = exercise->name;

    Nvrtc::Input input{name_for_compiler(order.path), {}, headers_of_lab(), {}, {}};
    result.source_name = input.name;
    // As the program's own kernels are built. Source lines serve the listing and the sanitizer.
    input.options = {"--std=c++17", "--fmad=false", "-lineinfo", "--ptxas-options=-v",
                     "--include-path=" + full_path(order.path).parent_path().string()};
    if (this_system != System::windows) input.options.emplace_back("--device-int128");
    for (const std::filesystem::path& folder : header_folders(nvrtc.path()))
        input.options.push_back("--include-path=" + folder.string());
    // The ladder's headers also have a few functions for the CPU.
    if (exercise->problem == Problem::ladder) input.options.emplace_back("-default-device");

    Binary binary = binaries_wanted(*exercise).at(order.part);
    const std::string_view real = binary.is_half                           ? "__half"
                                  : binary.precision == Precision::float64 ? "double"
                                                                           : "float";
    input.kernel = exercise->kernel;
    if (exercise->draws()) input.kernel += fmt::format("<{}>", real);
    input.source = order.source + appendix(*exercise, input.kernel, real);
    if (order.only_diagnose) input.kernel.clear();

    const Nvrtc::Output output = nvrtc.compile(input);
    result.diagnostics = read_log(output.log, input.name, order.source, *exercise);
    if (output.ptx.empty()) {
        if (std::ranges::none_of(result.diagnostics, &Diagnostic::is_error))
            result.diagnostics.push_back(
                {true, 0, 0, "the compiler failed. " + plain_text(output.log, 600)});
        return result;
    }
    binary.symbol = output.symbol;
    binary.ptx = ptx_listing(output.ptx, input.name, order.source);
    binary.cubin = output.cubin;
    binary.whole_ptx = output.ptx;
    binary.registers = registers_in(output.log, output.symbol);
    result.binaries.push_back(binary);
    return result;
}

}  // namespace juliascope
