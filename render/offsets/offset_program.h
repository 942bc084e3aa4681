// A formula's start and step for a pixel's offset from a reference orbit, as graphs that every
// device runs. render/orbit/offset_table.h names their inputs and outputs.
//
// A graph reads the reference from a table. Each row takes an orbit from one point to the next, and
// has a link: another reference orbit, to which a pixel is rebased if it has come nearer to that.
#pragma once

#include "render/dynamics/exact_formula.h"
#include "render/formula/exact_functions.h"
#include "render/orbit/loop.h"
#include "render/orbit/offset_table.h"

namespace juliascope {

// The first columns of each row, which the host fills in itself.
namespace offset_column {
constexpr std::size_t least = 0;  // A step in double is valid only if its new offset is above this.
constexpr std::size_t skip_below = 1;  // A new offset below this may be able to skip.
// A pixel follows the link once |offset|² is this share of its squared distance from there.
constexpr std::size_t share = 2;
constexpr std::size_t link_row = 3;  // The first row of the linked orbit.
constexpr std::size_t link_z = 4;    // The next point less the linked orbit's first, in two parts.
constexpr std::size_t link_prev = 6;
constexpr std::size_t first_exact = 8;
constexpr std::size_t first_row = least;  // In a start's row: the row of its first step.
}  // namespace offset_column

// The first headings. After them comes the first row of each critical point's orbit, and then that
// of each of OffsetProgram::asymptotic_starts, or 0 if it has none.
namespace offset_heading {
enum : std::uint8_t { most_exponent, least_step, first_critical_row };
}  // namespace offset_heading

struct OffsetProgram {
    // What the graphs depend on, beside the formula.
    struct Shape {
        std::vector<Complex<double>> critical_points{};
        double radius_squared = 0;
        bool moves_starts = false;  // Whether the view is so wide that each c has its own starts.
        bool grazes = false;  // Whether a reference is too near the escape circle for a double.
    };

    struct Code {
        Graph start;
        Graph step;
        Tape step_tape;
        std::string key;  // Codes with the same key are the same.
    };

    // A graph's results in big numbers, and what they are worked out from.
    struct Reference {
        ExactValue next;
        Exact size;                  // Of the next point.
        std::vector<Exact> columns;  // From offset_column::first_exact on.
    };

    // Throws TooDeep if the formula is too long.
    OffsetProgram(const ExactFormula& formula, const Program& direct, const Shape& shape);

    [[nodiscard]] const Code& code(Observer observer) const {
        return observer == Observer::tracer ? tracer : counter;
    }

    FormulaTraits traits;
    Code counter;
    Code tracer;
    // Gives a step's new offset, with no change of reference. Then, for each edge, it gives the
    // reference's distance and the offset; see Edge.
    Graph probe;
    Graph start_probe;           // Gives the first offsets of z and of c.
    std::vector<bool> may_jump;  // For each edge.
    double least_offset = 0;     // For offset_column::least.
    bool has_links = false;      // If not, every row is linked to the orbit of 0.
    // The starts that are asymptotic values. Pixels may be rebased to their orbits.
    std::vector<std::size_t> asymptotic_starts;
    bool start_may_jump = false;
    bool is_tame = false;  // See Perturbed.

    ExactGraph exact;
    ExactValue z = new_input(exact, true);  // For the start, the view's point.
    ExactValue prev = new_input(exact, true);
    ExactValue c = new_input(exact, false);
    Exact start_number = exact.new_input(true);
    ExactValue critical_start = new_input(exact, true);
    Reference start;
    Reference step;
    // The headings that follow those of offset_heading: first the exact ones, and then the plain.
    std::vector<Exact> exact_headings;
    std::vector<double> plain_headings;
};

}  // namespace juliascope
