// One row of a table of settings. Its owner is a Scene (scene_fields.h) or one layer of a colouring
// (layer_fields.h).
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace juliascope {

// A moment on the way from one keyframe to the next.
template <typename Owner>
struct TransitionOf {
    const Owner& from;
    const Owner& to;
    double t;  // From 0 to 1.
};

// How a scene file spells a value. The text of a list has a line for each item, or is "none". Its
// flag may be repeated.
enum class FieldKind { point, text, number, boolean, list };

// How to read and write one member of its owner. field_values.h makes one for each type.
template <typename Owner>
struct FieldValueOf {
    FieldKind kind = FieldKind::text;
    std::string_view value_name;  // For --help, such as "DEG".
    // Throws InputError for a bad value, and then leaves the owner as it was.
    std::function<void(Owner& owner, std::string_view text)> set;
    std::function<std::string(const Owner& owner)> get;
    std::function<void(Owner& owner, const Owner& source)> copy;
    std::function<void(Owner& owner, const TransitionOf<Owner>& transition)> interpolate;

    double min = 0;  // The range of a number, and whether it is whole.
    double max = 0;
    bool whole = false;
    std::span<const std::string_view> names{};  // Of a choice.
    bool is_shorthand = false;  // Whether it only stands for a setting of one of the layers.
};

// What must be redone when a setting changes: the marks over the picture, the painting of the
// computed samples, or the counts. Each includes the ones before it. Whether a change of the layers
// also needs new orbits is for Colouring::for_orbits() to tell.
enum class Redo { marks, paint, counts };

enum class Widget { none, slider, log_slider, buttons, menu, checkbox, colour_box, text_box, list };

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

// Whether a setting has any effect on its owner. If not, changing it redoes nothing, and its
// control is hidden or greyed.
template <typename Owner>
struct RelevanceOf {
    bool (*test)(const Owner& owner) = [](const Owner& /*owner*/) { return true; };
    bool greys = false;
};

template <typename Owner>
struct FieldOf : FieldValueOf<Owner> {
    FieldOf(std::string_view its_flag, std::string_view its_help, FieldValueOf<Owner> value,
            Redo its_redo, FieldControl its_control = {}, RelevanceOf<Owner> its_relevance = {})
        : FieldValueOf<Owner>(std::move(value)),
          flag(its_flag),
          help(its_help),
          redo(its_redo),
          control(its_control),
          relevance(its_relevance) {}

    std::string_view flag;  // Without its dashes. A file's key has "_" for "-".
    std::string_view help;
    Redo redo;
    FieldControl control;
    RelevanceOf<Owner> relevance;
};

}  // namespace juliascope
