// Everything that the user can set. The panels and the mouse only edit this value; the rest of the
// window notices what has changed.
#pragma once

#include "app/state/preferences.h"
#include "render/camera/c_path.h"
#include "render/compute/compute_settings.h"
#include "render/dynamics/traits.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "render/scene/scene.h"

namespace juliascope {

// Notches of the wheel that come closer together than this are one gesture.
constexpr double wheel_pause_ms = 400;

enum class Tab { explore, colour, launch, kernel, classroom, save };
constexpr std::array<std::string_view, 6> tab_names{"Explore", "Colour",    "Launch",
                                                    "Kernel",  "Classroom", "Export"};
enum class Lesson { none, precision, race, sweep, divergence, costs, streams };
// For the names of files.
constexpr std::array<std::string_view, 7> lesson_keys{
    "", "float-and-double", "race", "sweep", "divergence", "costs", "streams"};

enum class Dialog { none, gallery, entries, help, actions, quitting };

struct Controls {
    Scene scene;
    ComputeSettings settings;
    bool host_copy = false;
    bool baseline_paused = false;
    bool timings_folded = false;

    bool playing = false;  // c moves along a path.
    CPath::Shape play_shape = CPath::Shape::cardioid;
    bool diving = false;   // The autopilot zooms.
    bool cycling = false;  // The colours move.
    bool film_playing = false;
    bool drawing_path = false;  // A drag on the map draws the film's path of c.
    bool orbit_shown = false;
    bool picking_rays = false;        // A click adds the external rays that land there.
    bool crop_guide = false;          // The export's frame shows in every tab.
    bool placing_orbit_trap = false;  // The left button moves the orbit trap.
    std::size_t layer = 0;            // The layer being edited; see chosen_layer_number().
    bool seeks_exposure = false;      // The Colour tab is to scroll to the exposure slider.

    Tab tab = Tab::explore;
    Dialog dialog = Dialog::none;
    bool panel_shown = true;
    bool timeline_shown = false;
    bool exports_film = false;  // The Export tab is for the film, and not for a picture.
    PanelWidths panel_widths;
    bool side_by_side = false;  // The map and the Julia set; see panes.h.
    bool fullscreen = false;
    float ui_scale = 1;

    Lesson lesson = Lesson::none;
    bool deep_lesson = false;  // The lessons on float and double take deep-float and deep.
    double split = 0.5;        // Where float ends and double begins, as a share of the width.
    std::optional<Scene> before_detour;  // The scene before "Go where float breaks".
    bool mark_differences = false;
    bool race_with_shortcuts = false;

    // An undo or a preset may have left fewer layers than there were when one was chosen.
    [[nodiscard]] std::size_t chosen_layer_number() const {
        return std::min(layer, scene.colouring.layers.size() - 1);
    }
    [[nodiscard]] ColourLayer& chosen_layer() {
        return scene.colouring.layers[chosen_layer_number()];
    }
    void choose_base_layer() {
        layer = static_cast<std::size_t>(&scene.colouring.base() - scene.colouring.layers.data());
    }

    // These three throw InputError, and change nothing, if the layers would then pass a limit. An
    // edit is given the chosen layer's number, and returns the one to choose afterwards.
    using LayerEdit =
        std::function<std::size_t(std::vector<ColourLayer>& layers, std::size_t chosen)>;
    void change_layers(const LayerEdit& edit) {
        std::vector<ColourLayer> layers = scene.colouring.layers;
        const std::size_t chosen = edit(layers, chosen_layer_number());
        with_name("this change", [&] { check_layers(layers); });
        scene.colouring.layers = layers;
        layer = chosen;
    }
    void replace_chosen_layer(const ColourLayer& replacement) {
        change_layers([&](std::vector<ColourLayer>& layers, std::size_t chosen) {
            layers[chosen] = replacement;
            return chosen;
        });
    }
    // The new layer goes above the chosen one.
    void add_layer(const ColourLayer& added) {
        change_layers([&](std::vector<ColourLayer>& layers, std::size_t chosen) {
            layers.insert(layers.begin() + static_cast<std::ptrdiff_t>(chosen) + 1, added);
            return chosen + 1;
        });
    }

    // While the Colour tab shows a layer that has a palette, only that layer gets the new palette.
    void take_palette(const Palette& palette) {
        if (tab != Tab::colour || !chosen_layer().has_palette())
            return scene.colouring.set_palette(palette);
        chosen_layer().palette = palette;
    }

    // The view in which a click places the orbit trap. A close or a projected view cannot show the
    // trap, so the picture then stands for a span of 4 around 0.
    [[nodiscard]] View orbit_trap_view() const {
        const bool shows_it = scene.view.span.magnitude() >= 0 && !is_projected(scene.formula);
        return shows_it ? scene.view : View{{}, Decimal("4")};
    }

    [[nodiscard]] std::array<Precision, 2> lesson_precisions() const {
        return float_and_double(deep_lesson && perturbed_power(scene.formula) > 0);
    }

    // The timings shrink to a line while one colours or exports.
    [[nodiscard]] bool has_room_for_timings() const {
        return tab != Tab::colour && tab != Tab::save && tab != Tab::kernel;
    }
    [[nodiscard]] bool shows_baseline() const { return has_room_for_timings() && !timings_folded; }

    bool operator==(const Controls&) const = default;
};

}  // namespace juliascope
