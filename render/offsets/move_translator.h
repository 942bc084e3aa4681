// Builds the graph of an OffsetProgram's start or step: the new offset, whether the orbit has
// ended, and whether the pixel is rebased.
#pragma once

#include "render/offsets/offset_program.h"
#include "render/offsets/perturbed.h"
#include "render/orbit/offset_orbit.h"

namespace juliascope {

inline Value input_at(GraphBuilder& builder, std::size_t first) {
    return {builder.input(first), builder.input(first + 1)};
}

// A start or a step, with the derivative in one direction.
struct Move {
    Perturbed next;
    Perturbed prev;
    Perturbed c;
    Real gap;
    Real step_length;  // Squared.
};

// The offsets and the row for a pixel's next step, after any rebasing.
struct Onward {
    Value z;
    Value prev;
    Real row;
};

class MoveTranslator {
public:
    // Added to the indices of offset_column and offset_heading, to tell them from those of exact
    // nodes until the Numbering of offset_program.cpp gives each its place.
    static constexpr std::size_t own_lookups = std::size_t{1} << 40;

    MoveTranslator(OffsetProgram& program, GraphBuilder& builder, const ExactFormula& formula,
                   const OffsetProgram::Shape& shape, bool is_start, std::size_t direction)
        : program_(program),
          builder_(builder),
          formula_(formula),
          shape_(shape),
          is_start_(is_start),
          direction_(direction),
          context_(builder, is_start),
          zero_(Perturbed::steady(context_, real_value(program.z.re.constant(0)))),
          k_(constant_like(zero_, formula.k())),
          move_(is_start ? start() : step()) {}

    [[nodiscard]] const Move& move() const { return move_; }
    [[nodiscard]] const std::vector<Edge>& edges() const { return context_.edges; }
    [[nodiscard]] Exact exact_size() const {
        return formula_
            .size(std::array{move_.next.reference, move_.prev.reference, move_.c.reference,
                             k_.reference})
            .re;
    }

    // All but the tangents, in the order of offset_output.
    std::vector<Real> outputs(bool has_links) {
        const Perturbed& next = move_.next;
        const Value z =
            next.near_or(plus(context_.rounded(next.reference), next.offset), next.value).value;
        const Real size = size_at(z, shape_.grazes || is_start_);
        Onward onward = has_links ? linked(z) : linked_to_zero(z);
        Real own_signal = signal(z, size);
        for (std::size_t i = 0; i < from_asymptotes_.size(); ++i)
            rebase_to_asymptote(i, onward, own_signal);
        const Value dc = move_.c.offset.value;
        return {z.re,
                z.im,
                size,
                move_.gap,
                own_signal,
                onward.z.re,
                onward.z.im,
                onward.prev.re,
                onward.prev.im,
                dc.re,
                dc.im,
                onward.row,
                move_.step_length};
    }

private:
    static Dual plus(const Dual& a, const Dual& b) {
        return {{a.value.re + b.value.re, a.value.im + b.value.im}, b.rate};
    }

    [[nodiscard]] Real constant(double value) const { return builder_.constant(value); }
    [[nodiscard]] Real column(std::size_t index) const {
        return builder_.lookup(Op::column, own_lookups + index);
    }
    [[nodiscard]] Real heading(std::size_t index) const {
        return builder_.lookup(Op::heading, own_lookups + index);
    }

    Perturbed variable(ExactValue reference, std::size_t input) {
        const std::size_t tangent = offset_input::tangents + tangent_inputs * direction_ + input;
        return Perturbed::variable(context_, reference,
                                   {input_at(builder_, input), input_at(builder_, tangent)});
    }

    Move start() {
        const Perturbed c = Perturbed::steady(context_, program_.c);
        const Perturbed point =
            formula_.projected(std::array{variable(program_.z, offset_input::z), zero_, c, k_});
        const std::array variables{point, zero_, formula_.c_varies() ? point : c, k_};
        const Perturbed number = Perturbed::steady(context_, real_value(program_.start_number));
        const Perturbed critical = critical_start(point, number);
        Perturbed first = critical;
        for (std::size_t i = 0; i < formula_.start_count(); ++i) {
            const bool is_critical = formula_.is_critical(i);
            if (is_critical && (i == 0 || formula_.is_critical(i - 1))) continue;
            const Perturbed own = is_critical ? critical : formula_.first_point(i, variables);
            const Perturbed place = constant_like(zero_, {BigFloat(static_cast<double>(i))});
            first = i == 0 ? own : if_less(number, place, first, own);
        }
        const Real length = formula_.parsed().step.expression.uses(Term::prev)
                                ? squared_modulus(first.value.value)
                                : constant(OffsetOrbit<false>::long_step);
        return {first, zero_, variables[2], constant(HUGE_VAL), length};
    }

    // An error e in a critical point changes its orbit only by about e². So the reference's
    // critical point serves all the pixels of a small view, and in a wider view each pixel works
    // out its own in double.
    Perturbed critical_start(const Perturbed& c, const Perturbed& number) {
        Perturbed still = Perturbed::steady(context_, program_.critical_start);
        if (!shape_.moves_starts) return still;
        const Dual own =
            first_z_and_c(formula_.parsed(), {c.value, number.value, c.value, k_.value})[0];
        const Real reach = perturbed::size_of(context_.rounded(c.reference)) * constant(0x1p-32);
        const Dual moved = own - still.value;
        return Perturbed::variable(
            context_, program_.critical_start,
            perturbed::if_less(perturbed::size_of(c.offset), reach, zero_.offset, moved));
    }

    Move step() {
        const Perturbed z = variable(program_.z, offset_input::z);
        const Perturbed prev = variable(program_.prev, offset_input::prev);
        const Perturbed c = formula_.c_varies() ? variable(program_.c, offset_input::c)
                                                : Perturbed::steady(context_, program_.c);
        const Perturbed next = formula_.next_point(std::array{z, prev, c, k_});
        for (const std::size_t start : program_.asymptotic_starts)
            from_asymptotes_.push_back(offset_from_asymptote(start, {z, prev, c, k_}));
        if (formula_.parsed().ending == Ending::escape)
            return {next, z, c, constant(HUGE_VAL), constant(0)};
        const Real length = squared_modulus((next - z).value.value);
        const Real least = heading(offset_heading::least_step);
        const LastSteps steps{builder_.input(offset_input::last_step), length, z.offset.value,
                              least};
        return {next, z, c, gap_of(formula_.parsed(), steps, next.value.value), length};
    }

    // The same step, with the start's far point for its reference. So exp(z) + c gives exp(z) + dc.
    Value offset_from_asymptote(std::size_t start, std::array<Perturbed, 4> variables) {
        const std::size_t edges = context_.edges.size();
        const ExactValue far = formula_.far_point(start, variables).reference;
        const Dual z = variables[0].value;
        variables[0] = Perturbed::variable(context_, far, z - context_.rounded(far));
        variables[0].value = z;
        const Value offset = formula_.next_point(variables).offset.value;
        context_.edges.resize(edges, {});
        return offset;
    }

    // A pixel that lands right beside an asymptotic value would lose its digits, unless its
    // reference lands there too. So such a pixel is rebased to the orbit that starts at that value.
    void rebase_to_asymptote(std::size_t which, Onward& onward, Real& signal) const {
        const Value offset = from_asymptotes_[which];
        const Real row =
            heading(offset_heading::first_critical_row + shape_.critical_points.size() + which);
        const Real zero = constant(0);
        const Real near = constant(0x1p-20);
        const Real own = squared_modulus(move_.next.offset.value) * constant(0.25);
        const Real if_it_stays = if_less(own, near, own, near);
        const Real most = if_less(zero, column(offset_column::share), if_it_stays, near);
        const Real bar = if_less(zero, row, most, zero);
        const Real distance = squared_modulus(offset);
        onward = either(distance, bar, {offset, onward.prev, row}, onward);
        const Real size = perturbed::size_of(steady(offset));
        const Real there = if_less(column(offset_column::least), size, constant(signal_to_look),
                                   constant(signal_too_wide));
        signal = if_less(distance, bar, if_less(signal, there, there, signal), signal);
    }

    Real size_at(Value z, bool exactly) {
        const ParsedFormula& parsed = formula_.parsed();
        if (parsed.ending == Ending::converge) {
            const Real infinity = constant(HUGE_VAL);
            return if_less(perturbed::size_of(steady(z)), infinity, constant(0), infinity);
        }
        const Real size = parsed.escape_size
                              ? translate(*parsed.escape_size,
                                          VariableValues{z, z, move_.c.value.value, k_.value.value})
                                    .back()
                                    .re
                              : squared_modulus(z);
        if (!exactly) return size;

        const std::size_t edges = context_.edges.size();
        const Perturbed exact = formula_.size(std::array{move_.next, move_.prev, move_.c, k_});
        context_.edges.resize(edges, {});
        const Exact reference = exact.reference.re;
        const Real margin = context_.rounded(reference.constant(shape_.radius_squared) - reference);
        const Real circle = builder_.parameter(shape_.radius_squared);
        const Real within = builder_.parameter(std::nextafter(shape_.radius_squared, 0));
        const Real inside = if_less(size, circle, size, within);
        const Real outside = if_less(size, circle, circle, size);
        const Real judged = if_less(exact.offset.value.re, margin, inside, outside);
        return if_less(abs(margin), circle * constant(0x1p-16), judged, size);
    }

    [[nodiscard]] Real next_row() const {
        return is_start_ ? column(offset_column::first_row)
                         : builder_.input(offset_input::row) + constant(1);
    }

    [[nodiscard]] Real squared_length(Value z, Value prev) const {
        const Real of_z = squared_modulus(z);
        return program_.traits.needs_prev ? of_z + squared_modulus(prev) : of_z;
    }

    // Stays on the reference if a < b, and else takes `other`.
    [[nodiscard]] Onward staying_if_less(Real a, Real b, const Onward& other) const {
        return either(a, b, {move_.next.offset.value, move_.prev.offset.value, next_row()}, other);
    }

    static Onward either(Real a, Real b, const Onward& then, const Onward& otherwise) {
        const Value first = real_value(a);
        const Value second = real_value(b);
        return {if_less(first, second, then.z, otherwise.z),
                if_less(first, second, then.prev, otherwise.prev),
                if_less(a, b, then.row, otherwise.row)};
    }

    [[nodiscard]] Onward linked_to_zero(Value z) const {
        const Value prev = move_.prev.value.value;
        const Real own = squared_length(move_.next.offset.value, move_.prev.offset.value);
        const Real other = squared_length(z, prev);
        return staying_if_less(own, other * column(offset_column::share),
                               {z, prev, heading(offset_heading::first_critical_row)});
    }

    // A small offset d is compared with d + E, where E leads from the link to the reference.
    // |d + E|² - |d|² is E·(E + 2d), in which nothing cancels. With a large offset, or far from a
    // function's series, z itself has enough digits, and any critical point may be the nearest.
    [[nodiscard]] Onward linked(Value z) const {
        const Value d = move_.next.offset.value;
        const Value d_prev = move_.prev.offset.value;
        const Value gap{column(offset_column::link_z), column(offset_column::link_z + 1)};
        const Value gap_prev{column(offset_column::link_prev),
                             column(offset_column::link_prev + 1)};
        const Onward link{gap + d, gap_prev + d_prev, column(offset_column::link_row)};
        const Real own = squared_length(d, d_prev);
        Real excess = (conj(gap) * (link.z + d)).re;
        if (program_.traits.needs_prev)
            excess = excess + (conj(gap_prev) * (link.prev + d_prev)).re;
        const Real share = column(offset_column::share);
        const Real kept = own * (constant(1) - share);
        const Onward if_small = staying_if_less(kept, excess * share, link);

        Onward nearest{};
        Real least{};
        for (std::size_t i = 0; i < shape_.critical_points.size(); ++i) {
            const Complex<double> point = shape_.critical_points[i];
            const Onward other{z - parameter_in_graph_of(z, point.re, point.im),
                               move_.prev.value.value,
                               heading(offset_heading::first_critical_row + i)};
            const Real distance = squared_modulus(other.z);
            nearest = i == 0 ? other : either(distance, least, other, nearest);
            least = i == 0 ? distance : if_less(distance, least, distance, least);
        }
        const Real other = squared_length(nearest.z, nearest.prev);
        const Onward if_large = staying_if_less(own, other * share, nearest);
        return either(own + move_.next.far, constant(0x1p-12), if_small, if_large);
    }

    [[nodiscard]] Real signal(Value z, Real size) const {
        const Real look = constant(signal_to_look);
        const Real too_wide = constant(signal_too_wide);
        const ParsedFormula& parsed = formula_.parsed();
        const Real offset = perturbed::size_of(move_.next.offset);
        Real signal = if_less(offset, column(offset_column::skip_below), look, constant(0));
        signal = if_less(size, builder_.parameter(shape_.radius_squared), signal, look);
        if (parsed.ending != Ending::escape)
            signal = if_less(move_.gap, constant(settled_gap), look, signal);
        signal = if_less(column(offset_column::least), offset, signal, too_wide);
        if (move_.next.is_tame() && parsed.ending != Ending::converge) return signal;
        const double most = parsed.ending == Ending::converge ? 0x1p400 : 0x1p1000;
        return if_less(perturbed::size_of(steady(z)), constant(most), signal, too_wide);
    }

    OffsetProgram& program_;
    GraphBuilder& builder_;
    const ExactFormula& formula_;
    const OffsetProgram::Shape& shape_;
    bool is_start_;
    std::size_t direction_;
    OffsetContext context_;
    Perturbed zero_;
    Perturbed k_;
    std::vector<Value> from_asymptotes_;  // The new offset from each of the asymptotic starts.
    Move move_;
};

}  // namespace juliascope
