#include "app/gui/panels/file_form.h"

namespace juliascope {

FileOptions FileForm::draw(Widgets& ui, ImageFormat format) {
    if (format == ImageFormat::npy) {
        auto chosen = static_cast<std::size_t>(field_);
        if (ui.menu("Numbers", field_names,
                    "Whole or smooth counts, the distance to the set, each point's basin, or the "
                    "values of a formula layer",
                    chosen))
            field_ = static_cast<Field>(chosen);
        ui.checkbox("Add a JSON file", "It has the scene, and says what each basin number means.",
                    sidecar_);
        return {.field = field_, .sidecar = sidecar_};
    }
    if (is_figure(format)) return {};
    if (format == ImageFormat::jpeg) {
        ui.slider("Quality", "Above 90, colours keep all their detail.", quality_, 1, 100);
        return {.quality = static_cast<int>(quality_)};
    }
    if (format != ImageFormat::exr) {
        ui.label("Bits");
        std::size_t bits = pixels_.bits == 8 ? 0 : 1;
        ui.segments(bits_names, "16 leave room for editing, and make a larger file.", bits);
        pixels_.bits = 8 << bits;
    }
    if (format == ImageFormat::ppm) return {{pixels_.bits}};
    ui.label("Transparent");
    ui.enum_segments(transparent_names, "That part of the picture is transparent.",
                     pixels_.transparent);
    return {
        {format == ImageFormat::exr ? PixelFormat::float_bits : pixels_.bits, pixels_.transparent}};
}

}  // namespace juliascope
