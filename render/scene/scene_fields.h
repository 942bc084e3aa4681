// The table of a scene's settings. One row gives a setting its flag, its key in files, its range,
// its help, its control in the window, its way from one keyframe of a film to the next, and what
// must be redone when it changes. The rows are in scene_fields.cpp and colouring_fields.cpp.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "render/scene/scene.h"

namespace juliascope {

// Under 2, the circle cuts into the set. Other programs' files use that, down to a radius of √2.
constexpr double min_escape_radius = 1.4;

// A moment on the way from one keyframe to the next.
struct Transition {
    const Scene& from;
    const Scene& to;
    double t;  // From 0 to 1.
};

// How a scene file spells a value.
enum class FieldKind { point, text, number, boolean };

// How to read and write one member of a Scene. field_values.h makes one for each type.
struct FieldValue {
    FieldKind kind = FieldKind::text;
    std::string_view value_name;  // For --help, such as "DEG".
    // Throws InputError for a bad value, and then leaves the scene as it was.
    std::function<void(Scene& scene, std::string_view text)> set;
    std::function<std::string(const Scene& scene)> get;
    std::function<void(Scene& scene, const Scene& source)> copy;
    std::function<void(Scene& scene, const Transition& transition)> interpolate;

    double min = 0;  // The range of a number, and whether it is whole.
    double max = 0;
    bool whole = false;
    std::span<const std::string_view> names{};  // Of a choice.
};

// What must be redone when a setting changes: at most the marks over the picture, the painting of
// the computed samples, the traced channels, or the counts. Each includes the ones before it. For
// both `tracing` and `counts`, Scene::unpainted() has all the orbits run again.
enum class Redo { marks, paint, tracing, counts };

enum class Widget { none, slider, log_slider, buttons, menu, checkbox, colour_box, text_box };

// Where a control stands in the window: the title of its fold, and its rank from the top.
struct FoldPlace {
    std::string_view fold;
    int rank = 0;
};

struct FieldControl {
    Widget widget = Widget::none;  // With none, a panel may still draw a control of its own.
    FoldPlace place{};
    const char* label = "";
    double min = 0;  // A slider's ends, where they are not those of the value's range.
    double max = 0;
    double scale = 1;         // A slider shows the value times this...
    std::string_view help{};  // ...and then needs its own tooltip.
};

// Whether a setting has any effect on a scene. If not, changing it redoes nothing, and its control
// is hidden or greyed.
struct Relevance {
    bool (*test)(const Scene& scene) = [](const Scene& /*scene*/) { return true; };
    bool greys = false;
};

struct SceneField : FieldValue {
    SceneField(std::string_view its_flag, std::string_view its_help, FieldValue value,
               Redo its_redo, FieldControl its_control = {}, Relevance its_relevance = {})
        : FieldValue(std::move(value)),
          flag(its_flag),
          help(its_help),
          redo(its_redo),
          control(its_control),
          relevance(its_relevance) {}

    std::string_view flag;  // Without its dashes. A file's key has "_" for "-".
    std::string_view help;
    Redo redo;
    FieldControl control;
    Relevance relevance;
};

// In the order of a scene file and of --help.
std::span<const SceneField> scene_fields();
const SceneField& scene_field(std::string_view flag);

// Whether the setting is an expression that may bring new letters.
bool is_formula_text(std::string_view flag);

struct Fold {
    const char* title;
    std::string_view help;
};

// The folds of the Colour tab that hold nothing but rows of the table, from the top.
std::span<const Fold> layer_folds();

// What a scene of format 1 starts from. It lacks the finer colours that new scenes have by default.
Scene format_1_scene();

// The flags that give this scene, quoted for a shell. Those at their defaults are left out.
std::string scene_flags(const Scene& scene);

}  // namespace juliascope
