// Where NVIDIA's compiler library, its headers and the disassembler may be.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace juliascope {

// Best first. An empty path stands for the system's own search.
std::vector<std::filesystem::path> toolkit_folders();

// The same, unless the variable JULIASCOPE_NVRTC names the one place to look.
std::vector<std::filesystem::path> nvrtc_folders();

// The folders of CUDA's headers, such as cuda_fp16.h, that belong to the NVRTC at that path.
std::vector<std::filesystem::path> header_folders(const std::filesystem::path& nvrtc);

// Sentences that say how to put each into one of those folders.
std::string how_to_get_nvrtc();
std::string how_to_get_nvdisasm(int architecture);  // Such as 61, for sm_61.

}  // namespace juliascope
