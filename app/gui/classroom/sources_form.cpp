// The choice of machines for the charts.
#include "app/gui/classroom/chart_lesson.h"

namespace juliascope {
namespace {

void draw_race_choices(const PanelContext& context) {
    Widgets& ui = context.ui;
    Sources& sources = context.session.sources;
    const std::vector<std::string> scenes = sources.scenes();
    if (scenes.empty()) return;
    const std::vector<std::string_view> names(scenes.begin(), scenes.end());
    auto chosen =
        static_cast<std::size_t>(std::ranges::find(scenes, sources.race_scene()) - scenes.begin());
    if (ui.menu("Scene", names, "Beside a recording, this machine runs the benchmark's scene too.",
                chosen))
        sources.chosen_scene = scenes[chosen];
    if (context.controls.lesson != Lesson::race ||
        sources.shown().size() + (sources.live ? 1 : 0) < 2)
        return;
    constexpr std::array<std::string_view, 2> precisions{"in float", "in double"};
    std::size_t side = sources.compared == Precision::float32 ? 0 : 1;
    if (ui.segments(precisions, "Machines are compared in one precision at a time.", side))
        sources.compared = float_and_double(false).at(side);
}

}  // namespace

void draw_sources(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    const Lesson lesson = context.controls.lesson;
    ui.heading("Machines");
    if (lesson != Lesson::precision)
        ui.checkbox("This machine", "It is measured now.", session.sources.live);
    for (int number = 0; Sources::Entry & entry : session.sources.entries()) {
        // The label comes from a file, so ImGui must not read it.
        ImGui::PushID(number++);
        ui.checkbox("##shown", "", entry.shown);
        ImGui::PopID();
        ui.describe(entry.recording.label(), "An earlier run of the benchmark.");
        ImGui::SameLine();
        ui.paragraph(entry.recording.label(), colours::text);
    }
    if (ui.button("Open a recording…", "What `juliascope bench --json` printed, on any machine.",
                  -1)) {
        session.chooser.ask(
            {"Open the output of bench --json", false, {}, [&session](const auto& path, IfExists) {
                 session.add_recording(open_recording(path));
             }});
    }
    if (lesson == Lesson::race || lesson == Lesson::precision) draw_race_choices(context);
}

}  // namespace juliascope
