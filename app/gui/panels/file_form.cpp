#include "app/gui/panels/file_form.h"

namespace juliascope {

FileOptions FileForm::draw(Widgets& ui, ImageFormat format) {
    if (format == ImageFormat::npy) {
        ui.label("Numbers");
        ui.enum_segments(field_names,
                         "Whole or smooth counts, the distance to the set, or each point's basin",
                         field_);
        return {.field = field_};
    }
    if (format == ImageFormat::jpeg) {
        ui.slider("Quality", "Above 90, colours keep all their detail.", quality_, 1, 100);
        return {.quality = static_cast<int>(quality_)};
    }
    ui.label("Bits");
    std::size_t bits = pixels_.bits == 8 ? 0 : 1;
    if (ui.segments(bits_names, "16 leave room for editing, and make a larger file.", bits))
        pixels_.bits = 8 << bits;
    if (format == ImageFormat::ppm) return {{pixels_.bits}};
    ui.label("Leave out");
    ui.enum_segments(transparent_names, "That part of the picture is transparent.",
                     pixels_.transparent);
    return {pixels_};
}

}  // namespace juliascope
