#include "app/bench/recording.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cuda/launch/kernel_info.h"
#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"
#include "render/formats/text_file.h"
#include "render/formats/text_kind.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace embedded {

std::string_view h100_json();

}  // namespace embedded
namespace {

// A whole benchmark has about 400.
constexpr std::size_t most_recorded_rows = 4000;

// One JSON object. Whatever comes out of it is fit to show and to compute with.
class Fields {
public:
    explicit Fields(const nlohmann::json& object) : object_(object) {}

    [[nodiscard]] bool has(const char* key) const {
        return object_.contains(key) && !object_[key].is_null();
    }

    [[nodiscard]] std::string text(const char* key) const {
        if (!has(key) || !object_[key].is_string()) refuse(key, "text");
        return plain_text(object_[key].get_ref<const std::string&>(), 60);
    }

    [[nodiscard]] double number(const char* key, double least, double most) const {
        if (!has(key) || !object_[key].is_number() || object_[key] < least || object_[key] > most)
            refuse(key, fmt::format("a number from {:g} to {:g}", least, most));
        return object_[key];
    }

    [[nodiscard]] int whole(const char* key, double most) const {
        return static_cast<int>(number(key, 1, most));
    }

    [[nodiscard]] double time(const char* key) const { return number(key, 1e-6, 1e12); }

    [[nodiscard]] std::optional<double> optional(const char* key, double most) const {
        return has(key) ? std::optional(number(key, 0, most)) : std::nullopt;
    }

    template <typename Enum>
    [[nodiscard]] Enum choice(const char* key, std::span<const std::string_view> names) const {
        const auto found = std::ranges::find(names, text(key));
        if (found == names.end()) refuse(key, "one of " + join(names, ", "));
        return static_cast<Enum>(found - names.begin());
    }

    [[nodiscard]] bool is_true(const char* key) const { return has(key) && object_[key] == true; }

private:
    [[noreturn]] static void refuse(const char* key, const std::string& what) {
        throw InputError(fmt::format("\"{}\" must be {}.", key, what));
    }

    const nlohmann::json& object_;
};

Measurement row_from(const Fields& fields, Part part) {
    Measurement row;
    row.part = part;
    row.label = fields.text("label");
    if (part == Part::costs || part == Part::streams) row.cost = fields.text("cost");
    row.scene = fields.text("scene");
    if (fields.has("formula")) row.formula = fields.text("formula");
    row.size = {fields.whole("width", 1e6), fields.whole("height", 1e6)};
    row.max_iter = static_cast<std::uint32_t>(fields.number("max_iter", 1, max_iteration_limit));
    row.precision = fields.choice<Precision>("precision", precision_names);
    row.settings.backend = fields.choice<BackendChoice>("backend", backend_names);
    row.settings.launch.kernel = fields.text("kernel");
    row.settings.shortcuts = fields.is_true("shortcuts");
    if (part == Part::sweep) {
        row.settings.launch.block = {fields.whole("block_width", max_block_threads),
                                     fields.whole("block_height", max_block_threads)};
    }
    row.time = {fields.time("lower_quartile_ms"), fields.time("median_ms"),
                fields.time("upper_quartile_ms"), fields.whole("runs", 1e6)};
    row.sample_share = fields.number("sample_share", 0, 1);
    row.speedup = fields.optional("speedup", 1e12);
    row.peak_fraction = fields.optional("peak_fraction", 1e6);
    row.occupancy = fields.optional("occupancy", 1);
    row.differs_from_exact = fields.optional("differs_from_exact", 1);
    row.differs_from_double = fields.optional("differs_from_double", 1);
    return row;
}

// As when `bench --json` is saved with 2>&1.
bool starts_with_a_note(std::string_view text) {
    return trimmed(text).starts_with("juliascope:");
}

nlohmann::json parsed(std::string_view text) {
    require_utf8(text);
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        if (starts_with_a_note(text))
            throw InputError(
                "it begins with a note from standard error. Save standard output alone.");
        const std::string_view why = error.what();
        throw InputError(fmt::format("it is not JSON: {}. `juliascope bench --json` writes a run.",
                                     plain_text(why.substr(why.find(' ') + 1), 120)));
    }
}

}  // namespace

std::string Recording::label() const {
    std::string machine = "Recorded: " + (gpu.empty() ? cpu : gpu);
    if (path.empty()) return machine;
    return fmt::format("{} ({})", machine, plain_text(path.filename().string(), 40));
}

Recording read_recording(std::string_view json) {
    const nlohmann::json report = parsed(json);
    if (!report.contains("machine") || !report.contains("results"))
        throw InputError("it is JSON, but not what `juliascope bench --json` writes.");
    Recording recording;
    const Fields machine(report["machine"]);
    recording.cpu = machine.text("cpu");
    if (machine.has("gpu")) {
        recording.gpu = machine.text("gpu");
        recording.float_to_double_ratio = machine.whole("float_to_double_ratio", 1e6);
    }
    for (const Part part : {Part::race, Part::sweep, Part::costs, Part::streams}) {
        const char* key = part_keys.at(static_cast<std::size_t>(part));
        if (!report.contains(key)) continue;  // An older release has fewer.
        for (int number = 1; const nlohmann::json& fields : report[key]) {
            if (recording.rows.size() == most_recorded_rows)
                throw InputError(fmt::format("it has over {} rows.", most_recorded_rows));
            recording.rows.push_back(with_name(fmt::format("in row {} of \"{}\",", number++, key),
                                               [&] { return row_from(Fields(fields), part); }));
        }
    }
    if (recording.rows.empty())
        throw InputError("it has no race, sweep, costs or streams. Run bench with no --parts.");
    return recording;
}

Recording open_recording(const std::filesystem::path& path) {
    Recording recording = with_name(fmt::format("cannot open {}:", quote(path.string())),
                                    [&] { return read_recording(read_text_file(path)); });
    recording.path = full_path(path);
    return recording;
}

bool is_recording(const std::filesystem::path& path) {
    if (lower_case(path.extension().string()) == ".json") return true;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return false;  // A pipe is read only once.
    try {
        std::ifstream file = open_for_reading(path);
        const std::string start = decoded_text(read_bytes(file, 64));
        return is_json(start) || starts_with_a_note(start);
    } catch (const InputError&) {
        return false;  // Opening it as a scene will say what is wrong.
    }
}

Recording shipped_recording() {
    return read_recording(embedded::h100_json());
}

}  // namespace juliascope
