#include "app/gui/panels/export_tab.h"

#include <fmt/core.h>

#include <cstdlib>

#include "render/core/scene_fields.h"
#include "render/core/text.h"
#include "render/core/view.h"
#include "render/io/image_file.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

// There is no shell here to do it.
std::string with_home(const std::string& path) {
    const char* home = std::getenv("HOME");
    return path.starts_with("~/") && home != nullptr ? home + path.substr(1) : path;
}

}  // namespace

ExportTab::ExportTab(ExportTask& task) : task_(task), path_(unused_name("julia.png").string()) {}

Size ExportTab::image_size(const PanelContext& context) const {
    return size_.value_or(context.stage.canvas().request().size);
}

void ExportTab::draw(const PanelContext& context) {
    Widgets& ui = context.ui;
    draw_file(ui);
    draw_size(context);

    constexpr std::array<std::string_view, 4> names{"off", "2×2", "3×3", "4×4"};
    int& samples = context.controls.scene.samples;
    auto chosen = static_cast<std::size_t>(samples - 1);
    ui.label("Antialiasing");
    if (ui.segments(names, scene_field("samples").help, chosen))
        samples = static_cast<int>(chosen) + 1;

    ImGui::Dummy({0, ui.px(4)});
    draw_buttons(context);
    const ExportTask::Status status = task_.status();
    if (!status.message.empty() && !asking_to_replace_) {
        ui.paragraph(status.message, status.failed ? colours::error : colours::good);
    }
}

void ExportTab::draw_file(Widgets& ui) {
    const std::string before = path_;
    ui.label("File");
    ui.text_box("File", "A name in the current folder, or a whole path", path_,
                [&](const std::string& text) {
                    fs::path path = with_home(text);
                    if (path.has_filename() && !path.has_extension())
                        path.replace_extension(fs::path(path_).extension());
                    static_cast<void>(format_of(path));
                    path_ = path.string();
                });

    constexpr std::array<std::string_view, 2> names{"PNG", "PPM"};
    auto chosen = static_cast<std::size_t>(format_of(path_));
    ui.label("Format");
    if (ui.segments(names, "PNG is compressed. PPM is the bare pixels.", chosen)) {
        path_ = fs::path(path_).replace_extension(lower_case(names.at(chosen))).string();
    }
    if (path_ != before) asking_to_replace_ = false;
}

void ExportTab::draw_size(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Size size = image_size(context);
    ui.label("Size");
    ui.text_box("Size", "Width x height in pixels. The frame on the picture shows what fits.",
                fmt::format("{}x{}", size.width, size.height),
                [&](const std::string& text) { size_ = parse_size(text); });

    constexpr std::array<std::string_view, 5> names{"Screen", "HD", "4K", "Square", "A4"};
    constexpr std::array<std::optional<Size>, 5> sizes{
        std::nullopt, Size{1920, 1080}, Size{3840, 2160}, Size{2048, 2048}, Size{3508, 2480}};
    auto chosen =
        static_cast<std::size_t>(std::find(sizes.begin(), sizes.end(), size_) - sizes.begin());
    ui.label("");
    if (ui.segments(names, "Common sizes. A4 is at 300 dots an inch.", chosen))
        size_ = sizes.at(chosen);
}

void ExportTab::draw_buttons(const PanelContext& context) {
    Widgets& ui = context.ui;
    if (task_.busy()) {
        ImGui::ProgressBar(static_cast<float>(task_.status().progress));
        if (ui.button("Cancel", "Stop, and write nothing", -1)) task_.cancel();
        return;
    }
    if (asking_to_replace_) {
        ui.paragraph(fmt::format("{} already exists.", quote(path_)), colours::warning);
        const float third =
            (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
        if (ui.button("Keep both", "Save under the next free name", third, true)) {
            path_ = unused_name(path_).string();
            save(context, IfExists::refuse);
        }
        ImGui::SameLine();
        if (ui.button("Replace", "Overwrite that file", third)) save(context, IfExists::replace);
        ImGui::SameLine();
        if (ui.button("Cancel", "Write nothing", third)) asking_to_replace_ = false;
        return;
    }
    ImGui::BeginDisabled(ui.has_error("File") || ui.has_error("Size"));
    if (ui.button("Export picture", "You can go on exploring while it is written.", -1, true)) {
        asking_to_replace_ = unused_name(path_) != path_;
        if (!asking_to_replace_) save(context, IfExists::refuse);
    }
    ImGui::EndDisabled();
}

void ExportTab::save(const PanelContext& context, IfExists if_exists) {
    asking_to_replace_ = false;
    const FrameRequest& shown = context.stage.canvas().request();
    const Size size = image_size(context);
    Scene scene = context.controls.scene;
    scene.view = cropped(scene.view, shown.size, size);
    ComputeSettings settings = shown.settings;
    if (const Gpu* gpu = context.engine.gpu()) {
        settings.device = gpu->info().index;
    } else if (settings.backend == BackendChoice::automatic) {
        settings.backend = BackendChoice::cpu;  // The panel already says why.
    }
    task_.start(scene, settings, size, path_, if_exists);
}

void ExportTab::draw_crop_frame(const PanelContext& context) const {
    const Offset share = crop_share(context.stage.canvas().request().size, image_size(context));
    const ImVec2 from = context.stage_min;
    const ImVec2 to = context.stage_max;
    const ImVec2 margin{(to.x - from.x) * static_cast<float>(1 - share.x) / 2,
                        (to.y - from.y) * static_cast<float>(1 - share.y) / 2};
    if (margin.x < 0.5F && margin.y < 0.5F) return;
    const ImVec2 inner_from{from.x + margin.x, from.y + margin.y};
    const ImVec2 inner_to{to.x - margin.x, to.y - margin.y};
    const bool sides = margin.x > margin.y;
    constexpr ImU32 shade = IM_COL32(0, 0, 0, 165);
    ImDrawList* draw = ImGui::GetBackgroundDrawList();
    draw->AddRectFilled(from, sides ? ImVec2{inner_from.x, to.y} : ImVec2{to.x, inner_from.y},
                        shade);
    draw->AddRectFilled(sides ? ImVec2{inner_to.x, from.y} : ImVec2{from.x, inner_to.y}, to, shade);
    draw->AddRect(inner_from, inner_to, colours::text, 0, 0, context.ui.px(1));
}

}  // namespace juliascope
