// Reads a student's file.
#pragma once

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/text_file.h"
#include "render/numbers/typed_values.h"

namespace juliascope {

// Throws InputError, which names the file.
inline std::string read_kernel_file(const std::filesystem::path& path) {
    return with_name(fmt::format("cannot open {}:", quote(path.string())),
                     [&] { return read_text_file(path); });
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
