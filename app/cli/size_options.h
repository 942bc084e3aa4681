// The flags that say how large one picture is: in pixels, or as a sheet of paper.
#pragma once

#include "app/cli/command_line.h"
#include "render/export/export.h"
#include "render/export/paper.h"

namespace juliascope {

constexpr Size default_render_size{1920, 1080};

class SizeOptions {
public:
    void add_to(CommandLine& command);
    // Once the flags are read, this checks that they agree, and turns a sheet into pixels.
    void settle();

    // How to make the picture. What the flags leave open is as the document has recorded.
    [[nodiscard]] ExportRecord record_for(const Document& document) const;

private:
    std::optional<Size> size_;
    std::optional<std::size_t> paper_;
    std::optional<Orientation> orientation_;
    std::optional<double> dpi_;
};

ExportRequest request_for(const Document& document, const ExportRecord& record);

}  // namespace juliascope
