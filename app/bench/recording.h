// An earlier run of `bench --json`, perhaps from another machine, read back for the classroom.
#pragma once

#include <filesystem>

#include "app/bench/measurement.h"

namespace juliascope {

struct Recording {
    std::filesystem::path path;  // Empty for the program's own.
    std::string cpu;
    std::string gpu;  // Empty if it had none.
    int float_to_double_ratio = 0;
    std::vector<Measurement> rows;  // Of the race, the sweep, the costs and the streams.

    // It always says that this is recorded, as in "Recorded: NVIDIA H100 (node.json)".
    [[nodiscard]] std::string label() const;
};

// Both throw InputError.
Recording read_recording(std::string_view json);
Recording open_recording(const std::filesystem::path& path);

// Whether it is meant as one: its name ends in .json, or it starts as JSON does.
bool is_recording(const std::filesystem::path& path);

// assets/h100.json, for machines with no GPU.
Recording shipped_recording();

}  // namespace juliascope
