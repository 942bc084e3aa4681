#include "app/cli/layer_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/state/store.h"
#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/looks.h"
#include "render/formats/open.h"
#include "render/numbers/typed_values.h"
#include "render/scene/layer_fields.h"
#include "render/scene/palette_text.h"

namespace juliascope {
namespace {

// Names and lists of colours have no extension, and no folder.
bool is_file_name(const std::string& text) {
    std::error_code ignored;
    const bool is_list = text.find(':') != std::string::npos || text.starts_with('#');
    return text.find_first_of("./\\") != std::string::npos &&
           (!is_list || std::filesystem::exists(text, ignored));
}

// One from the user's library. The error lists the built-in names too.
Colouring saved_colouring(Library library, const std::string& name, const Notify& tell) {
    Store store(tell);
    store.refresh(library);
    if (const Bookmark* saved = store.named(library, name)) return saved->document.scene.colouring;
    std::vector<std::string_view> own;
    for (const Bookmark& saved : store.saved(library)) own.emplace_back(saved.document.name);
    throw InputError(fmt::format("{} is not one of: {}.{}", quote(name),
                                 join(built_in_names(library), ", "),
                                 own.empty() ? "" : " Your own are: " + join(own, ", ") + "."));
}

bool is_built_in(Library library, const std::string& name) {
    return std::ranges::count(built_in_names(library), plain_spelling(name)) > 0;
}

}  // namespace

void LayerOptions::add_to(CommandLine& command) {
    command.options.push_back(
        {"--look", "NAME|FILE",
         "A whole colouring: a name from `juliascope info`, or that of a scene file or a picture",
         [this](Text text) { look_ = look_from(text); }});
    command.options.push_back({"--layer", "TEXT",
                               "Adds a layer on top, as in 'light angle=45'; may be repeated",
                               [this](Text text) {
                                   for (const ColourLayer& layer : layers_from(text))
                                       added_.push_back(layer);
                               }});
}

std::vector<ColourLayer> LayerOptions::layers_from(std::string_view text) const {
    return parse_layers(text,
                        [this](std::string_view name) { return palette_from(std::string(name)); });
}

void LayerOptions::note_what_cannot_show(
    const Colouring& colouring, const std::function<bool(std::string_view)>& has_flag) const {
    const bool inside_is_covered =
        std::ranges::any_of(colouring.layers, [](const ColourLayer& layer) {
            return layer.shows() && layer.shows_inside() && layer.source != Source::rings &&
                   layer.mode == BlendMode::normal && layer.opacity == 1;
        });
    if (has_flag("interior") && inside_is_covered)
        tell_("a layer covers the inside, so --interior does not show. Add --inside flat.");
    if (has_flag("relief") && colouring.base().relief > 0 && !colouring.base().is_by_count())
        tell_("--relief has no effect, since the base is not coloured by the count. Try --light.");
    const auto lowest = std::ranges::find_if(colouring.layers, &ColourLayer::shows);
    if (lowest == colouring.layers.end()) return tell_("no layer shows. See their masks.");
    if (lowest->shifts())
        tell_("the lowest layer shifts, and has nothing below it to move. Give it mode=normal.");
}

void LayerOptions::apply(Colouring& colouring) const {
    if (look_) colouring = with_look(colouring, *look_);
    if (layers_) colouring.layers = *layers_;
    colouring.layers.insert(colouring.layers.end(), added_.begin(), added_.end());
    with_name("--layer", [&] { check_layers(colouring.layers); });
}

Palette LayerOptions::palette_from(const std::string& text) const {
    if (is_file_name(text)) {
        Warnings warnings;
        Palette palette = open_palette(text, warnings);
        print_warnings(text, warnings, tell_);
        return palette;
    }
    if (text.find_first_of("#,:") != std::string::npos || is_built_in(Library::palettes, text))
        return parse_palette(text);
    return saved_colouring(Library::palettes, text, tell_).base().palette;
}

Colouring LayerOptions::look_from(const std::string& text) const {
    if (is_file_name(text)) {
        const Document document = open_scene(text);
        print_warnings(text, document.warnings, tell_);
        return document.scene.colouring;
    }
    return is_built_in(Library::looks, text) ? look_named(text).document.scene.colouring
                                             : saved_colouring(Library::looks, text, tell_);
}

void print_warnings(const std::string& path, const Warnings& warnings, const Notify& tell) {
    for (const std::string& warning : warnings.all())
        tell(fmt::format("in {}, {}", quote(path), warning));
}

}  // namespace juliascope
