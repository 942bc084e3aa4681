// The flags that say what a picture's file holds, for `render` and for numbered frames.
#pragma once

#include "app/cli/command_line.h"
#include "render/export/image_file.h"

namespace juliascope {

class FileFlags {
public:
    void add_to(CommandLine& command, bool with_field);

    // What the flags leave open is as `recorded`, as far as the file's format allows.
    [[nodiscard]] FileOptions resolve(PixelFormat recorded = {},
                                      ImageFormat format = ImageFormat::png) const;

private:
    std::optional<int> bits_;
    std::optional<Transparent> transparent_;
    FileOptions options_;
};

}  // namespace juliascope
