// One orbit of a typed formula as an offset from reference orbits, and the three ways in which it
// moves: a run of steps in double, one step in wide numbers, or a skip.
//
// The arithmetic comes from `steps`, which is compiled on a GPU and interpreted on the CPU. Its
// start() and wide_step() take arrays of WideReal, and its step() arrays of double; see
// offset_table.h for what they hold.
#pragma once

#include "render/orbit/offset_table.h"

namespace juliascope {

// NOLINTBEGIN(*-avoid-c-arrays): a GPU cannot call std::array's code.
template <bool has_tangents>
struct OffsetOrbit {
    static constexpr int groups = has_tangents ? 3 : 1;
    static constexpr int inputs = offset_input::tangents + 6 * (groups - 1);
    static constexpr int outputs = offset_output::next + inputs;

    Offsets offsets[groups];  // The offsets, and then their derivatives rightwards and upwards.
    WideReal last_step;
    std::uint32_t row;
    std::uint32_t count;
    Complex<double> z;  // These five are as in a DirectOrbit. A skip leaves them as they were.
    double size;
    double size_before;
    double gap;
    double gap_before;
    int tangent_exponent;  // The unit of the tangents during a run of steps in double.

    // offsets[].z must be those of the view's point, and `row` the number of a start. Returns
    // whether the opening skip holds, and ends before the count `end`. If not, start() must follow.
    JULIASCOPE_HD bool skip_start(const OffsetTable& table, FormulaTraits traits,
                                  std::uint32_t end) {
        const OpeningSkip& opening = table.openings[row];
        if (offsets[0].z.exponent >= opening.limit || opening.count >= end) return false;
        JULIASCOPE_UNROLL
        for (int i = 0; i < groups; ++i) {
            Offsets& own = offsets[i];
            own = {opening.to_z(own.z), traits.needs_prev ? opening.to_prev(own.z) : Wide{},
                   traits.c_varies ? opening.to_c(own.z) : Wide{}};
        }
        row = opening.row;
        count = opening.count;
        last_step = long_step;
        z = {HUGE_VAL, 0};
        size = size_before = opening.size;
        gap = gap_before = HUGE_VAL;
        return true;
    }

    template <typename Steps>
    JULIASCOPE_HD void start(Steps& steps) {
        WideReal in[inputs];
        WideReal out[outputs];
        load(in);
        steps.start(in, out, row);
        take(out, steps.traits(), true);
        size_before = 0;
        gap_before = gap;
    }

    template <typename Steps>
    JULIASCOPE_HD void wide_step(Steps& steps) {
        WideReal in[inputs];
        WideReal out[outputs];
        load(in);
        steps.wide_step(in, out, row);
        take(out, steps.traits(), false);
        ++count;
    }

    // Takes at least one step and at most `most`, and stops at a signal. Returns the work done.
    template <typename Steps>
    JULIASCOPE_HD std::int32_t run(Steps& steps, std::uint32_t most) {
        double in[inputs];
        double out[outputs];
        load(in, steps.traits());
        std::uint32_t taken = 0;
        double signal = 0;
        JULIASCOPE_KEEP_LOOP
        do {
            steps.step(in, out, row);
            signal = out[offset_output::signal];
            if (signal == signal_too_wide) break;
            JULIASCOPE_UNROLL_ALL
            for (int i = 0; i < inputs; ++i) {
                if (is_carried(i, steps.traits())) in[i] = out[offset_output::next + i];
            }
            row = static_cast<std::uint32_t>(in[offset_input::row]);
            take_results(out[0], out[1], out[offset_output::size], out[offset_output::gap]);
            ++taken;
        } while (signal == 0 && taken < most);
        end_run(in, taken, steps.traits());
        if (signal != signal_too_wide) return static_cast<std::int32_t>(taken);
        wide_step(steps);
        return static_cast<std::int32_t>(taken) + wide_step_work;
    }

    // Takes skips for as long as any holds. `allows(skip)` may forbid one, and `skipped(skip)`
    // follows each.
    template <typename Allows, typename Skipped>
    JULIASCOPE_HD void skip(const OffsetTable& table, FormulaTraits traits, Allows allows,
                            Skipped skipped) {
        if (traits.converges && row == table.far_row) skip_far_out(table, allows, skipped);
        JULIASCOPE_KEEP_LOOP
        while (true) {
            const std::uint32_t first = table.skips_end[row - 1];
            std::uint32_t end = table.skips_end[row];
            if (first == end) return;
            const Offsets own = normalised(offsets[0], traits);
            const int z_exponent = greater(own.z.exponent, own.prev.exponent);
            const auto holds = [&](const OffsetSkip& skip) {
                return z_exponent < skip.z_limit && own.c.exponent < skip.c_limit;
            };
            if (!holds(table.skips[first])) return;
            while (end > first && !(holds(table.skips[end - 1]) && allows(table.skips[end - 1])))
                --end;
            if (end == first) return;

            const LinearMap* maps = table.maps + std::size_t{end - 1} * maps_a_skip(traits);
            JULIASCOPE_UNROLL
            for (int i = 0; i < groups; ++i) {
                if (i == 2 && !traits.two_directions) break;
                offsets[i] = i == 0 ? own : normalised(offsets[i], traits);
                skip_offsets(offsets[i], maps, traits);
            }
            const OffsetSkip& skip = table.skips[end - 1];
            row += skip.length;
            count += skip.length;
            last_step = long_step;
            skipped(skip);
        }
    }

    // The rest is also for a driver that takes the steps in double itself.

    // Whether a step changes the input.
    JULIASCOPE_HD static bool is_carried(int input, FormulaTraits traits) {
        if (input == offset_input::row) return true;
        if (input == offset_input::last_step) return traits.converges;
        if (input >= offset_input::tangents + 6 && !traits.two_directions) return false;
        const int part = input < offset_input::row ? input : (input - offset_input::tangents) % 6;
        return part < offset_input::prev || (part < offset_input::c && traits.needs_prev);
    }

    JULIASCOPE_HD void load(double* in, FormulaTraits traits) {
        if constexpr (has_tangents) {
            tangent_exponent = Wide::exponent_of_zero;
            JULIASCOPE_UNROLL
            for (int i = 1; i < groups; ++i) {
                const Offsets own = offsets[i] = normalised(offsets[i], traits);
                tangent_exponent = greater(greater(tangent_exponent, own.z.exponent),
                                           greater(own.prev.exponent, own.c.exponent));
            }
        }
        each_offset([&](int input, Wide& offset) {
            const bool is_used = is_carried(input, traits) || traits.c_varies;
            const int by = offset.exponent - (input < offset_input::row ? 0 : tangent_exponent);
            in[input] = !is_used ? 0 : by == 0 ? offset.digits.re : shifted(offset.digits.re, by);
            in[input + 1] = !is_used  ? 0
                            : by == 0 ? offset.digits.im
                                      : shifted(offset.digits.im, by);
        });
        in[offset_input::row] = row;
        in[offset_input::last_step] = traits.converges ? narrowed(last_step) : 0;
    }

    JULIASCOPE_HD void take_results(double re, double im, double its_size, double its_gap) {
        z = {re, im};
        size_before = size;
        size = its_size;
        gap_before = gap;
        gap = its_gap;
    }

    // `in` has the inputs for the step that follows the `taken` steps. They are stored without
    // being normalised, so it makes no difference where a run is cut.
    JULIASCOPE_HD void end_run(const double* in, std::uint32_t taken, FormulaTraits traits) {
        if (taken == 0) return;
        count += taken;
        row = static_cast<std::uint32_t>(in[offset_input::row]);
        if (traits.converges) last_step = in[offset_input::last_step];
        each_offset([&](int input, Wide& offset) {
            if (is_carried(input, traits))
                offset = {{in[input], in[input + 1]},
                          input < offset_input::row ? 0 : tangent_exponent};
        });
    }

    // Stands in for a last step's squared length when that is not known. It is so large that the
    // convergence test fails.
    static constexpr double long_step = 0x1p120;

private:
    static constexpr std::int32_t wide_step_work = 20;  // In steps in double.

    template <typename Allows, typename Skipped>
    JULIASCOPE_HD void skip_far_out(const OffsetTable& table, Allows allows, Skipped skipped) {
        // After a step in double the exponent is 0, so a pause between two such steps skips
        // nothing.
        if (offsets[0].z.exponent < OffsetTable::far_exponent) return;
        JULIASCOPE_KEEP_LOOP
        for (int n = OffsetTable::far_map_count; n-- > 0;) {
            const LinearMap map = table.far_maps[n];
            const OffsetSkip skip{1U << n, 0, 0, static_cast<float>(map.exponent)};
            if (offsets[0].z.exponent + map.exponent < OffsetTable::far_exponent || !allows(skip))
                continue;
            JULIASCOPE_UNROLL
            for (int i = 0; i < groups; ++i)
                offsets[i].z = map(widened(offsets[i].z.digits, offsets[i].z.exponent));
            count += skip.length;
            last_step = long_step;
            skipped(skip);
        }
    }

    JULIASCOPE_HD static Offsets normalised(const Offsets& offsets, FormulaTraits traits) {
        return {widened(offsets.z.digits, offsets.z.exponent),
                traits.needs_prev ? widened(offsets.prev.digits, offsets.prev.exponent) : Wide{},
                traits.c_varies ? offsets.c : Wide{}};
    }

    template <typename Use>
    JULIASCOPE_HD void each_offset(Use use) {
        JULIASCOPE_UNROLL
        for (int i = 0; i < groups; ++i) {
            const int first = i == 0 ? 0 : offset_input::tangents + 6 * (i - 1);
            use(first + offset_input::z, offsets[i].z);
            use(first + offset_input::prev, offsets[i].prev);
            use(first + offset_input::c, offsets[i].c);
        }
    }

    JULIASCOPE_HD void load(WideReal* in) {
        each_offset([&](int input, Wide& offset) {
            in[input] = {offset.digits.re, offset.exponent};
            in[input + 1] = {offset.digits.im, offset.exponent};
        });
        in[offset_input::row] = row;
        in[offset_input::last_step] = last_step;
    }

    JULIASCOPE_HD void take(const WideReal* out, FormulaTraits traits, bool is_start) {
        const WideReal* next = out + offset_output::next;
        each_offset([&](int input, Wide& offset) {
            if (is_start || is_carried(input, traits))
                offset = joined(next[input], next[input + 1]);
        });
        row = static_cast<std::uint32_t>(narrowed(next[offset_input::row]));
        last_step = next[offset_input::last_step];
        take_results(narrowed(out[0]), narrowed(out[1]), narrowed(out[offset_output::size]),
                     narrowed(out[offset_output::gap]));
    }
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace juliascope
