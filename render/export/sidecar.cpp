#include "render/export/sidecar.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>

#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"
#include "render/export/basin_legend.h"
#include "render/formats/scene_file.h"
#include "render/formats/text_file.h"
#include "render/formats/text_kind.h"

namespace juliascope {
namespace {

using SidecarJson = nlohmann::ordered_json;

constexpr int sidecar_format = 1;

SidecarJson pair_of(std::complex<double> z) {
    return {z.real(), z.imag()};
}

// A multiplier comes from the difference of two orbits, so its further digits are noise. Adding 0
// turns -0 into 0.
std::complex<double> to_five_places(std::complex<double> z) {
    return {std::round(z.real() * 1e5) / 1e5 + 0.0, std::round(z.imag() * 1e5) / 1e5 + 0.0};
}

SidecarJson entry_of(const Basin& basin) {
    SidecarJson entry{{"number", basin.number},
                      {"kind", basin_kind_names.at(static_cast<std::size_t>(basin.kind))}};
    entry["point"] = pair_of(basin.point);
    entry["period"] = basin.period;
    if (basin.multiplier) entry["multiplier"] = pair_of(to_five_places(*basin.multiplier));
    if (basin.in_petal) entry["in_petal"] = pair_of(*basin.in_petal);
    entry["next"] = basin.next;
    entry["ends_orbits"] = basin.ends_orbits;
    return entry;
}

// Each entry's index is its number.
SidecarJson legend_of(const Job& job, const Scene& scene) {
    SidecarJson legend = SidecarJson::array();
    legend.push_back({{"number", 0},
                      {"kind", "none"},
                      {"meaning",
                       "The orbit escapes, or its attractor was not found, or it does not arrive "
                       "within the iteration limit."}});
    for (const Basin& basin : basins_of(job, scene)) legend.push_back(entry_of(basin));
    return legend;
}

IfExists rule_for_sidecar(const std::filesystem::path& array, IfExists if_exists) {
    if (has_sidecar(array)) return if_exists;
    if (name_is_taken(sidecar_name(array))) {
        throw InputError(
            fmt::format("--sidecar would replace {}, which does not describe a .npy. Move that "
                        "file, or choose another name.",
                        quote(sidecar_name(array).string())));
    }
    return IfExists::refuse;
}

}  // namespace

std::filesystem::path sidecar_name(const std::filesystem::path& array) {
    return std::filesystem::path(array).replace_extension(".json");
}

bool has_sidecar(const std::filesystem::path& array) {
    const std::filesystem::path name = sidecar_name(array);
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(name, ignored)) return false;
    std::ifstream file(name, std::ios::binary);
    return is_sidecar(read_bytes(file, 256));
}

Sidecar::Sidecar(const std::filesystem::path& array, IfExists if_exists)
    : file_(sidecar_name(array), rule_for_sidecar(array, if_exists)) {}

void Sidecar::write(const Document& document, Field field, const Job& job) {
    SidecarJson json{{sidecar_key, sidecar_format},
                     {"field", field_names.at(static_cast<std::size_t>(field))},
                     {"dtype", dtype_of(field)},
                     {"shape", {job.size().height, job.size().width}},
                     {"iteration_limit", job.max_iter},
                     {"precision", name_of(job.precision)},
                     {"scene", scene_text(document)}};
    if (field == Field::basin) json["basins"] = legend_of(job, document.scene);
    file_.write(json.dump(2) + '\n');
}

}  // namespace juliascope
