// Traces a chunk of pixels by the direct method, so that few lanes of a vector idle.
//
// A strip of neighbours with much the same counts is traced in place. All other pixels are sorted
// by their counts first. Pixels that never escape are traced separately.
//
// Highway compiles this file once for each instruction set, and picks one at run time.
#include <numeric>
#include <span>

#include "render/base/per_thread.h"
#include "render/cpu/simd.h"
#include "render/cpu/simd_targets.h"
#include "render/loop/choose_loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd_trace.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/simd_columns-inl.h"
#include "render/cpu/simd_strips-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {
namespace {

// `Strip` is SquareStrip or FormulaStrip, from simd_strips-inl.h.
template <typename Strip>
class TraceChunk {
public:
    template <typename Tracer>
    TraceChunk(const Tracer& tracer, const Program* program, const Progress& progress)
        : strip_(tracer, program), progress_(progress) {}

    bool trace() {
        clear();
        auto& lists = per_thread<Lists>();
        lists.mixed.clear();
        lists.inside.clear();
        for (std::int32_t first = 0; first < pixel_count_; first += size)
            trace_or_list(first, lists);

        sort(lists);
        each_strip(lists.sorted, [&] { trace_outside(false); });

        // Most inside orbits reach their attractor within `step_limit` steps. The rest start again,
        // with a higher limit.
        const std::uint32_t end = rules().steps_for(frame(), frame().budget);
        std::uint32_t step_limit =
            rules().inside.kind == InsideKind::rings ? end : first_step_limit();
        const bool petals = rules().inside.kind == InsideKind::petals;
        for (std::uint32_t ignored = 0; !lists.inside.empty();) {
            lists.mixed.swap(lists.inside);
            lists.inside.clear();
            each_strip(lists.mixed, [&] {
                trace_inside(ignored, std::min(step_limit, end),
                             step_limit < end ? &lists.inside : nullptr);
            });
            // An orbit that has not arrived entered no petal before its last lap, so the next try
            // need not look at the earlier points.
            if (petals) ignored = step_limit - rules().inside.lap;
            const std::uint32_t factor = petals ? 2 : 4;
            step_limit = step_limit > end / factor ? end : step_limit * factor;
        }
        rules().each_channel(out(), [&](auto* values, auto mirrored, auto /*value_of*/) HWY_ATTR {
            for (std::uint32_t row = 0; values != nullptr && row < frame().height; ++row)
                mirror_row(frame(), values, frame().index(0, row), mirrored);
        });
        return !progress_.cancelled();
    }

private:
    static constexpr auto size = static_cast<std::int32_t>(Strip::size);
    template <typename Value>
    using Lanes = typename Strip::template Lanes<Value>;

    struct Lists {
        std::vector<std::int32_t> mixed;
        std::vector<std::int32_t> sorted;
        std::vector<std::int32_t> inside;
    };

    [[nodiscard]] const auto& frame() const { return strip_.tracer.frame; }
    [[nodiscard]] const TraceRules& rules() const { return strip_.tracer.rules; }
    [[nodiscard]] const Pixels& out() const { return frame().out; }

    // The end of an orbit inside the set, which has been followed for `steps`.
    static auto inside_end(std::uint32_t steps, Arrival arrival) {
        return TraceEnd{TraceNotes{0, steps, true, 0, 0, arrival}, {}, [] { return 0.0; }};
    }

    // Gives every pixel the values of one that is not traced. A chunk is whole rows or part of one
    // row, so its pixels lie one after another.
    void clear() const {
        rules().each_channel(out(), [&](auto* values, auto /*mirrored*/, auto value_of) HWY_ATTR {
            if (values != nullptr) std::fill_n(values, pixel_count_, value_of(inside_end(0, {})));
        });
    }

    // Traces the strip of pixels from `first` now if their counts are alike, or else lists them.
    void trace_or_list(std::int32_t first, Lists& lists) {
        const std::span counts(out().counts + first, std::min(size, pixel_count_ - first));
        std::uint32_t least = counts[0];
        std::uint32_t most = counts[0];
        for (const std::uint32_t count : counts) {
            least = lesser(least, count);
            most = greater(most, count);
        }
        const std::uint32_t budget = frame().budget;
        const bool outside = rules().traces_outside(out());
        const bool inside = rules().steps_for(frame(), budget) > 0;
        if ((!outside || least >= budget) && (!inside || most < budget)) return;

        if (most < budget && are_alike(least, most) && std::ssize(counts) == size) {
            std::iota(pixels_.begin(), pixels_.end(), first);
            return trace_outside(true);
        }
        for (std::int32_t pixel = first; const std::uint32_t count : counts) {
            if (count < budget ? outside : inside)
                (count < budget ? lists.mixed : lists.inside).push_back(pixel);
            ++pixel;
        }
    }

    [[nodiscard]] std::uint32_t first_step_limit() const {
        const InsideRule& rule = rules().inside;
        return rule.kind == InsideKind::petals ? 32 * rule.lap : 24 + 4 * rule.first_disc.period;
    }

    void sort(Lists& lists) const {
        std::array<std::uint32_t, order_bins + 1> starts{};
        for (const std::int32_t pixel : lists.mixed) ++starts[order_bin(out().counts[pixel]) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        lists.sorted.resize(lists.mixed.size());
        for (const std::int32_t pixel : lists.mixed)
            lists.sorted[starts[order_bin(out().counts[pixel])]++] = pixel;
    }

    // Calls `work` for each strip of `list`. The last is padded with copies of its last pixel.
    template <typename Work>
    void each_strip(std::span<const std::int32_t> list, Work work) {
        for (std::size_t first = 0; first < list.size() && !progress_.cancelled(); first += size) {
            const auto part = list.subspan(first, std::min(Strip::size, list.size() - first));
            std::fill(std::ranges::copy(part, pixels_.begin()).out, pixels_.end(), part.back());
            work();
        }
    }

    HWY_INLINE void begin(bool inside) {
        const auto width = static_cast<std::int32_t>(frame().width);
        const float per_width = 1 / static_cast<float>(width);
        strip_.begin(
            [&](std::size_t i) {
                const auto row =
                    static_cast<std::int32_t>((static_cast<float>(pixels_[i]) + 0.5F) * per_width);
                return frame().point(pixels_[i] - row * width, row);
            },
            pixels_, inside);
    }

    template <typename From, typename To>
    HWY_INLINE void read(const From* plane, Lanes<To>& values, bool in_a_row) const {
        if (in_a_row)
            return each_of<size>([&, from = plane + pixels_[0]](std::size_t i) {
                values[i] = static_cast<To>(from[i]);
            });
        for (std::size_t i = 0; i < size; ++i) values[i] = static_cast<To>(plane[pixels_[i]]);
    }

    HWY_NOINLINE HWY_FLATTEN void trace_outside(bool in_a_row) {
        read(out().counts, ends_, in_a_row);
        if (out().fractions != nullptr) {
            read(out().fractions, fractions_, in_a_row);
            for (float& fraction : fractions_) fraction *= 0x1p-16F;
        }
        for (std::size_t i = 0; i < size && out().fates != nullptr; ++i)
            ends_[i] -= Fate::unpacked(out().fates[pixels_[i]]).added_steps;
        tallies_.fill(0);
        begin(false);

        std::uint32_t least = ends_[0];
        std::uint32_t left = 0;
        for (const std::uint32_t end : ends_) {
            least = lesser(least, end);
            left = greater(left, end);
        }
        constexpr std::uint32_t leap = steps_between_rescales;
        const std::uint32_t window = rules().texture.steps;
        if (left == 0) strip_.before_last_step();
        while (left > 0) {
            const bool rescales = (left - window) % leap == 0;
            if (rescales && left <= least && left >= std::max(window, 1U) + leap) {
                strip_.leap();
                left -= leap;
                if (left % 4096 < leap && progress_.cancelled()) return;
                continue;
            }
            if (rescales && (left >= window || Strip::rescales_in_window))
                strip_.rescale(left, ends_);
            if (left <= window) see_texture(left);
            if (left == 1) strip_.before_last_step();
            strip_.step(left, ends_, left <= least);
            --left;
        }
        if (window == 0 && !Strip::rescales_in_window) strip_.rescale(0, ends_);
        close_outside(in_a_row);
    }

    HWY_INLINE void see_texture(std::uint32_t left) {
        const TextureRule rule = rules().texture;
        const auto see = [&](TextureKind kind) {
            each_of<size>([&](std::size_t i) {
                const float tally = tallies_[i];
                const float more = rule.add(kind, tally, rounded<float>(strip_.z(i)),
                                            TraceRules::triangle_side(strip_.c(i)),
                                            TraceRules::age_of(left, fractions_[i]));
                tallies_[i] = left < ends_[i] ? more : 0;
            });
        };
        switch (rule.kind) {
            case TextureKind::stripe: return see(TextureKind::stripe);
            case TextureKind::triangle: return see(TextureKind::triangle);
            case TextureKind::point: return see(TextureKind::point);
            case TextureKind::cross: return see(TextureKind::cross);
            case TextureKind::circle: return see(TextureKind::circle);
            default: return see(TextureKind::binary);
        }
    }

    HWY_INLINE void close_outside(bool in_a_row) {
        DistanceEstimates<size> estimates;
        strip_.last_estimates(estimates, ends_, fractions_);
        each_of<size>(
            [&](std::size_t i) { estimates.set(i, TraceRules::checked(estimates.at(i))); });
        rules().each_channel(out(), [&]<typename Value>(Value* to, auto /*mirrored*/,
                                                        auto value_of) HWY_ATTR {
            if (to == nullptr) return;
            Lanes<Value> values;
            each_of<size>([&](std::size_t i) {
                values[i] =
                    value_of(TraceEnd{TraceNotes{0, 0, false, 0, tallies_[i], {}}, estimates.at(i),
                                      [&] { return strip_.exact_distance(i, ends_[i]); }});
            });
            if (in_a_row) return void(std::ranges::copy(values, to + pixels_[0]));
            for (std::size_t i = 0; i < size; ++i) to[pixels_[i]] = values[i];
        });
    }

    struct Arrivals {
        Lanes<float> least, time, product_re, product_im;  // NOLINT(*-isolate-declaration)
        Lanes<std::uint32_t> mark, next;                   // NOLINT(*-isolate-declaration)

        [[nodiscard]] HWY_INLINE Arrival get(std::size_t i) const {
            return {least[i], mark[i], time[i], {product_re[i], product_im[i]}, next[i]};
        }

        template <typename Change>
        HWY_INLINE void change_each(Change change) {
            each_of<size>([&](std::size_t i) {
                Arrival orbit = get(i);
                change(orbit, i);
                least[i] = orbit.least;
                mark[i] = orbit.mark;
                time[i] = orbit.time;
                product_re[i] = orbit.product.re;
                product_im[i] = orbit.product.im;
                next[i] = orbit.next;
            });
        }
    };

    // Follows inside orbits to the count `end`, ignoring their first `ignored` points. Those that
    // have not arrived by then are added to `again`, unless it is null.
    HWY_NOINLINE HWY_FLATTEN void trace_inside(std::uint32_t ignored, std::uint32_t end,
                                               std::vector<std::int32_t>* again) {
        const InsideRule rule = rules().inside;
        Arrivals orbits{};
        orbits.change_each([](Arrival& orbit, std::size_t /*i*/) { orbit = {}; });
        begin(true);
        for (std::uint32_t count = 1; count <= ignored && !progress_.cancelled(); ++count)
            strip_.step_inside();
        for (std::uint32_t count = ignored + 1; count <= end; ++count) {
            strip_.step_inside();
            see_inside(rule, orbits, count);
            if (count % 4 != 0) continue;
            int going = 0;
            each_of<size>([&](std::size_t i) { going += rule.has_arrived(orbits.get(i)) ? 0 : 1; });
            if (going == 0 || progress_.cancelled()) break;
        }
        for (std::size_t i = 0; i < size && (i == 0 || pixels_[i] != pixels_[i - 1]); ++i) {
            const Arrival orbit = orbits.get(i);
            if (again != nullptr && !rule.has_arrived(orbit)) {
                again->push_back(pixels_[i]);
                continue;
            }
            rules().each_channel(out(), [&](auto* values, auto /*mirrored*/, auto value_of) {
                if (values != nullptr) values[pixels_[i]] = value_of(inside_end(end, orbit));
            });
        }
    }

    // InsideRule::see, with the loop over the discs outermost.
    HWY_INLINE void see_inside(const InsideRule& rule, Arrivals& orbits, std::uint32_t count) {
        if (rule.kind == InsideKind::petals) {
            for (std::uint32_t disc = 1; disc < rule.disc_count; ++disc) {
                orbits.change_each([&, petal = rule.discs[disc]](Arrival& orbit, std::size_t i) {
                    rule.enter_petal(orbit, rule.from_disc(petal, strip_.z(i)), count, disc);
                });
            }
            return orbits.change_each([&](Arrival& orbit, std::size_t i) {
                const Complex<float> w = rule.from_disc(rule.first_disc, strip_.z(i));
                rule.enter_petal(orbit, w, count, 0);
                rule.visit_petal(orbit, w, count);
            });
        }
        for (std::uint32_t disc = 0; disc < rule.disc_count; ++disc) {
            orbits.change_each([&, own = rule.disc_at(disc)](Arrival& orbit, std::size_t i) {
                rule.approach(orbit, rule.gap_to(own, strip_.z(i)), count, disc);
            });
        }
        if constexpr (requires { strip_.tangents(0); }) {
            if (rule.kind == InsideKind::shrinking) see_tangents(rule, orbits, count);
        }
        if (rule.kind != InsideKind::rings)
            orbits.change_each([&](Arrival& orbit, std::size_t /*i*/) { rule.wait(orbit, 1); });
    }

    // The tangent of an orbit that has arrived is dropped, before it becomes subnormal.
    HWY_INLINE void see_tangents(const InsideRule& rule, Arrivals& orbits, std::uint32_t count) {
        auto* const re = strip_.tangents(0);
        auto* const im = strip_.tangents(1);
        if (count == 1) std::fill_n(re, size, 1), std::fill_n(im, size, 0);
        orbits.change_each([&](Arrival& orbit, std::size_t i) {
            rule.approach(orbit, strip_.tracer.derivative_norm({re[i], im[i]}), 0, 0);
            re[i] = orbit.least <= rule.arrived ? 0 : re[i];
            im[i] = orbit.least <= rule.arrived ? 0 : im[i];
        });
    }

    Strip strip_;
    const Progress& progress_;
    std::int32_t pixel_count_ = static_cast<std::int32_t>(frame().width * frame().height);

    // Of the strip that is being traced.
    alignas(64) Lanes<std::int32_t> pixels_{};
    Lanes<std::uint32_t> ends_{};
    Lanes<float> fractions_{};
    Lanes<float> tallies_{};
};

template <typename T>
bool trace_with(const SquareTracer<T>& tracer, const Program* program, const Progress& progress) {
    return TraceChunk<SquareStrip<T>>(tracer, program, progress).trace();
}

template <typename T>
bool trace_with(const DirectTracer<T>& tracer, const Program* program, const Progress& progress) {
    return TraceChunk<FormulaStrip<T>>(tracer, program, progress).trace();
}

bool trace_direct(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return with_direct_loop<Observer::tracer>(job, area, out, [&](const auto& tracer) {
        return trace_with(tracer, job.program.get(), progress);
    });
}

}  // namespace
}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace juliascope {

HWY_EXPORT(trace_direct);

bool trace_direct_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(trace_direct)(job, area, out, progress);
}

}  // namespace juliascope
#endif
