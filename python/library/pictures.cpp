// A finished picture as a file, or as the bytes of a PNG.
#include <fmt/format.h>

#include "python/library/arrays.h"
#include "python/library/attempt.h"
#include "python/library/keywords.h"
#include "render/base/text.h"
#include "render/formats/scene_file.h"

namespace juliascope::library {
namespace {

// A surface that borrows the memory of `colours`, which is on the host.
Surface surface_over(const Array& colours, const ExportRecord& record) {
    return {record.size, {record.pixels.channel()}, [&colours](std::size_t bytes) {
                return std::make_shared<Memory>(Place::host, bytes, colours.values);
            }};
}

FileOptions file_options(const Keywords& keywords, PixelFormat pixels, ImageFormat format) {
    FileFlags flags;
    CommandLine command{"save()", "", {}};
    flags.add_to(command, false);
    drop_options(command, {"bits", "transparent"});
    apply_keywords(command, keywords);
    // Only an .exr gets other pixels than the picture has. Any other format takes them or refuses.
    return flags.resolve(pixels, format == ImageFormat::exr ? format : ImageFormat::png);
}

// The array has only rounded sRGB with the marks in it, and none of the data, so the picture is
// made again.
void render_again(Call& call, const Result& picture, ImageFile& file) {
    const Document& document = *picture.scene.document;
    Engine engine(*picture.settings);
    ExportPool pool(engine, {.cancel = &call.cancel});
    if (!export_image(request_for(document, *document.exported), file, pool)) throw Cancelled();
}

void write_array(Call& call, const Result& picture, ImageFile& file) {
    const ExportRecord& record = *picture.scene.document->exported;
    file.begin(*picture.scene.document);
    const Array colours = in_host_memory(picture.array);

    ComputeSettings settings;
    settings.backend = BackendChoice::cpu;  // Only the pool's threads are wanted, to compress.
    Engine engine(settings);
    ExportPool pool(engine, {.cancel = &call.cancel});
    const auto write = [&] { finish_picture(surface_over(colours, record), {}, file, pool); };
    if (!pool.supervise(record.size.height, write)) throw Cancelled();
}

}  // namespace

std::optional<bool> save_picture(Call& call, const Result& picture, const std::string& path,
                                 const Keywords& keywords) {
    return attempt(call, [&] {
        const std::optional<ImageFormat> format = image_format_of(path);
        if (!format || format == ImageFormat::npy) {
            throw InputError(
                fmt::format("a picture's name must end in .png, .jpg, .ppm, .exr, .svg or .pdf, "
                            "and {} does not. "
                            "For numbers, give compute()'s array to numpy.save().",
                            quote(path)));
        }
        const ExportRecord& record = *picture.scene.document->exported;
        ImageFile file(path, record.size, IfExists::replace,
                       file_options(keywords, record.pixels, *format));
        file.holds_data() || file.holds_vectors() ? render_again(call, picture, file)
                                                  : write_array(call, picture, file);
        notes_for(call)(file.warning());
        return true;
    });
}

std::optional<std::string> png_of(Call& call, const Result& picture) {
    return attempt(call, [&] {
        const ExportRecord& record = *picture.scene.document->exported;
        const Array colours = in_host_memory(picture.array);
        return whole_png({static_cast<const std::byte*>(colours.values), bytes_in(colours)},
                         record.size, record.pixels,
                         png_notes(scene_text(*picture.scene.document), record.dpi));
    });
}

}  // namespace juliascope::library
