// The controls for a field of the scene that several tabs share.
#include <algorithm>

#include "app/gui/panels/panels.h"
#include "render/numbers/typed_values.h"
#include "render/scene/scene_fields.h"

namespace juliascope {

void scene_box(const PanelContext& context, const char* name, std::string_view flag) {
    const SceneField& field = scene_field(flag);
    Scene& scene = context.controls.scene;
    context.ui.text_box(name, field.help, field.get(scene), [&](const std::string& text) {
        flag == "c" ? context.session.set_c(parse_point(text)) : field.set(scene, text);
        const std::string doubt = field.kind == FieldKind::point ? doubt_about_point(text) : "";
        if (!doubt.empty()) context.session.notices.warn(doubt);
    });
}

void scene_slider(Widgets& ui, const char* name, std::string_view flag, double& value, double min,
                  double max, bool logarithmic) {
    ui.slider(name, scene_field(flag).help, value, min, max, logarithmic);
}

void draw_antialiasing(Widgets& ui, int& samples, std::string_view help) {
    constexpr std::array<std::string_view, 5> names{"off", "2×2", "3×3", "4×4", "8×8"};
    constexpr std::array values{1, 2, 3, 4, 8};
    auto chosen =
        static_cast<std::size_t>(std::find(values.begin(), values.end(), samples) - values.begin());
    ui.label("Antialiasing");
    if (ui.segments(names, help, chosen)) samples = values.at(chosen);
}

}  // namespace juliascope
