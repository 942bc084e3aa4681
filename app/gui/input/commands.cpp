#include "app/gui/input/commands.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/gui/controls/new_layers.h"
#include "app/gui/input/actions.h"
#include "app/gui/platform/keys.h"
#include "app/gui/session/search.h"
#include "render/base/text.h"
#include "render/formats/looks.h"
#include "render/scene/layer_fields.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

std::vector<NamedCommand> fixed_commands() {
    std::vector<NamedCommand> all;
    for (const ActionEntry& entry : action_table()) {
        if (entry.action == Action::find_action) continue;
        all.push_back({entry.name, entry.menu, key_text(entry.keys),
                       [&entry](Session& session) { session.perform(entry.action); }});
    }
    for (std::size_t i = 0; i < tab_names.size(); ++i) {
        all.push_back({std::string(tab_names[i]) + " tab", "Panel", "", [i](Session& session) {
                           session.controls.tab = static_cast<Tab>(i);
                           session.controls.panel_shown = true;
                       }});
    }
    for (std::size_t i = 0; i < precision_names.size(); ++i) {
        all.push_back(
            {"Precision: " + std::string(precision_names[i]), "Setting", "", [i](Session& session) {
                 session.controls.scene.precision = static_cast<Precision>(i);
             }});
    }
    for (const NamedFormula& named : named_formulas()) {
        all.push_back({"Formula: " + named.name, "Setting", "", [&named](Session& session) {
                           session.motion.stop(session.controls);
                           begin_formula(session.controls.scene, named);
                       }});
    }
    return all;
}

void show_colours(Session& session) {
    session.controls.tab = Tab::colour;
    session.controls.panel_shown = true;
}

void add_colour_commands(std::vector<NamedCommand>& all, const Store& store) {
    const auto add_look = [&](const Document& look, std::string_view key) {
        all.push_back({"Look: " + look.name,
                       fmt::format("Colour{}{}", key.empty() ? "" : ", ", key), "",
                       [&look](Session& session) {
                           Colouring& colouring = session.controls.scene.colouring;
                           colouring = with_look(colouring, look.scene.colouring);
                           session.controls.choose_base_layer();
                       }});
    };
    const auto add_palette = [&](const Palette& palette) {
        all.push_back({"Palette: " + palette.name, "Colour", "",
                       [&palette](Session& session) { session.controls.take_palette(palette); }});
    };
    for (const Bookmark& saved : store.saved(Library::looks)) add_look(saved.document, "");
    for (const Preset& look : looks())
        add_look(look.document, lower_case(look.document.name) == look.key ? "" : look.key);
    for (const Bookmark& saved : store.saved(Library::palettes))
        add_palette(saved.document.scene.colouring.base().palette);
    for (const Palette& palette : palettes()) add_palette(palette);
    for (const NewLayer& one : new_layers) {
        all.push_back(
            {fmt::format("Add layer: {}", one.name), "Colour", "", [&one](Session& session) {
                 session.controls.add_layer(parse_layer(one.text));
                 show_colours(session);
             }});
    }
    for (const char* name :
         {"Exposure (brightness)", "Contrast", "Saturation", "Interior colour"}) {
        all.push_back({name, "Colour", "", [](Session& session) {
                           session.controls.seeks_exposure = true;
                           show_colours(session);
                       }});
    }
}

NamedCommand command_to_open(const GalleryItem& item) {
    const Document& document = *item.document;
    if (item.bookmark == nullptr)
        return {document.name, "Preset", "",
                [&document](Session& session) { session.show_preset(document); }};
    return {document.name, "Bookmark", "",
            [&document](Session& session) { session.show(document, quote(document.name)); }};
}

}  // namespace

std::vector<NamedCommand> find_commands(const Session& session, std::string_view search) {
    std::vector<NamedCommand> found = fixed_commands();
    add_colour_commands(found, session.store);
    std::erase_if(found, [&](const NamedCommand& command) {
        return !matches_search(command.name + " " + command.kind, search);
    });
    for (const GalleryGroup& group : gallery_groups(session.store.bookmarks(), search)) {
        for (const GalleryItem& item : group.items) found.push_back(command_to_open(item));
    }
    const std::string start = lower_case(trimmed(search));
    std::stable_partition(found.begin(), found.end(), [&](const NamedCommand& command) {
        return lower_case(command.name).starts_with(start);
    });
    return found;
}

}  // namespace juliascope
