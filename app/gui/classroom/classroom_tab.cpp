// The tab that chooses a lesson, and makes it readable from the back of a room.
#include <algorithm>
#include <utility>

#include "app/gui/classroom/chart_lesson.h"
#include "app/gui/platform/keys.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

struct LessonEntry {
    Lesson lesson;
    const char* name;
    const char* about;
};

constexpr std::array lessons{
    LessonEntry{Lesson::none, "Just the picture", "No lesson."},
    LessonEntry{Lesson::precision, "Float and double",
                "The same view in both precisions. Drag the line."},
    LessonEntry{Lesson::race, "The race",
                "One picture on one CPU thread, with SIMD, on all cores, and with each kernel."},
    LessonEntry{Lesson::sweep, "Launch sweep",
                "The time for each block shape. Click a shape to use it."},
    LessonEntry{Lesson::divergence, "Divergence",
                "How busy each warp's lanes are, under the Launch tab's kernel and shape."},
    LessonEntry{Lesson::costs, "Three costs", "A stray double, managed memory and a host copy."},
    LessonEntry{Lesson::streams, "Streams and graphs",
                "Copying while computing, and many launches as one."},
};

constexpr std::string_view detour_c = "-0.8,0.156";
constexpr std::string_view detour_span = "3e-6";

// The eye of a spiral, a few dozen floats wide.
void go_where_float_breaks(Controls& controls) {
    Scene& scene = controls.scene;
    controls.before_detour = scene;
    controls.deep_lesson = false;
    scene.formula = {};
    scene.other_view.reset();
    scene.c = parse_point(detour_c);
    scene.view = {parse_point("-0.5275031186,0.0759121784"), Decimal(detour_span)};
    scene.fix_limit(2000);
}

// The detour of "Go where float breaks" is over once the user has gone on to another set, or zoomed
// well out.
bool on_detour(const Controls& controls) {
    return controls.before_detour && controls.scene.formula == Formula() &&
           controls.scene.c == parse_point(detour_c) &&
           controls.scene.view.span.magnitude() < Decimal(detour_span).magnitude() + 3;
}

// Ends the detour, since the other lessons would have nothing to show at its view.
void come_back(Controls& controls) {
    if (!on_detour(controls)) return;
    const std::optional<Scene> before = std::exchange(controls.before_detour, {});
    controls.scene.formula = before->formula;
    controls.scene.c = before->c;
    controls.scene.view = before->view;
    controls.scene.other_view = before->other_view;
    controls.scene.max_iter = before->max_iter;
    controls.scene.chooses_limit = before->chooses_limit;
}

void draw_choice_of_pair(const PanelContext& context) {
    Controls& controls = context.controls;
    if (perturbed_power(controls.scene.formula) == 0) return;
    constexpr std::array<std::string_view, 2> pairs{"float, double", "deep-float, deep"};
    std::size_t chosen = controls.deep_lesson ? 1 : 0;
    if (!context.ui.segments(
            pairs,
            "What is compared: points in float and double, or their offsets from a "
            "reference orbit, which work at any depth.",
            chosen))
        return;
    controls.deep_lesson = chosen == 1;
    context.experiments.forget(Lesson::race);
}

void choose(const PanelContext& context, Lesson lesson) {
    Controls& controls = context.controls;
    if (lesson != Lesson::precision) come_back(controls);
    if (controls.lesson == Lesson::none) {
        const bool deep = is_deep(context.picture.viewport().precision());
        if (std::exchange(controls.deep_lesson, deep) != deep)
            context.experiments.forget(Lesson::race);
    }
    controls.lesson = lesson;
    controls.dialog = Dialog::none;
}

void draw_lesson_options(const PanelContext& context) {
    Widgets& ui = context.ui;
    Controls& controls = context.controls;
    const bool on_view = context.session.sources.shown().empty();
    if (controls.lesson == Lesson::precision || (controls.lesson == Lesson::race && on_view))
        draw_choice_of_pair(context);
    if (controls.lesson == Lesson::precision) {
        if (on_detour(controls)) {
            if (ui.button("Come back", "To the view before. Choosing another lesson does that too.",
                          -1))
                come_back(controls);
        } else if (ui.button("Go where float breaks",
                             "A zoom at which neighbouring pixels share one float.", -1)) {
            if (controls.deep_lesson) context.experiments.forget(Lesson::race);
            go_where_float_breaks(controls);
        }
        ui.checkbox("Mark the pixels that differ", "Pink where the two counts are not equal.",
                    controls.mark_differences);
    }
    if (controls.lesson == Lesson::race &&
        !(on_view && is_deep(controls.lesson_precisions().front())) &&
        ui.checkbox("Allow shortcuts",
                    "Off, everyone takes the same steps. On, SIMD and tuned skip some.",
                    controls.race_with_shortcuts)) {
        context.experiments.forget(Lesson::race);
    }
    if (ExperimentRunner::has_experiment(controls.lesson) && context.session.sources.live &&
        ui.button("Measure again", on_view ? "On the view as it is now." : "", -1)) {
        context.experiments.forget(controls.lesson);
    }
    draw_slide_buttons(context);
    if (controls.lesson != Lesson::divergence) draw_sources(context);
}

}  // namespace

void end_lesson(Controls& controls) {
    if (std::exchange(controls.lesson, Lesson::none) != Lesson::none) come_back(controls);
}

void draw_classroom_tab(const PanelContext& context) {
    Widgets& ui = context.ui;
    Controls& controls = context.controls;
    const float half = Widgets::share_of_row(2);
    for (std::size_t i = 0; i < lessons.size(); ++i) {
        if (i > 0 && i % 2 == 0) ImGui::SameLine();
        const bool chosen = controls.lesson == lessons[i].lesson;
        if (ui.option(lessons[i].name, chosen ? "" : lessons[i].about, i == 0 ? 0 : half, chosen))
            choose(context, lessons[i].lesson);
    }
    if (controls.lesson != Lesson::none) {
        ui.caption(lessons.at(static_cast<std::size_t>(controls.lesson)).about);
        draw_lesson_options(context);
    }

    ui.heading("For the back of the room");
    constexpr std::array<std::string_view, 5> names{"1×", "1.25×", "1.5×", "2×", "3×"};
    constexpr std::array scales{1.0F, 1.25F, 1.5F, 2.0F, 3.0F};
    auto size = static_cast<std::size_t>(
        std::find(scales.begin(), scales.end(), controls.ui_scale) - scales.begin());
    if (ui.segments(names, key_text("The size of all text (Ctrl + and Ctrl -)"), size))
        controls.ui_scale = scales.at(size);
    ui.checkbox("Full screen", "F11. Press H to hide this panel too.", controls.fullscreen);
}

}  // namespace juliascope
