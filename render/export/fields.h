// The numbers that a .npy file can hold, one for each pixel.
#pragma once

#include <string>

#include "render/compute/job.h"
#include "render/compute/surface.h"

namespace juliascope {

enum class Field { count, smooth, distance, basin };
constexpr std::array<std::string_view, 4> field_names{"count", "smooth", "distance", "basin"};

// The others are 32-bit whole numbers.
constexpr bool holds_doubles(Field field) {
    return field == Field::smooth || field == Field::distance;
}

// As NumPy spells it.
constexpr std::string_view dtype_of(Field field) {
    return holds_doubles(field) ? "<f8" : "<u4";
}

Channels channels_of(Field field);

struct FieldValues {
    std::string bytes;    // For the file.
    std::size_t unknown;  // How many pixels have no known value.
};

// `results` is in host memory, and was computed for that job.
FieldValues values_of(Field field, const Job& job, const Surface& results, RowRange rows);

// A sentence for the user about `pixels` unknown values. Empty if there are none.
std::string warning_of_unknown(Field field, std::size_t pixels);

}  // namespace juliascope
