// The types of Fractint that our language can write.
#pragma once

#include <string_view>

namespace juliascope {

// `params` is read as the complex numbers p1 and p2. In a Julia type, p1 is our c. In a Mandelbrot
// type, it is added to the first z.
struct FractintType {
    enum Trait : unsigned {
        never_returns = 1,    // A first z that is outside the bailout stays outside.
        by_root = 2,          // An orbit ends at a root.
        magnetic = 4,         // An orbit also ends near 1.
        tests_one_part = 8,   // The function decides which part of z meets the bailout.
        phoenix_like = 16,    // Its c and k are the parts of one value.
        zero_start_bof = 32,  // With inside=bof60 or bof61, the first z is p1 alone.
    };

    std::string_view name;
    // Besides our language it may have FN1 and FN2, which are the entry's functions of z, P1 and
    // P2, and PHOENIX. DEGREE is the whole part of p2, or of p1 if an orbit ends at a root.
    // FN1_OF_SQUARE and FN2_OF_C take z² and c.
    std::string_view step;
    std::string_view start;   // Empty in a Julia type.
    std::string_view params;  // This and the next two are defaults, for an entry that lacks them.
    std::string_view corners;
    std::string_view bailout = "4";
    unsigned traits = 0;

    [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
};

// Null if we have no type of that name.
const FractintType* find_fractint_type(std::string_view name);

// One of the functions that `function=` names, of the argument z. Empty if we lack it.
std::string_view fractint_function(std::string_view name);

}  // namespace juliascope
