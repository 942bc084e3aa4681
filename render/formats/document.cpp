#include "render/formats/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/base/error.h"
#include "render/numbers/typed_values.h"
#include "render/scene/scene_fields.h"

namespace juliascope {

Entry entry_for(const Document& document) {
    return {.name = document.name,
            .load = [document] { return document; },
            .load_palette = [palette = document.scene.colouring.base().palette](
                                Warnings& /*warnings*/) { return palette; }};
}

Entry entry_with_no_colours(const Document& document) {
    Entry entry = entry_for(document);
    entry.load_palette = [](Warnings& /*warnings*/) -> Palette {
        throw InputError("it holds no colours.");
    };
    return entry;
}

void set_field(Scene& scene, std::string_view flag, std::string_view key, std::string_view text) {
    with_name(key, [&] { scene_field(flag).set(scene, text); });
}

void set_limits(Document& document, std::string_view maxiter, std::string_view bailout,
                std::string_view maxiter_key) {
    const auto within = [&](std::string_view key, std::string_view text, double min, double max) {
        const double value = with_name(key, [&] { return parse_number(text, 0, 1e300); });
        const double kept = std::clamp(value, min, max);
        if (kept != value)
            document.warnings.add(
                fmt::format("{} {} cannot be kept, and becomes {}.", key, quote(text), kept));
        return kept;
    };
    document.scene.fix_limit(
        static_cast<std::uint32_t>(within(maxiter_key, maxiter, 1, max_iteration_limit)));
    document.scene.escape_radius = std::sqrt(within("bailout", bailout, 4, 1e18));
}

}  // namespace juliascope
