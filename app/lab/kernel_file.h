// Reads a student's file.
#pragma once

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/text_file.h"
#include "render/numbers/typed_values.h"

namespace juliascope {

struct KernelFile {
    std::string bytes;
    std::string text;
};

// Throws InputError, which names the file.
inline KernelFile read_kernel_file(const std::filesystem::path& path) {
    return with_name(fmt::format("cannot open {}:", quote(path.string())), [&] {
        std::ifstream file = open_for_reading(path);
        const std::string bytes = read_bytes(file, max_text_file_bytes + 1);
        return KernelFile{bytes, decoded_text(bytes)};
    });
}

// For where a scene is expected. Source is run only when it is opened as a kernel.
inline void refuse_kernel_file(const std::filesystem::path& path) {
    if (lower_case(path.extension().string()) != ".cu") return;
    throw InputError(fmt::format(
        "{} is a kernel, and was not run. To run it, open it in the Kernel tab, or give "
        "--kernel-file.",
        quote(path.filename().string())));
}

}  // namespace juliascope
