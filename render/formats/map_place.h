// What the deep-zoom programs' files share: each holds a place in a parameter plane, as a centre
// and a zoom.
#pragma once

#include "render/formats/document.h"

namespace juliascope {

constexpr std::string_view burning_ship_base = "(abs(re(z)) + i abs(im(z)))";

// What a file says, and the key that says it, for messages.
struct KeyedText {
    std::string key;
    std::string text;
};

struct MapPlace {
    std::string step;
    KeyedText re;
    KeyedText im;
    KeyedText zoom;        // At 1, the picture is 4 high.
    KeyedText angle;       // In degrees, from the real axis to the screen's rightwards.
    KeyedText iterations;  // With no text, the limit chooses itself.
};

// The step baseⁿ + c, where `base` is z or a function of it. Throws InputError for a bad power.
std::string power_step(std::string_view base, const KeyedText& power);

// The map at that place, with its centre as c. Throws InputError.
Document document_at(const MapPlace& place);

// Gives the view a shear that is 2^octaves times as long in the direction `angle_deg` of the plane,
// and as much shorter across it. One beyond the limit gets the limit, and a warning about `key`.
void set_stretch(Document& document, std::string_view key, double octaves, double angle_deg);

// Throws InputError for what is no number, or one far too large for an angle or a stretch.
double small_number_of(const KeyedText& value);

}  // namespace juliascope
