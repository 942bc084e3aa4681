#include "app/cli/scene_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/camera/two_planes.h"
#include "render/dynamics/traits.h"
#include "render/find/unshear.h"
#include "render/formats/open.h"
#include "render/formats/presets.h"
#include "render/formats/stored_formula.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "render/scene/parameter_text.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// The scene as it looks in the other plane. A projected scene keeps its projection and its view.
Scene in_other_plane(Scene scene, const Scene& asked) {
    if (is_projected(scene.formula)) {
        scene.other_view.reset();
        scene.marks.orbits.clear();
        scene.marks.labels.clear();
        return scene;
    }
    scene = swapped(scene);
    if (!draw_the_same(scene.formula, asked.formula)) {
        scene.view = whole_view(asked);
        scene.other_view.reset();
    }
    return scene;
}

// Whether the text is an expression with parameters. Their defaults may leave it undefined.
bool waits_for_values(const std::string& text) {
    try {
        return parse_expression(text, all_variables).root().has_parameter;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

void SceneOptions::add_to(CommandLine& command) {
    command.options.push_back(
        {"--scene", "FILE", "A scene file, an exported picture, or a .par, .xpf, .kfr or .f3.toml",
         [this](Text text) { path = text; }});
    command.options.push_back(
        {"--entry", "NAME", "Which entry of a .par file", [this](Text text) { entry = text; }});
    command.options.push_back({"--preset", "NAME",
                               "A scene from the gallery; `juliascope info` lists them",
                               [this](Text text) { preset_ = preset_named(text).key; }});
    layers_.add_to(command);
    for (const SceneField& field : scene_fields()) {
        command.options.push_back(
            {fmt::format("--{}", field.flag), std::string(field.value_name),
             fmt::format("{}{} [{}]", field.help,
                         field.flag == "shear" ? "; auto undistorts the centre" : "",
                         field.get(Scene())),
             [this, &field](Text text) { set(std::string(field.flag), text); }});
    }
}

void SceneOptions::set(const std::string& flag, const std::string& text) {
    if (flag == "layers") return layers_.set_layers(text);
    if (flag == "palette") {
        palette_ = layers_.palette_from(text);
        return;
    }
    if (flag == "shear") finds_shear_ = plain_spelling(text) == "auto";
    if (flag == "shear" && finds_shear_) return;
    // --param and --variable can be checked only against the formula, so adjust() does that.
    if (flag == "param") return add_parameters(text);
    if (flag == "variable") {
        fields_.emplace_back(flag, text);
        return;
    }
    const SceneField& field = scene_field(flag);
    if (field.kind == FieldKind::list) return add_to_list(field, text);
    Scene checked;
    try {
        field.set(checked, text);
    } catch (const InputError&) {
        if (!is_formula_text(flag) || !waits_for_values(text)) throw;
    }
    if (field.kind != FieldKind::point) {
        fields_.emplace_back(flag, text);
        return;
    }
    if (const std::string doubt = doubt_about_point(text); !doubt.empty()) tell_(doubt);
    fields_.emplace_back(flag, field.get(checked));  // An expression is worked out only once.
    typed_points_.emplace_back(flag, text);
}

void SceneOptions::add_to_list(const SceneField& field, const std::string& text) {
    const std::string flag(field.flag);
    if (!has(flag)) fields_.emplace_back(flag, "");
    std::string& list =
        std::ranges::find(fields_, flag, &decltype(fields_)::value_type::first)->second;
    Scene checked;
    field.set(checked, list + "\n" + text);
    list = field.get(checked);  // An expression is worked out only once.
    if (const std::string doubt = doubt_about_point(text); flag == "orbit" && !doubt.empty())
        tell_(doubt);
}

void SceneOptions::add_parameters(const std::string& text) {
    for (const auto& [letter, value] : assignments_in(text)) {
        given_[letter] = parse_point(value, parameter_places);
        parameters_ += fmt::format(" {}={}", letter, value);
        if (const std::string doubt = doubt_about_point(value); !doubt.empty()) tell_(doubt);
    }
}

bool SceneOptions::has(std::string_view flag) const {
    return std::any_of(fields_.begin(), fields_.end(),
                       [&](const auto& field) { return field.first == flag; });
}

bool SceneOptions::names_a_view() const {
    return !path.empty() || !entry.empty() || !preset_.empty() || has("c") || has("center") ||
           has("span") || has("formula") || has("plane") || has("projection") || has("sphere") ||
           has("variable") || !given_.empty();
}

void SceneOptions::adjust(Scene& scene) const {
    layers_.apply(scene.colouring);
    apply_fields(scene);
    if (finds_shear_) scene.view.shear = undistorting_shear(scene, cancel_);
}

void SceneOptions::apply_fields(Scene& scene) const {
    const auto apply = [&](const std::string& flag, const std::string& text) {
        if (is_formula_text(flag)) offer_values(scene, given_);
        with_name("--" + flag, [&] { scene_field(flag).set(scene, text); });
    };
    // --c comes last, once the formula is known.
    for (const bool values : {false, true}) {
        for (const auto& [flag, text] : fields_) {
            if ((flag == "c") == values) apply(flag, text);
        }
    }
    // The points were worked out before the span was known, and so deep a view needs more digits.
    if (center_places_for(scene.view.span) > center_places) {
        for (const auto& [flag, text] : typed_points_) apply(flag, text);
    }
    if (!given_.empty()) apply("param", parameters_);
    if (palette_) scene.colouring.set_palette(*palette_);
}

Document SceneOptions::resolve() const {
    if (opened && !preset_.empty())
        throw InputError("a scene and --preset each give a whole scene. Leave one out.");
    if (!path.empty() && !preset_.empty())
        throw InputError("a file and --preset each give a whole scene. Leave one out.");
    if (path.empty() && !entry.empty())
        throw InputError("--entry chooses from a .par file. Add --scene FILE.");
    const bool is_new = !opened && path.empty() && preset_.empty();
    Document document = opened.value_or(Document());
    if (!preset_.empty()) document = preset_named(preset_).document;
    if (!path.empty()) document = open_scene(path, entry);
    if (!opened) print_warnings(path, document.warnings, tell_);

    layers_.apply(document.scene.colouring);

    // The precision that was recorded may not resolve another view.
    const Scene before = document.scene;
    Scene asked = before;
    apply_fields(asked);
    if (spelt_out(asked.formula).step != spelt_out(before.formula).step) {
        drop_inherited_settings(document.scene);
        asked = document.scene;
        apply_fields(asked);
    }
    // A file or a preset has a view of each plane, and --plane chooses between them.
    if (!is_new && asked.formula.plane != before.formula.plane)
        document.scene = in_other_plane(document.scene, asked);
    if (asked.formula.sphere.shown != before.formula.sphere.shown)
        document.scene.view = whole_view(asked);
    apply_fields(document.scene);
    if (is_new) {
        take_first_view(document.scene);
        apply_fields(document.scene);
        const bool is_typed =
            has("formula") && find_named_formula(document.scene.formula.step) == nullptr;
        if (is_typed && !has("center") && !has("span")) {
            document.scene.view = framed_view(document.scene);
            apply_fields(document.scene);
        }
    }
    if (finds_shear_) document.scene.view.shear = undistorting_shear(document.scene, cancel_);
    const bool same_view = same_set(document.scene, before) && document.scene.view == before.view;
    if (document.exported && (!same_view || has("precision")))
        document.exported->precision = Precision::automatic;
    if (document.exported && has("max-iter")) document.exported->limit_chosen = false;
    if (document.exported && document.exported->limit_chosen && !same_view) {
        document.scene.leave_limit_open();
        apply_fields(document.scene);
    }
    note_letters(document.scene, before);
    layers_.note_what_cannot_show(document.scene.colouring,
                                  [this](auto flag) { return has(flag); });
    return document;
}

void SceneOptions::note_letters(const Scene& scene, const Scene& before) const {
    if (has("c") && given_.contains('c'))
        throw InputError("c is given twice, by --c and by --param. Leave one out.");
    if (has("k") && given_.contains('k'))
        throw InputError("k is given twice, by --k and by --param. Leave one out.");
    if (has("c") && !letter_values(scene).contains('c')) {
        tell_(
            fmt::format("the formula has no c, so --c has no effect. Its variable is set by "
                        "--param {}=RE,IM.",
                        scene.formula.variable));
    }
    LetterValues known = letter_values(before);
    known.insert(given_.begin(), given_.end());
    if (const std::string note = note_on_defaults(scene, known); !note.empty())
        tell_(note + " Set others with --param.");
}

}  // namespace juliascope
