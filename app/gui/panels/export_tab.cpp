#include "app/gui/panels/export_tab.h"

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/export/frame_names.h"
#include "render/export/video_file.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

bool same_shape(Size a, Size b) {
    const Offset share = crop_share(a, b);
    return share.x * share.y > 0.995;
}

ComputeSettings export_settings(const PanelContext& context) {
    ComputeSettings settings = context.picture.viewport().request().settings;
    if (context.devices.gpu() != nullptr) {
        settings.insists_on_gpu = true;  // The window has paid for starting CUDA.
    } else if (settings.backend == BackendChoice::automatic) {
        settings.backend = BackendChoice::cpu;  // The panel already says why.
    }
    return settings;
}

}  // namespace

Size ExportTab::image_size(const PanelContext& context) const {
    return film_ ? context.session.film.film().size
                 : picture_target_.size.value_or(context.picture.viewport().request().size);
}

// An opened picture that has not been moved is exported with its own view, to the last digit.
bool ExportTab::is_opened_picture(const PanelContext& context) const {
    const std::optional<Document>& opened = context.session.opened;
    return !film_ && opened && same_set(opened->scene, context.controls.scene) &&
           context.session.opened_view() && same_shape(opened->exported->size, image_size(context));
}

void ExportTab::adopt_opened_picture(const Session& session) {
    if (std::exchange(adopted_, session.opened_count) == session.opened_count) return;
    const ExportRecord& record = *session.opened->exported;
    picture_target_.size = record.size;
    picture_target_.samples.reset();  // The window now has the picture's own.
    file_form_.adopt(record.pixels);
    paper_ = 0;
    if (const std::optional<Sheet> sheet = sheet_of(record.size, record.dpi)) {
        paper_ = sheet->paper + 1;
        orientation_ = sheet->orientation;
        dpi_ = record.dpi;
    }
}

void ExportTab::draw(const PanelContext& context) {
    Widgets& ui = context.ui;
    adopt_opened_picture(context.session);
    // If the tab has been hidden, its question whether to replace the file may be about another
    // picture by now.
    const int frame = ImGui::GetFrameCount();
    if (std::exchange(last_frame_, frame) + 1 != frame) asking_to_replace_ = false;
    constexpr std::array<std::string_view, 2> kinds{"Picture", "Film"};
    if (std::size_t kind = context.controls.exports_film ? 1 : 0; ui.segments(kinds, "", kind))
        context.controls.exports_film = kind == 1;
    if (std::exchange(film_, context.controls.exports_film) != context.controls.exports_film)
        asking_to_replace_ = false;
    if (film_) film_form_.draw_film(context);
    ImGui::PushID(film_ ? "film" : "picture");
    draw_file(context);
    file_options_ = film_ ? FileOptions{} : file_form_.draw(ui, format_of(target().path));
    draw_size(context);
    if (!film_) draw_paper(ui);
    draw_samples(ui);
    if (film_)
        film_form_.draw_making(context, target().path,
                               target().samples.value_or(context.controls.scene.samples),
                               export_settings(context));
    draw_buttons(context);
    ImGui::PopID();

    draw_export_list(context);
    ImGui::Dummy({0, 0});
    if (context.ui.fold("Marks", "Orbits, labels, fixed points, axes and a scale, as for a figure"))
        draw_fields(context, "Marks");
}

void ExportTab::set_path(std::filesystem::path path) {
    if (path.has_filename() && !path.has_extension())
        path.replace_extension(std::filesystem::path(target().path).extension());
    if (film_ && !video_format_of(path) && !FrameNames::from_pattern(path)) {
        throw InputError(quote(path.string()) +
                         " is no film's name. End it in .mp4, .webm or .gif, or number the frames, "
                         "as in frames/%05d.png.");
    }
    if (!film_) static_cast<void>(format_of(path));
    target().path = path.string();
    target().may_replace = asking_to_replace_ = false;
}

void ExportTab::draw_file(const PanelContext& context) {
    Widgets& ui = context.ui;
    ui.label("File");
    ImGui::SetNextItemWidth(Widgets::room_beside_icons(1));
    std::error_code ignored;
    ui.text_box("File",
                fmt::format("A name in the folder {}, or a whole path",
                            plain_text(std::filesystem::current_path(ignored).string())),
                target().path, [&](const std::string& text) { set_path(typed_path(text)); });
    if (!ui.shows_error("File")) ImGui::SameLine();
    if (ui.icon_button(Icon::folder, "Choose the file", "Choose the file in a dialog")) {
        context.session.chooser.ask(
            {"Export to", true, target().path,
             [this, film = film_, &queue = context.session.exports, &controls = context.controls](
                 const std::filesystem::path& path, IfExists if_exists) {
                 film_ = controls.exports_film = film;
                 set_path(path);
                 target().may_replace =
                     if_exists == IfExists::replace && queue.free_name(path, film_) != path;
             }});
    }

    const std::vector<std::string_view> names =
        film_ ? std::vector<std::string_view>{"MP4", "WebM", "GIF", "Frames"}
              : std::vector<std::string_view>{"PNG", "JPG", "PPM", "EXR", "SVG", "PDF", "NPY"};
    const std::optional<VideoFormat> video = video_format_of(target().path);
    std::size_t chosen = video ? static_cast<std::size_t>(*video) : 3;
    if (!film_) chosen = static_cast<std::size_t>(format_of(target().path));
    ui.label("Format");
    if (!ui.segments(names,
                     film_ ? "Videos need ffmpeg. Frames are numbered PNGs in a folder."
                           : "PNG is exact, and JPG is smaller. PPM is the bare pixels. EXR is "
                             "linear colour with data channels, for compositing. SVG and PDF have "
                             "the marks as vectors. NPY is numbers, for NumPy.",
                     chosen))
        return;
    std::filesystem::path path = film_ && !video ? "julia" : target().path;
    set_path(film_ && chosen == 3 ? unused_name(path.replace_extension()) / "%05d.png"
                                  : path.replace_extension(lower_case(names.at(chosen))));
}

void ExportTab::draw_size(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Size size = image_size(context);
    const auto take = [&](std::optional<Size> wanted) {
        if (!film_) {
            if (std::exchange(picture_target_.size, wanted) != wanted) paper_ = 0;
            return;
        }
        const Size screen = context.picture.viewport().request().size;
        const Size even{std::max(2, screen.width / 2 * 2), std::max(2, screen.height / 2 * 2)};
        context.session.film.edit([&](Film& film) { film.size = wanted.value_or(even); });
    };
    ui.label("Size");
    ui.text_box("Size", "Width x height in pixels. The frame on the picture shows what fits.",
                fmt::format("{}x{}", size.width, size.height),
                [&](const std::string& text) { take(parse_size(text)); });

    constexpr std::array<std::string_view, 5> names{"Screen", "720p", "HD", "4K", "Square"};
    constexpr std::array<std::optional<Size>, 5> sizes{
        std::nullopt, Size{1280, 720}, Size{1920, 1080}, Size{3840, 2160}, Size{2048, 2048}};
    const std::optional<Size> present = film_ ? size : picture_target_.size;
    auto chosen =
        static_cast<std::size_t>(std::find(sizes.begin(), sizes.end(), present) - sizes.begin());
    ui.label("");
    if (ui.segments(names, "Common sizes", chosen))
        context.session.attempt([&] { take(sizes.at(chosen)); });
}

void ExportTab::draw_samples(Widgets& ui) {
    constexpr std::array<std::string_view, 6> names{"same", "off", "2×2", "3×3", "4×4", "8×8"};
    constexpr std::array<std::optional<int>, 6> values{std::nullopt, 1, 2, 3, 4, 8};
    auto chosen = static_cast<std::size_t>(
        std::find(values.begin(), values.end(), target().samples) - values.begin());
    ui.label("Antialiasing");
    if (ui.segments(
            names,
            "Points averaged in each pixel of the file. \"same\" takes the window's setting, "
            "and no choice here changes that.",
            chosen))
        target().samples = values.at(chosen);
}

void ExportTab::draw_paper(Widgets& ui) {
    std::vector<std::string_view> names{"none"};
    names.insert(names.end(), paper_names.begin(), paper_names.end());
    ui.menu("Paper", names, "Size the picture for a sheet of paper", paper_);
    if (paper_ == 0) return;
    ui.label("");
    ui.enum_segments(orientation_names, "", orientation_);
    ui.label("Dots an inch");
    ui.text_box("Dots an inch", "300 suits most printers", Decimal::shortest(dpi_).text(),
                [&](const std::string& text) { dpi_ = parse_dpi(text); });
    picture_target_.size = paper_size(paper_ - 1, orientation_, dpi_);
}

void ExportTab::draw_buttons(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    const ExportQueue& queue = session.exports;
    ImGui::Dummy({0, 0});
    const bool lacks_film = film_ && session.film.empty();
    if (asking_to_replace_ && !lacks_film) {
        ui.paragraph(fmt::format("{} {}.", quote(target().path),
                                 queue.will_write(target().path) ? "is already in the queue"
                                                                 : "already exists"),
                     colours::warning);
        const float third = Widgets::share_of_row(3);
        if (ui.main_button("Keep both", "Save under the next free name", third)) {
            target().path = queue.free_name(target().path, film_).string();
            save(context, IfExists::refuse);
        }
        ImGui::SameLine();
        if (ui.button("Replace", "Overwrite that file", third)) save(context, IfExists::replace);
        ImGui::SameLine();
        if (ui.button("Cancel", "Write nothing", third)) asking_to_replace_ = false;
        return;
    }

    ImGui::BeginDisabled(ui.has_error("File") || ui.has_error("Size") || lacks_film);
    if (ui.main_button(film_ ? "Export film" : "Export picture",
                       "It joins the queue, and you can go on working.", -1)) {
        asking_to_replace_ =
            queue.will_write(target().path) ||
            (!target().may_replace && queue.free_name(target().path, film_) != target().path);
        if (!asking_to_replace_)
            save(context, target().may_replace ? IfExists::replace : IfExists::refuse);
    }
    ImGui::EndDisabled();
}

void ExportTab::save(const PanelContext& context, IfExists if_exists) {
    target().may_replace = asking_to_replace_ = false;
    const Size size = image_size(context);
    const Size screen = context.picture.viewport().request().size;
    ExportQueue& queue = context.session.exports;
    const int samples = target().samples.value_or(context.controls.scene.samples);
    if (film_) {
        FilmRequest request =
            film_form_.request(context.session.film.film(), target().path, samples);
        request.if_exists = if_exists;
        context.controls.film_playing = false;
        queue.add(request, export_settings(context));
        return;
    }

    ExportRequest request{context.controls.scene, paper_ > 0 ? dpi_ : 0};
    request.scene.samples = samples;
    if (is_opened_picture(context)) {
        const ExportRecord& record = *context.session.opened->exported;
        request.scene.view = *context.session.opened_view();
        request.limit_chosen =
            record.limit_chosen && request.scene.max_iter == context.session.opened->scene.max_iter;
        if (paper_ == 0 && size == record.size) request.dpi = record.dpi;
        if (size == record.size && samples == context.session.opened->scene.samples &&
            context.session.opened->scene.precision == Precision::automatic)
            request.recorded_precision = record.precision;
    } else {
        request.scene.view = cropped(request.scene.view, screen, size);
    }
    queue.add(request, size, target().path, if_exists, export_settings(context), file_options_);
}

Size ExportTab::size_to_export(const PanelContext& context) {
    adopt_opened_picture(context.session);
    return image_size(context);
}

}  // namespace juliascope
