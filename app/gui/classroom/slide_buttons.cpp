// Saves the lesson on screen as a slide.
#include <fmt/format.h>

#include "app/gui/charts/picture_slide.h"
#include "app/gui/classroom/chart_lesson.h"
#include "app/gui/widgets/chart_view.h"
#include "render/base/paths.h"

namespace juliascope {
namespace {

using Save = std::function<void(const std::filesystem::path&, IfExists)>;

void ask_where(const PanelContext& context, const std::string& extension, const Save& save) {
    const std::string_view name = lesson_keys.at(static_cast<std::size_t>(context.controls.lesson));
    context.session.chooser.ask(
        {"Save the slide", true, unused_name(fmt::format("{}{}", name, extension)),
         [=](const std::filesystem::path& path, IfExists if_exists) {
             if (lower_case(path.extension().string()) != extension) {
                 throw InputError(fmt::format("{} was not saved: this slide's name ends in {}.",
                                              quote(path.filename().string()), extension));
             }
             save(path, if_exists);
         }});
}

// The chart is taken as it is now, since the dialog may stay open for long.
void save_chart(const PanelContext& context, bool as_svg) {
    const Slide slide = fit_to_slide(lesson_chart(context), text_measure(context.ui.theme()));
    ask_where(
        context, as_svg ? ".svg" : ".png",
        [slide, as_svg, &notices = context.session.notices](const auto& path, IfExists if_exists) {
            write_file(path,
                       as_svg ? slide_svg(slide) : slide_png(slide, make_typefaces(slide.scale)),
                       if_exists);
            notices.say("Saved " + plain_text(full_path(path).string(), 4096) + ".");
        });
}

// Returns false if it was cancelled.
bool write_lesson(const Controls& controls, const Typefaces& typefaces, ImageFile& file,
                  ExportPool& pool) {
    if (controls.lesson != Lesson::precision)
        return write_divergence_slide(controls.scene, controls.settings.launch, typefaces, file,
                                      pool);
    return write_split_slide(
        {controls.scene, controls.lesson_precisions(), controls.split, controls.mark_differences},
        typefaces, file, pool);
}

void start_export(ExportQueue& exports, const Controls& controls, const std::filesystem::path& path,
                  IfExists if_exists) {
    if (exports.will_write(path)) {
        throw InputError(fmt::format("the slide was not saved: another export will write {}.",
                                     quote(path.filename().string())));
    }
    const std::filesystem::path whole_path = full_path(path);
    const auto write = [=, typefaces = make_typefaces(caption_scale)](ExportPool& pool) {
        ImageFile file(whole_path, slide_size, if_exists);
        return write_lesson(controls, typefaces, file, pool) ? std::optional(ExportQueue::Written{})
                                                             : std::nullopt;
    };
    exports.add(whole_path, slide_size, controls.settings, write);
}

void save_picture(const PanelContext& context) {
    ask_where(context, ".png",
              std::bind_front(start_export, std::ref(context.session.exports), context.controls));
}

}  // namespace

void draw_slide_buttons(const PanelContext& context) {
    Widgets& ui = context.ui;
    const bool is_chart = ExperimentRunner::has_experiment(context.controls.lesson);
    const float width = is_chart ? Widgets::share_of_row(2) : -1;
    ImGui::BeginDisabled(is_chart && (context.experiments.busy() || !has_chart(context)));
    if (ui.button("Save as PNG…", "A slide of 1920×1080 pixels.", width))
        is_chart ? save_chart(context, false) : save_picture(context);
    if (is_chart) {
        ImGui::SameLine();
        if (ui.button("Save as SVG…", "The same slide as shapes and text, to edit or enlarge.",
                      width))
            save_chart(context, true);
    }
    ImGui::EndDisabled();
}

}  // namespace juliascope
