#include "app/lab/exercise.h"

#include <fmt/format.h>

#include <array>

#include "render/base/error.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr std::string_view of_julia = "JuliaView<Real> view, unsigned* counts";
constexpr std::string_view of_histogram = "const unsigned* counts, unsigned n, unsigned* bins";

constexpr std::array table{
    Exercise{"indices", Problem::labels, Rule::none, "label",
             "unsigned* labels, unsigned width, unsigned height"},
    Exercise{"vector-add", Problem::sums, Rule::none, "add",
             "const float* a, const float* b, float* sum, unsigned n"},
    Exercise{"julia", Problem::julia, Rule::none, "julia", of_julia},
    Exercise{"grid-stride", Problem::julia, Rule::any_grid, "julia", of_julia},
    Exercise{"float-double", Problem::julia, Rule::no_double, "julia", of_julia},
    Exercise{"warp-tiles", Problem::julia, Rule::warp_tiles, "julia",
             "JuliaView<Real> view, unsigned* counts, unsigned* warps"},
    Exercise{"atomics", Problem::histogram, Rule::none, "histogram", of_histogram},
    Exercise{"shared-memory", Problem::histogram, Rule::shared_atomics, "histogram", of_histogram},
    Exercise{"shuffles", Problem::histogram, Rule::shuffles, "histogram", of_histogram},
    Exercise{"sanitizer", Problem::edges, Rule::none, "find_edges",
             "const unsigned* counts, unsigned n, unsigned* edges"},
    Exercise{"cooperative-groups", Problem::total, Rule::warp_sum, "add_up",
             "const unsigned* counts, unsigned n, unsigned* total"},
    Exercise{"transpose", Problem::transpose, Rule::good_traffic, "transpose",
             "const unsigned* picture, unsigned* transposed, unsigned width, unsigned height"},
    Exercise{"half", Problem::julia, Rule::none, "julia", of_julia, true},
    Exercise{"ladder", Problem::ladder, Rule::none, "julia",
             "juliascope::Frame<Real> frame, juliascope::Tiles tiles"},
};

}  // namespace

const Exercise& exercise_named(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Exercise& exercise : table) {
        if (exercise.name == name) return exercise;
        names.push_back(exercise.name);
    }
    throw InputError(
        fmt::format("there is no exercise {}. There are: {}.", quote(name), join(names, ", ")));
}

const Exercise& exercise_of(std::string_view source) {
    constexpr std::string_view mark = "exercise:";
    for (const std::string_view line : lines_of(source)) {
        if (!trimmed(line).starts_with("//")) continue;
        const std::string comment = lower_case(trimmed(trimmed(line).substr(2)));
        if (!comment.starts_with(mark)) continue;
        // With more words than one, it is a comment of the student's own.
        const std::vector<std::string> words = words_of(comment.substr(mark.size()), 2);
        if (words.size() == 1) return exercise_named(words[0]);
    }
    return exercise_named("julia");
}

}  // namespace juliascope
