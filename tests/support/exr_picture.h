// Reads an .exr by the format's specification, with zlib and none of OpenEXR's or the program's
// code. It knows only channels of 32 bits in rows that are compressed one by one.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "render/base/size.h"

namespace juliascope::test {

struct ExrPicture {
    Size size;
    std::map<std::string, std::string> attributes;        // Their bytes.
    std::map<std::string, std::vector<double>> channels;  // Row after row from the top.
    std::vector<std::string> integer_channels;

    [[nodiscard]] std::vector<float> floats_of(const std::string& attribute) const;
};

// Throws if the file is not well formed.
ExrPicture read_exr(const std::filesystem::path& path);

}  // namespace juliascope::test
