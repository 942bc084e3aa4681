// What the rows of scene_fields.h and layer_fields.h are made of: a function for each type of
// value, and the usual ways to interpolate one.
#pragma once

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <vector>

#include "render/numbers/typed_values.h"
#include "render/scene/palette_text.h"
#include "render/scene/scene_fields.h"

// Names a member of a Scene, as in JULIASCOPE_AT(colouring.exposure). C++'s own pointers to
// members reach only one level down.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `path` is a chain of names.
#define JULIASCOPE_AT(path) (+[](const Scene& scene) -> auto& { return scene.path; })

namespace juliascope::fields {

template <typename T, typename Owner = Scene>
using Member = const T& (*)(const Owner& owner);

// Gives the value at a moment between two keyframes, from the value in each.
template <typename T, typename Owner = Scene>
using Interpolation =
    std::type_identity_t<T (*)(const T& from, const T& to, const TransitionOf<Owner>& transition)>;

template <typename Owner>
double linear(const double& from, const double& to, const TransitionOf<Owner>& transition) {
    return std::lerp(from, to, transition.t);
}

template <typename T, typename Owner>
T nearer(const T& from, const T& to, const TransitionOf<Owner>& transition) {
    return transition.t < 0.5 ? from : to;
}

template <typename T>
T larger(const T& from, const T& to, const Transition& /*transition*/) {
    return std::max(from, to);
}

template <typename T>
T held(const T& from, const T& /*to*/, const Transition& /*transition*/) {
    return from;
}

// A value of any type, given how to parse and print it.
template <typename T, typename Owner, typename Parse, typename Print>
FieldValueOf<Owner> custom(Member<T, Owner> member, FieldKind kind, std::string_view value_name,
                           Parse parse, Print print, Interpolation<T, Owner> between) {
    const auto in = [member](Owner& owner) -> T& { return const_cast<T&>(member(owner)); };
    return {kind,
            value_name,
            [=](Owner& owner, std::string_view text) { in(owner) = parse(text); },
            [=](const Owner& owner) { return std::string(print(member(owner))); },
            [=](Owner& owner, const Owner& source) { in(owner) = member(source); },
            [=](Owner& owner, const TransitionOf<Owner>& transition) {
                in(owner) = between(member(transition.from), member(transition.to), transition);
            }};
}

// The fewest digits that read back as the same number.
inline std::string number_text(double value) {
    return Decimal::shortest(value).text();
}

template <typename Owner>
FieldValueOf<Owner> number(Member<double, Owner> member, double min, double max,
                           Interpolation<double, Owner> between = linear,
                           std::string_view value_name = "X") {
    FieldValueOf<Owner> value = custom(
        member, FieldKind::number, value_name,
        [=](std::string_view text) { return parse_number(text, min, max); }, number_text, between);
    value.min = min;
    value.max = max;
    return value;
}

template <typename Owner>
FieldValueOf<Owner> whole_number(Member<int, Owner> member, int min, int max,
                                 Interpolation<int, Owner> between = nearer) {
    FieldValueOf<Owner> value = custom(
        member, FieldKind::number, "N",
        [=](std::string_view text) { return static_cast<int>(parse_integer(text, min, max)); },
        [](int whole) { return std::to_string(whole); }, between);
    value.min = min;
    value.max = max;
    value.whole = true;
    return value;
}

// For an enumeration whose values are the positions of their `names`.
template <typename Enum, typename Owner>
FieldValueOf<Owner> choice(Member<Enum, Owner> member, std::span<const std::string_view> names,
                           Interpolation<Enum, Owner> between = nearer) {
    FieldValueOf<Owner> value = custom(
        member, FieldKind::text, "NAME",
        [=](std::string_view text) { return parse_enum<Enum>(text, names); },
        [=](Enum chosen) { return names[static_cast<std::size_t>(chosen)]; }, between);
    value.names = names;
    return value;
}

template <typename Owner>
FieldValueOf<Owner> on_off(Member<bool, Owner> member,
                           Interpolation<bool, Owner> between = nearer) {
    return custom(
        member, FieldKind::boolean, "on|off", parse_switch,
        [](bool on) { return on ? "on" : "off"; }, between);
}

template <typename Owner>
FieldValueOf<Owner> colour(Member<Rgb, Owner> member) {
    return custom(member, FieldKind::text, "RRGGBB", parse_colour, colour_text,
                  [](const Rgb& from, const Rgb& to, const TransitionOf<Owner>& transition) {
                      return mixed(from, to, transition.t);
                  });
}

// An expression such as 1/3 is worked out to `places` decimal places.
template <typename Owner>
FieldValueOf<Owner> point(Member<DecimalPoint, Owner> member, long places,
                          Interpolation<DecimalPoint, Owner> between) {
    return custom(
        member, FieldKind::point, "RE,IM",
        [=](std::string_view text) { return parse_point(text, places); },
        std::mem_fn(&DecimalPoint::text), between);
}

// The later parts of the table, which scene_fields() joins to the first.
std::vector<SceneField> colouring_rows();
std::vector<SceneField> mark_rows();
std::vector<SceneField> ray_rows();

}  // namespace juliascope::fields
