// The numbers that a .npy file can hold, one for each pixel.
#pragma once

#include <string>

#include "render/compute/job.h"
#include "render/compute/surface.h"

namespace juliascope {

enum class Field { count, smooth, distance, basin, shade };
constexpr std::array<std::string_view, 5> field_names{"count", "smooth", "distance", "basin",
                                                      "shade"};

// The other fields are 32-bit unsigned integers.
constexpr bool holds_doubles(Field field) {
    return field == Field::smooth || field == Field::distance || field == Field::shade;
}

// The colouring to plan a field's job with, from that of the scene. Throws InputError if the field
// is a shade, and the scene has none.
Colouring colouring_for(Field field, const Colouring& of_scene);

// Here and below, `colouring` is what colouring_for() gave. Only a shade needs it.
Channels channels_of(Field field, const Colouring& colouring = {});

// The type of a field's values, as NumPy spells it.
constexpr std::string_view dtype_of(Field field) {
    return holds_doubles(field) ? "<f8" : "<u4";
}

struct FieldValues {
    std::string bytes;    // For the file.
    std::size_t unknown;  // How many pixels have no known value.
};

// `results` is in host memory, and was computed for that job.
FieldValues values_of(Field field, const Job& job, const Surface& results, RowRange rows,
                      const Colouring& colouring = {});

// A sentence for the user about `pixels` unknown values. Empty if there are none.
std::string warning_of_unknown(Field field, std::size_t pixels);

}  // namespace juliascope
