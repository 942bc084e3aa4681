// What the readers of other programs' files share when they write a formula in our language.
#pragma once

#include <string>
#include <string_view>

#include "render/base/text.h"
#include "render/formats/document.h"

namespace juliascope {

// Our orbits end only at a circle, whose radius is at least min_escape_radius and |c|. A step that
// has a test of its own gets the widest circle, and ends an orbit by going to `far_away`.
constexpr double widest_radius = 1e9;
constexpr std::string_view far_away = "1e10";

// A condition that is false in the first step, since prev starts as 0.
constexpr std::string_view after_first_step = "abs(prev) > 0";

// Formulas that both XaoS and Fractint have.
constexpr std::string_view barnsley_1_step = "c (re(z) >= 0 ? z - 1 : z + 1)";
constexpr std::string_view barnsley_2_step = "c (im(c z) >= 0 ? z - 1 : z + 1)";
constexpr std::string_view barnsley_3_step = "z^2 - 1 + (re(z) > 0 ? 0 : c re(z))";
constexpr std::string_view magnet_1_step = "((z^2 + c - 1)/(2z + c - 2))^2";
constexpr std::string_view magnet_2_step =
    "((z^3 + 3(c - 1)z + (c - 1)(c - 2))/(3z^2 + 3(c - 2)z + (c - 1)(c - 2) + 1))^2";
// Manowar's prev starts as z, where ours starts as 0.
constexpr std::string_view manowar_step = "z^2 + c + (abs(prev) > 0 ? prev : z)";
// Spider's c becomes c/2 + z at each step, and the last c was z - prev².
constexpr std::string_view spider_step = "z^2 + (abs(prev) > 0 ? (3z - prev^2)/2 : c)";

// A constant as formula text. It is in brackets, unless it is a real number with no sign.
std::string constant_text(const DecimalPoint& value);

double modulus_of(const DecimalPoint& value);

// A step that ends an orbit if `step` is within `distance` of 1, as the magnets do, and else gives
// `otherwise`. Ending::both would not do, since it also ends the orbits that rest inside the set.
std::string ending_near_one(std::string_view step, double distance, std::string_view otherwise);

// Whether the scene's view is too small for double, and the formula is zⁿ + c. With a test written
// into its step, that formula would lose its fast deep method. Any other formula keeps its test.
bool needs_deep_precision(const Scene& scene, const Formula& formula);

// Where needs_deep_precision() holds, this replaces the file's test by a circle of `radius`, or at
// least 2, with a warning.
void replace_test_by_circle(Document& document, double radius);

// Checks and sets each part. A step that has a name gets that name. Throws InputError.
void set_formula(Scene& scene, const Formula& formula);

// Whether the fractal is sure to be the same above the real axis and below it.
bool is_own_mirror_image(const Scene& scene);

// Shows a scene upside down, as a program does whose imaginary axis points down.
void turn_over(Scene& scene);

}  // namespace juliascope
