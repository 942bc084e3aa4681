// Making, reading, saving and moving scenes.
#include "python/library/attempt.h"
#include "python/library/keywords.h"
#include "render/base/text.h"
#include "render/camera/two_planes.h"
#include "render/dynamics/traits.h"
#include "render/formats/scene_file.h"
#include "render/numbers/typed_values.h"
#include "render/scene/scene_fields.h"

namespace juliascope::library {
namespace {

SharedScene shared(Document document) {
    return {std::make_shared<const Document>(std::move(document))};
}

// What an export has recorded holds only for its own view. So the limit is chosen afresh.
std::optional<SharedScene> changed(Call& call, const SharedScene& old,
                                   const std::function<void(Scene&)>& change) {
    return attempt(call, [&] {
        Scene scene = old.document->scene;
        if (old.document->exported && old.document->exported->limit_chosen)
            scene.leave_limit_open();
        change(scene);
        return shared({scene});
    });
}

Offset checked_offset(double x, double y) {
    if (std::isfinite(x) && std::isfinite(y)) return {x, y};
    throw InputError("x and y must be finite numbers.");
}

}  // namespace

std::optional<SharedScene> make_scene(Call& call, const std::optional<SharedScene>& base,
                                      const Keywords& keywords) {
    return attempt(call, [&] {
        SceneOptions options(notes_for(call), &call.cancel);
        if (base) options.opened = *base->document;
        CommandLine command{"Scene", "", {}};
        options.add_to(command);
        apply_keywords(command, keywords);
        return shared(options.resolve());
    });
}

std::optional<SharedScene> scene_from_text(Call& call, const std::string& text) {
    return attempt(call, [&] {
        const Document document = read_scene_text(text);
        for (const std::string& warning : document.warnings.all()) call.notes.push_back(warning);
        return shared(document);
    });
}

std::string text_of(const SharedScene& scene) {
    return scene_text(*scene.document);
}

Keywords fields_of(const SharedScene& scene) {
    Keywords fields;
    for (const SceneField& field : scene_fields())
        fields.emplace_back(keyword_for(std::string(field.flag)), field.get(scene.document->scene));
    return fields;
}

std::optional<bool> save_scene(Call& call, const SharedScene& scene, const std::string& path) {
    return attempt(call, [&] {
        // Otherwise a scene could overwrite the picture that it was loaded from.
        if (!lower_case(path).ends_with(".toml"))
            throw InputError(quote(path) + " cannot be a scene file. End its name in .toml.");
        write_file(path, text_of(scene), IfExists::replace);
        return true;
    });
}

std::optional<SharedScene> panned(Call& call, const SharedScene& scene, double x, double y) {
    return changed(call, scene,
                   [&](Scene& moved) { moved.view = panned(moved.view, checked_offset(x, y)); });
}

std::optional<SharedScene> zoomed(Call& call, const SharedScene& scene, double factor, double x,
                                  double y) {
    return changed(call, scene, [&](Scene& moved) {
        if (!std::isfinite(factor) || factor <= 0)
            throw InputError("the factor of a zoom must be a finite number above 0.");
        moved.view = zoomed(moved.view, factor, checked_offset(x, y));
    });
}

std::optional<SharedScene> swapped(Call& call, const SharedScene& scene) {
    return changed(call, scene, [](Scene& moved) { moved = swapped(moved); });
}

std::optional<SharedScene> whole(Call& call, const SharedScene& scene) {
    return changed(call, scene, [](Scene& moved) { moved.view = whole_view(moved); });
}

std::optional<SharedScene> with_c(Call& call, const SharedScene& scene, const std::string& c) {
    return changed(call, scene, [&](Scene& moved) {
        const DecimalPoint earlier = moved.c;
        moved.c = with_name("--c", [&] { return parse_point(c, c_places_for(moved.view.span)); });
        follow_c(moved, earlier, map_power(moved.formula));
    });
}

std::pair<double, double> place_of_c(const SharedScene& scene) {
    const Offset place = place_in(scene.document->scene.view, scene.document->scene.c);
    return {place.x, place.y};
}

}  // namespace juliascope::library
