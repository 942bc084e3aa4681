// Reads a student's file.
#pragma once

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/text_file.h"

namespace juliascope {

// Throws InputError, which names the file.
inline std::string read_kernel_file(const std::filesystem::path& path) {
    try {
        return read_text_file(path);
    } catch (const InputError& error) {
        throw InputError(fmt::format("cannot open {}: {}", quote(path.string()), error.what()));
    }
}

}  // namespace juliascope
