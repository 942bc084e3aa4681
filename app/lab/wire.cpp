#include "app/lab/wire.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace juliascope {
namespace simulator {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, line, message)

}  // namespace simulator

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Size, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spread, lower_quartile_ms, median_ms, upper_quartile_ms, runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaunchDims, grid, block, shared_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, is_error, line, column, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompileOrder, path, source, architecture, driver, part,
                                   only_diagnose)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Binary, precision, symbol, ptx, cubin, whole_ptx, registers,
                                   is_half)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Compilation, exercise, architecture, diagnostics, binaries,
                                   source_name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mistakes, wrong, unwritten, stray, first)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckOrder, compilation, limit_s, limit_is_chosen, view,
                                   view_size, view_precisions, wants_picture)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseResult, name, size, precision, is_half, dims, mistakes,
                                   is_measured, share, time, registers, occupancy, lane_use,
                                   rivals_ms, differs_from_double, coalescing, bank_ways)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckResult, grade, problem, line, hint, only_on_view, gpu,
                                   is_simulated, findings, cases, views, printed, picture_size,
                                   counts, marks)

namespace {

constexpr std::size_t length_digits = 16;

}  // namespace

template <typename Message>
std::string to_wire(const Message& message) {
    std::string bytes;
    nlohmann::json::to_cbor(nlohmann::json(message), bytes);
    return bytes += fmt::format("{:0{}}{}", bytes.size(), length_digits, wire_end);
}

template <typename Message>
std::optional<Message> take_from_wire(std::string& bytes) {
    if (!bytes.ends_with(wire_end) || bytes.size() < wire_end.size() + length_digits)
        return std::nullopt;
    const std::size_t end = bytes.size() - wire_end.size() - length_digits;
    const std::size_t start = end - std::stoul(bytes.substr(end, length_digits));
    auto message = nlohmann::json::from_cbor(std::string_view(bytes).substr(start, end - start))
                       .get<Message>();
    bytes.resize(start);
    return message;
}

template std::string to_wire(const CompileOrder&);
template std::string to_wire(const Compilation&);
template std::string to_wire(const CheckOrder&);
template std::string to_wire(const CheckResult&);
template std::optional<CompileOrder> take_from_wire(std::string&);
template std::optional<Compilation> take_from_wire(std::string&);
template std::optional<CheckOrder> take_from_wire(std::string&);
template std::optional<CheckResult> take_from_wire(std::string&);

}  // namespace juliascope
