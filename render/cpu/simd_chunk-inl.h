// How a chunk of pixels is worked through so that no vector lane idles.
//
// After a few opening steps, the orbits that are still inside are packed into a list. The whole
// list then leaps ahead with no escape tests. Orbits found outside after a leap are set aside, and
// replay it step by step to learn their exact count. The rest are packed together again.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_CHUNK) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_CHUNK
#undef JULIASCOPE_SIMD_CHUNK
#else
#define JULIASCOPE_SIMD_CHUNK
#endif

#include <algorithm>

#include "render/cpu/simd.h"
#include "render/cpu/simd_orbits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T>
class Chunk {
public:
    explicit Chunk(const Frame<T>& frame)
        : frame_(frame), pitch_(divide_up<std::size_t>(frame.width, group_size) * group_size) {}

    bool compute(const Progress& progress) {
        open();
        while (live_.size > 0 && count_ < frame_.budget) {
            if (progress.cancelled()) return false;
            const std::uint32_t steps = std::min(leap_length(), frame_.budget - count_);
            if (frame_.can_batch) leap(steps);
            replay(frame_.can_batch ? escaped_ : live_, steps);
            count_ += steps;
        }
        for (std::uint32_t row = 0; row < frame_.height; ++row) write(row);
        return true;
    }

private:
    using Maths = VectorMaths<T>;
    using Tag = typename Maths::Tag;
    using Vector = typename Maths::Vector;
    using Mask = typename Maths::Mask;
    using Orbits = typename Maths::Orbits;
    static constexpr std::size_t lanes = Maths::lanes;
    static constexpr std::size_t group_size = lanes * Maths::in_flight;
    static_assert(chunk_alignment % group_size == 0);

    // With room for whole vectors to be read and written at the end of a list.
    template <typename Value>
    using Column = std::array<Value, max_chunk_pixels + 2 * group_size>;

    struct List {
        Column<T> re;
        Column<T> im;
        Column<T> pixel;  // An index into the chunk, held as T so that it packs like the rest.
        std::size_t size;

        [[nodiscard]] HWY_INLINE Orbits orbits(std::size_t at) const {
            return {hn::LoadU(Tag{}, &re[at]), hn::LoadU(Tag{}, &im[at])};
        }

        HWY_INLINE void append(Orbits z, Vector pixels, Mask wanted) {
            if (hn::AllFalse(Tag{}, wanted)) return;
            const Packer<T> packer(wanted);
            const std::size_t end = size;
            packer.store(z.re, &re[end]);
            packer.store(z.im, &im[end]);
            packer.store(pixels, &pixel[end]);
            size = end + hn::CountTrue(Tag{}, wanted);
        }
    };

    struct Scratch {
        List live;
        List escaped;
        Column<std::int32_t> counts;  // `not_escaped` until an orbit is seen outside.
        Column<float> norms;          // |z|² at that moment.
    };

    static constexpr std::int32_t not_escaped = 1 << 30;

    static Scratch& scratch() { return per_thread<Scratch>(); }

    // The lanes from `at` that lie before `end`.
    static HWY_INLINE Mask before(std::size_t at, std::size_t end) {
        return hn::FirstN(Tag{}, at < end ? std::min(end - at, lanes) : 0);
    }

    // Longer leaps save packing, and cost more to replay. They are prime, so that the trap is
    // looked for at every point of a cycle in turn.
    [[nodiscard]] std::uint32_t leap_length() const {
        return count_ < 64 ? 13 : count_ < 256 ? 31 : count_ < 1024 ? 61 : 127;
    }

    // Most pixels of a wide view escape within these steps, and never join a list.
    void open() {
        const Maths maths(frame_);
        count_ = std::min(frame_.budget, std::uint32_t{8});
        live_.size = 0;
        for (std::uint32_t row = 0; row < frame_.height; ++row) {
            for (std::size_t first = 0; first < frame_.width; first += group_size) {
                typename Maths::Group group;
                for (std::size_t k = 0; k < group.size(); ++k) {
                    group[k] =
                        maths.points(hn::Iota(Tag{}, static_cast<T>(first + k * lanes)), row);
                }
                const auto taken = maths.count_steps(group, count_);
                for (std::size_t k = 0; k < group.size(); ++k) {
                    const std::size_t column = first + k * lanes;
                    const std::size_t pixel = row * pitch_ + column;
                    const Mask inside = maths.inside(group[k]);
                    record(pixel, hn::IfThenElse(inside, Maths::all(not_escaped), taken[k]),
                           Maths::norm(group[k]));
                    live_.append(group[k], hn::Iota(Tag{}, static_cast<T>(pixel)),
                                 hn::And(inside, before(column, frame_.width)));
                }
            }
        }
    }

    HWY_INLINE void record(std::size_t pixel, Vector counts, Vector norms) {
        const hn::Rebind<std::int32_t, Tag> integers;
        const hn::Rebind<float, Tag> floats;
        if constexpr (sizeof(T) == sizeof(float)) {
            hn::StoreU(hn::ConvertTo(integers, counts), integers, &scratch_.counts[pixel]);
            hn::StoreU(norms, floats, &scratch_.norms[pixel]);
        } else {
            hn::StoreU(hn::DemoteTo(integers, counts), integers, &scratch_.counts[pixel]);
            hn::StoreU(hn::DemoteTo(floats, norms), floats, &scratch_.norms[pixel]);
        }
    }

    // Moves the live orbits on. Those that escape go to `escaped_` as they were before the leap.
    // The list is packed in place: what is written never overtakes what is yet to be read.
    void leap(std::uint32_t steps) {
        const Maths maths(frame_);
        const std::size_t size = live_.size;
        live_.size = 0;
        escaped_.size = 0;
        typename Maths::LeapGroup group;
        static_assert(lanes * std::tuple_size_v<decltype(group)> <= 2 * group_size);
        for (std::size_t first = 0; first < size; first += lanes * group.size()) {
            for (std::size_t k = 0; k < group.size(); ++k)
                group[k] = live_.orbits(first + k * lanes);
            maths.leap(group, steps);
            for (std::size_t k = 0; k < group.size(); ++k) {
                const std::size_t at = first + k * lanes;
                const Vector pixels = hn::LoadU(Tag{}, &live_.pixel[at]);
                const Mask inside = maths.inside(group[k]);
                escaped_.append(live_.orbits(at), pixels, hn::AndNot(inside, before(at, size)));
                keep(maths, group[k], pixels, hn::And(inside, before(at, size)));
            }
        }
    }

    // Takes a list through `steps` tested steps, and records the orbits that escape.
    void replay(List& list, std::uint32_t steps) {
        const Maths maths(frame_);
        const std::size_t size = list.size;
        list.size = 0;
        for (std::size_t first = 0; first < size; first += group_size) {
            typename Maths::Group group;
            for (std::size_t k = 0; k < group.size(); ++k)
                group[k] = list.orbits(first + k * lanes);
            const auto taken = maths.count_steps(group, steps);
            for (std::size_t k = 0; k < group.size(); ++k) {
                const std::size_t at = first + k * lanes;
                const Vector pixels = hn::LoadU(Tag{}, &list.pixel[at]);
                const Mask inside = maths.inside(group[k]);
                scatter(pixels, taken[k], Maths::norm(group[k]),
                        hn::AndNot(inside, before(at, size)));
                keep(maths, group[k], pixels, hn::And(inside, before(at, size)));
            }
        }
    }

    HWY_INLINE void keep(const Maths& maths, Orbits z, Vector pixels, Mask inside) {
        live_.append(z, pixels,
                     frame_.trap.exists() ? hn::AndNot(maths.trapped(z), inside) : inside);
    }

    HWY_INLINE void scatter(Vector pixels, Vector taken, Vector norms, Mask escaped) {
        std::array<std::array<T, lanes>, 3> packed;
        const Packer<T> packer(escaped);
        packer.store(pixels, packed[0].data());
        packer.store(taken, packed[1].data());
        packer.store(norms, packed[2].data());
        const auto base = static_cast<std::int32_t>(count_);
        for (std::size_t i = 0, n = hn::CountTrue(Tag{}, escaped); i < n; ++i) {
            const auto pixel = static_cast<std::size_t>(static_cast<std::int32_t>(packed[0][i]));
            scratch_.counts[pixel] = base + static_cast<std::int32_t>(packed[1][i]);
            scratch_.norms[pixel] = static_cast<float>(packed[2][i]);
        }
    }

    // Frame::store for a whole row, in loops simple enough for the compiler to vectorise.
    void write(std::uint32_t row) {
        const Frame<T> frame = frame_;
        const std::int32_t* counts = &scratch_.counts[row * pitch_];
        const float* norms = &scratch_.norms[row * pitch_];
        const std::uint32_t first = frame.index(0, row);
        std::uint32_t* out = frame.out.counts + first;
        for (std::size_t i = 0; i < frame.width; ++i) {
            const auto count = static_cast<std::uint32_t>(counts[i]);
            out[i] = count < frame.budget ? count : frame.max_iter;
        }
        mirror_row(frame, frame.out.counts, first);
        if (frame.out.fractions == nullptr) return;
        std::uint16_t* fractions = frame.out.fractions + first;
        for (std::size_t i = 0; i < frame.width; ++i) {
            const std::uint16_t escaped = out[i] < frame.budget ? 0xffff : 0;
            fractions[i] = escape_fraction(norms[i], frame.fraction_scale) & escaped;
        }
        mirror_row(frame, frame.out.fractions, first);
    }

    const Frame<T>& frame_;
    std::size_t pitch_;
    Scratch& scratch_ = scratch();
    List& live_ = scratch_.live;
    List& escaped_ = scratch_.escaped;
    std::uint32_t count_ = 0;  // The steps that every live orbit has taken.
};

inline bool compute_float_chunk(const Frame<float>& frame, const Progress& progress) {
    return Chunk<float>(frame).compute(progress);
}

inline bool compute_double_chunk(const Frame<double>& frame, const Progress& progress) {
    return Chunk<double>(frame).compute(progress);
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
