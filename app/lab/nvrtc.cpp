#include "app/lab/nvrtc.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "app/lab/toolkit_folders.h"
#include "render/base/shared_library.h"
#include "render/base/system.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr int success = 0;
constexpr int usual_architecture = 75;  // The oldest that CUDA 13 knows.

// NVRTC loads this second library by its bare name, which finds it only if it is loaded already or
// is in one of the system's folders.
void load_built_in_functions(const std::filesystem::path& folder, int major, int minor) {
    load_shared_library(folder / (this_system == System::windows
                                      ? fmt::format("nvrtc-builtins64_{}{}.dll", major, minor)
                                      : fmt::format("libnvrtc-builtins.so.{}.{}", major, minor)));
}

}  // namespace

// A build with no CUDA has no nvrtc.h either. So each call must give exactly the types that the
// function has there.
template <typename... Arguments>
int Nvrtc::call(const char* name, Arguments... arguments) const {
    void* function = exported_function(library_, name);
    if (function == nullptr)
        throw std::runtime_error(
            fmt::format("{} has no function {}.", plain_text(path_.string(), 4096), name));
    return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

Nvrtc::Nvrtc(int architecture, int driver) {
    std::string passed_over;
    for (const std::filesystem::path& folder : nvrtc_folders()) {
        for (const int major : {13, 12}) {
            const bool loaded = load(folder, major, architecture);
            if (loaded && (driver == 0 || major <= driver) && architecture_ > 0) return;
            if (loaded) passed_over = plain_text(path_.string(), 4096);
        }
    }
    throw std::runtime_error(fmt::format(
        "the lab compiles with NVIDIA's library NVRTC, {}. {}",
        passed_over.empty() ? "which was not found"
                            : "and " + passed_over + " is too new for this GPU or its driver",
        how_to_get_nvrtc()));
}

bool Nvrtc::load(const std::filesystem::path& folder, int major, int architecture) {
    path_ = folder / (this_system == System::windows ? fmt::format("nvrtc64_{}0_0.dll", major)
                                                     : fmt::format("libnvrtc.so.{}", major));
    library_ = load_shared_library(path_);
    if (library_ == nullptr) return false;
    call("nvrtcVersion", &major_, &minor_);
    load_built_in_functions(folder, major_, minor_);

    int count = 0;
    call("nvrtcGetNumSupportedArchs", &count);
    std::vector<int> known(static_cast<std::size_t>(count));
    call("nvrtcGetSupportedArchs", known.data());
    // For a GPU that it does not know, the driver can compile the PTX of an older one.
    const int wanted = architecture > 0 ? architecture : usual_architecture;
    architecture_ = 0;
    for (const int one : known) {
        if (one <= wanted) architecture_ = std::max(architecture_, one);
    }
    makes_cubins_ = architecture_ == wanted;
    return true;
}

std::string Nvrtc::version() const {
    return fmt::format("{}.{}", major_, minor_);
}

// `what` is ProgramLog, PTX or CUBIN.
std::string Nvrtc::text_of(void* program, const std::string& what) const {
    std::size_t bytes = 0;
    call(("nvrtcGet" + what + "Size").c_str(), program, &bytes);
    std::string text(bytes, 0);
    if (bytes > 0) call(("nvrtcGet" + what).c_str(), program, text.data());
    if (what != "CUBIN" && !text.empty()) text.pop_back();  // Its closing zero.
    return text;
}

Nvrtc::Output Nvrtc::compile(const Input& input) const {
    std::vector<const char*> names;
    std::vector<const char*> headers;
    for (const auto& [name, text] : input.headers) {
        names.push_back(name.c_str());
        headers.push_back(text.c_str());
    }
    const std::string target =
        fmt::format("--gpu-architecture={}_{}", makes_cubins_ ? "sm" : "compute", architecture_);
    std::vector<const char*> options{target.c_str()};
    for (const std::string& option : input.options) options.push_back(option.c_str());
    // Its cache needs the driver, and starting that takes longer than compiling does.
    if (std::pair(major_, minor_) >= std::pair(12, 9)) options.push_back("--no-cache");

    void* program = nullptr;
    if (call("nvrtcCreateProgram", &program, input.source.c_str(), input.name.c_str(),
             static_cast<int>(headers.size()), headers.data(), names.data()) != success)
        throw std::runtime_error("NVRTC could not take the file.");
    const std::shared_ptr<void> owner(program,
                                      [this](void* old) { call("nvrtcDestroyProgram", &old); });
    if (!input.kernel.empty()) call("nvrtcAddNameExpression", program, input.kernel.c_str());
    const int status =
        call("nvrtcCompileProgram", program, static_cast<int>(options.size()), options.data());

    Output output;
    output.log = text_of(program, "ProgramLog");
    const char* symbol = nullptr;
    if (status != success ||
        call("nvrtcGetLoweredName", program, input.kernel.c_str(), &symbol) != success)
        return output;
    output.symbol = symbol;
    output.ptx = text_of(program, "PTX");
    output.cubin = text_of(program, "CUBIN");
    return output;
}

}  // namespace juliascope
