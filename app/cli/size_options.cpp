#include "app/cli/size_options.h"

#include "app/cli/shared_options.h"
#include "render/base/error.h"
#include "render/numbers/typed_values.h"

namespace juliascope {

void SizeOptions::add_to(CommandLine& command) {
    add_size_option(command, "The picture's size in pixels [that of --scene, or 1920x1080]", size_);
    command.options.push_back({"--paper", "NAME", "Size it for a sheet: " + join(paper_names, ", "),
                               [this](Text text) { paper_ = parse_choice(text, paper_names); }});
    command.options.push_back(
        {"--orientation", "NAME", "The sheet is landscape or portrait [landscape]",
         [this](Text text) { orientation_ = parse_enum<Orientation>(text, orientation_names); }});
    command.options.push_back({"--dpi", "N",
                               "Dots an inch, for --paper and for the file's header [300]",
                               [this](Text text) { dpi_ = parse_dpi(text); }});
}

void SizeOptions::settle() {
    if (orientation_ && !paper_)
        throw InputError("--orientation turns a sheet of paper. Add --paper, or give --size.");
    if (!paper_) return;
    if (size_) throw InputError("--paper and --size each give the size. Leave one out.");
    dpi_ = dpi_.value_or(default_dpi);
    size_ = paper_size(*paper_, orientation_.value_or(Orientation::landscape), *dpi_);
}

ExportRecord SizeOptions::record_for(const Document& document) const {
    ExportRecord record = document.exported.value_or(ExportRecord{default_render_size});
    if (size_ && *size_ != record.size) {
        // The recorded precision and resolution were for the recorded size.
        record.size = *size_;
        record.precision = Precision::automatic;
        record.dpi = 0;
    }
    record.dpi = dpi_.value_or(record.dpi);
    return record;
}

ExportRequest request_for(const Document& document, const ExportRecord& record) {
    return {document.scene, record.dpi, record.precision, 1, record.limit_chosen};
}

}  // namespace juliascope
