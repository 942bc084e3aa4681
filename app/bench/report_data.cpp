// The report for programs: JSON and CSV, with the same fields.
#include <nlohmann/json.hpp>

#include "app/bench/report.h"

namespace juliascope {
namespace {

using Json = nlohmann::ordered_json;

template <typename T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

// A null marks a field that does not apply.
Json fields_of(const Measurement& row) {
    const auto only = [](bool applies, const Json& value) { return applies ? value : Json(); };
    const Size block = row.settings.launch.block.value_or(Size{});
    return {
        {"part", part_names.at(static_cast<std::size_t>(row.part))},
        {"cost", only(!row.cost.empty(), row.cost)},
        {"label", row.label},
        {"scene", row.scene},
        {"width", row.size.width},
        {"height", row.size.height},
        {"max_iter", row.max_iter},
        {"precision", name_of(row.precision)},
        {"backend", name_of(row.settings.backend)},
        {"kernel", row.kernel()},
        {"shortcuts", row.settings.shortcuts},
        {"threads", only(!row.on_gpu() || row.stages, row.settings.threads)},
        {"block_width", only(row.occupancy.has_value(), block.width)},
        {"block_height", only(row.occupancy.has_value(), block.height)},
        {"blocks", only(row.occupancy.has_value(), row.settings.launch.grid)},
        {"median_ms", row.time.median_ms},
        {"lower_quartile_ms", row.time.lower_quartile_ms},
        {"upper_quartile_ms", row.time.upper_quartile_ms},
        {"runs", row.time.runs},
        {"scattered", row.time.scattered()},
        {"estimated", row.sample_share < 1},
        {"sample_share", row.sample_share},
        {"iterations", only(row.part != Part::exports && row.part != Part::stack, row.iterations)},
        {"speedup", or_null(row.speedup)},
        {"peak_fraction", or_null(row.peak_fraction)},
        {"scene_to_counts_ms", or_null(row.scene_to_counts_ms)},
        {"occupancy", or_null(row.occupancy)},
        {"lane_use", or_null(row.lane_use)},
        {"differs_from_exact", or_null(row.differs_from_exact)},
        {"differs_from_double", or_null(row.differs_from_double)},
    };
}

// These come last in a line of CSV, so that the older columns keep their places.
Json later_fields_of(const Measurement& row) {
    Json fields{{"samples", or_null(row.samples)}, {"frames", or_null(row.frames)}};
    for (std::size_t i = 0; i < export_stage_names.size(); ++i) {
        fields[std::string(export_stage_names[i]) + "_ms"] =
            row.stages ? Json(row.stages->ms.at(i)) : Json();
    }
    fields["formula"] = row.formula.empty() ? Json() : Json(row.formula);
    fields["with_fractions_ms"] = or_null(row.with_fractions_ms);
    fields["preparation_ms"] = or_null(row.preparation_ms);
    return fields;
}

Json fields_of(const MachineReport& machine) {
    Json fields{{"juliascope", JULIASCOPE_VERSION},
                {"cpu", machine.cpu},
                {"instruction_set", machine.instruction_set},
                {"cpu_threads", machine.threads},
                {"gpu", nullptr}};
    if (machine.gpu) {
        fields.update({{"gpu", machine.gpu->name},
                       {"architecture", machine.gpu->architecture},
                       {"multiprocessors", machine.gpu->multiprocessors},
                       {"cuda_toolkit", machine.cuda.toolkit},
                       {"cuda_driver", machine.cuda.driver},
                       {"float_to_double_ratio", machine.gpu->float_to_double_ratio},
                       {"float_fma_per_second", machine.float_peak},
                       {"double_fma_per_second", machine.double_peak}});
    }
    return fields;
}

std::string csv_cell(const Json& value) {
    if (value.is_null()) return "";
    if (!value.is_string()) return value.dump();
    const auto& text = value.get_ref<const std::string&>();
    if (text.find_first_of(",\"") == std::string::npos) return text;
    std::string cell = "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

}  // namespace

std::string as_json(const BenchReport& report) {
    Json json{{"machine", fields_of(report.machine)}};
    for (const char* key : part_keys) json[key] = Json::array();
    for (const Measurement& row : report.rows) {
        Json all = fields_of(row);
        all.update(later_fields_of(row));
        Json fields;
        for (const auto& [key, value] : all.items()) {
            if (!value.is_null()) fields[key] = value;
        }
        json[part_keys.at(static_cast<std::size_t>(row.part))].push_back(fields);
    }
    json["notes"] = report.notes;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string as_csv(const BenchReport& report) {
    const Json machine = fields_of(report.machine);
    const auto line = [&](const Measurement& row, bool heading) {
        Json fields = fields_of(row);
        fields.update(machine);
        fields.update(later_fields_of(row));
        std::string text;
        for (const auto& [key, value] : fields.items())
            text += (heading ? key : csv_cell(value)) + ",";
        text.back() = '\n';
        return text;
    };
    std::string text = line({}, true);
    for (const Measurement& row : report.rows) text += line(row, false);
    return text;
}

}  // namespace juliascope
