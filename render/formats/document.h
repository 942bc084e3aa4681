// A scene as a file holds it.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "render/base/size.h"
#include "render/base/warnings.h"
#include "render/film/film.h"
#include "render/scene/pixel_format.h"
#include "render/scene/scene.h"

namespace juliascope {

// What an exported picture records beside its scene.
struct ExportRecord {
    Size size;
    Precision precision = Precision::automatic;  // The one that was used.
    double dpi = 0;                              // 0 if it was not sized for paper.
    PixelFormat pixels{};
    int moments = 1;            // How many were averaged, in a film's frame with motion blur.
    bool limit_chosen = false;  // Whether the scene's iteration limit was chosen for this picture.
    bool from_strip = false;    // Whether it is a zoom's frame that was made from a strip.

    bool operator==(const ExportRecord&) const = default;
};

struct Document {
    Scene scene;
    std::string name{};
    std::optional<ExportRecord> exported{};
    Warnings warnings{};  // Each names something that the file asks for and that could not be kept.
    std::optional<Film> film{};  // If the file holds one. `scene` is then its first frame.
};

// One of the scenes in a file. It is read in full only when it is chosen.
struct Entry {
    std::string name{};
    std::string problem{};           // Why we cannot show it, if that is known before it is read.
    std::function<Document()> load;  // Throws InputError.
    // Its colours alone, which we may be able to use though we cannot show the scene. Throws
    // InputError if it has none.
    std::function<Palette(Warnings&)> load_palette;
};

// For a scene that has been read already.
Entry entry_for(const Document& document);
// The same, if its palette is only our default, since the file has none.
Entry entry_with_no_colours(const Document& document);

// Checks and sets a field, from a file that calls it `key`.
void set_field(Scene& scene, std::string_view flag, std::string_view key, std::string_view text);

// From another program's iteration limit and its bailout, which is R². What is out of our range
// gets the nearest value and a warning.
void set_limits(Document& document, std::string_view maxiter, std::string_view bailout,
                std::string_view maxiter_key = "maxiter");

}  // namespace juliascope
