// The flags that give a scene its list of layers: --look, --layers and --layer. They come before
// the shorthands, such as --palette, which then change that list.
#pragma once

#include <optional>

#include "app/cli/command_line.h"
#include "app/messages/notify.h"
#include "render/base/warnings.h"
#include "render/scene/colouring.h"

namespace juliascope {

class LayerOptions {
public:
    explicit LayerOptions(Notify tell) : tell_(std::move(tell)) {}

    // --layers is a row of the scene's table, so it comes through set_layers().
    void add_to(CommandLine& command);
    void set_layers(std::string_view text) { layers_ = layers_from(text); }

    // Each call adds the layers of --layer once more.
    void apply(Colouring& colouring) const;

    // Tells of a layer, or of a shorthand that was given, that cannot show in the finished
    // colouring.
    void note_what_cannot_show(const Colouring& colouring,
                               const std::function<bool(std::string_view)>& has_flag) const;

    // A built-in name, a list of colours, a file, or a name from the user's library.
    [[nodiscard]] Palette palette_from(const std::string& text) const;

private:
    [[nodiscard]] std::vector<ColourLayer> layers_from(std::string_view text) const;
    [[nodiscard]] Colouring look_from(const std::string& text) const;

    Notify tell_;
    std::optional<Colouring> look_;
    std::optional<std::vector<ColourLayer>> layers_;
    std::vector<ColourLayer> added_;
};

void print_warnings(const std::string& path, const Warnings& warnings, const Notify& tell = notify);

}  // namespace juliascope
