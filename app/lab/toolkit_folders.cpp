#include "app/lab/toolkit_folders.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "app/state/user_folders.h"
#include "render/base/paths.h"
#include "render/base/subprocess.h"
#include "render/base/text.h"

#ifndef JULIASCOPE_BUILT_WITH
#define JULIASCOPE_BUILT_WITH
#endif

namespace juliascope {
namespace {

std::filesystem::path named_by(const char* variable) {
    const char* folder = std::getenv(variable);
    return folder != nullptr && *folder != 0 ? full_path(folder) : std::filesystem::path();
}

// Adds `root`, and the subfolders in which toolkits, conda and pip put libraries and programs.
void add_with_those_below(const std::filesystem::path& root,
                          std::vector<std::filesystem::path>& folders) {
    if (root.empty()) return;
    for (const char* below : {"", "lib64", "lib", "bin", "bin/x64", "Library/bin",
                              "nvidia/cuda_nvrtc/lib", "nvidia/cuda_nvrtc/bin", "nvidia/cu13/lib",
                              "nvidia/cu13/bin", "nvidia/cu13/bin/x86_64"}) {
        std::error_code ignored;
        if (std::filesystem::is_directory(root / below, ignored)) folders.push_back(root / below);
    }
}

std::string as_argument(const std::filesystem::path& folder) {
    return shell_word(plain_text(folder.string(), 4096));
}

std::string how_to_get(const char* package, int megabytes, const std::filesystem::path& folder) {
    return fmt::format(
        "Load your system's CUDA module, or get it with no root ({} MB): {} -m pip install "
        "--upgrade --target {} {}",
        megabytes, this_system == System::windows ? "py" : "python3", as_argument(folder), package);
}

}  // namespace

std::vector<std::filesystem::path> toolkit_folders() {
    std::vector<std::filesystem::path> folders;
    // The Python package has the program in a folder of site-packages, beside NVIDIA's packages.
    std::error_code ignored;
    const std::filesystem::path home =
        std::filesystem::canonical(own_program(), ignored).parent_path();
    for (const std::filesystem::path& site :
         {home.parent_path(), home.parent_path().parent_path()}) {
        if (site.filename().string().ends_with("-packages")) add_with_those_below(site, folders);
    }
    for (const std::filesystem::path& root : std::initializer_list<std::filesystem::path>{
             JULIASCOPE_BUILT_WITH data_path("nvrtc"), data_path("nvdisasm"),
             data_path("nvdisasm-12"), named_by("CUDA_HOME"), named_by("CUDA_PATH"),
             named_by("CONDA_PREFIX"), "/usr/local/cuda", "/opt/cuda"})
        add_with_those_below(root, folders);
    folders.emplace_back();
    return folders;
}

std::vector<std::filesystem::path> nvrtc_folders() {
    if (named_by("JULIASCOPE_NVRTC").empty()) return toolkit_folders();
    std::vector<std::filesystem::path> folders;
    add_with_those_below(named_by("JULIASCOPE_NVRTC"), folders);
    return folders;
}

std::vector<std::filesystem::path> header_folders(const std::filesystem::path& nvrtc) {
    const std::filesystem::path above =
        nvrtc.has_parent_path() ? nvrtc.parent_path() / ".." : "/usr";
    std::vector<std::filesystem::path> folders;
    // The places where toolkits, conda and pip put headers. A folder counts only if it has one of
    // CUDA's own.
    for (const char* root : {".", "..", "targets/x86_64-linux", "targets/sbsa-linux",
                             "../cuda_runtime", "../cuda_cccl"}) {
        const std::filesystem::path include = above / root / "include";
        for (const std::filesystem::path& folder : {include, include / "cccl"}) {
            std::error_code ignored;
            if (std::ranges::any_of(std::array{"cuda_fp16.h", "cuda/std"}, [&](const char* name) {
                    return exists(folder / name, ignored);
                }))
                folders.push_back(std::filesystem::canonical(folder));
        }
    }
    return folders;
}

std::string how_to_get_nvrtc() {
    const std::filesystem::path chosen = named_by("JULIASCOPE_NVRTC");
    if (chosen.empty())
        return how_to_get("nvidia-cuda-nvrtc-cu12 nvidia-cuda-runtime-cu12 nvidia-cuda-cccl-cu12",
                          95, data_path("nvrtc"));
    return fmt::format("It was looked for only in {}, which JULIASCOPE_NVRTC names.",
                       plain_text(chosen.string(), 4096));
}

// pip has only CUDA 13's nvdisasm, which starts at sm_75.
std::string how_to_get_nvdisasm(int architecture) {
    if (architecture >= 75) return how_to_get("nvidia-cuda-nvdisasm", 5, data_path("nvdisasm"));
    return fmt::format(
        "sm_{} needs that of CUDA 12. Get it with no root: conda create --prefix {} --channel "
        "conda-forge cuda-nvdisasm=12.9",
        architecture, as_argument(data_path("nvdisasm-12")));
}

}  // namespace juliascope
