// A row of a stage's list as the maths of render/orbit/perturbation.h takes it: a PerturbedOrbit
// whose numbers are vectors.
#if defined(JULIASCOPE_SIMD_ORBIT_ROW) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_ORBIT_ROW
#undef JULIASCOPE_SIMD_ORBIT_ROW
#else
#define JULIASCOPE_SIMD_ORBIT_ROW
#endif

#include "render/cpu/simd_stage_lists-inl.h"
#include "render/orbit/perturbed_derivative.h"
#include "render/orbit/perturbed_loop.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T, Family family>
struct OrbitRow : Perturbation<T, family>::template OrbitOf<Simd<T>> {
    using Maths = Perturbation<T, family>;
    using Ints = IntOf<Simd<T>>;
    using Row = typename StageLists<T>::Row;

    WideOf<Simd<T>> derivative;

    HWY_INLINE void load(Row row, int at_stage, int of_orbit) {
        this->d = row.wides(d_column);
        this->at = row.ints(at_column);
        this->count = row.ints(count_column);
        this->index = row.ints(pixel_column);
        this->stage = at_stage;
        this->followed = of_orbit;
        if (!Maths::is_square) this->norm_before = row.reals(norm_before_column);
        if constexpr (Maths::c_varies) this->dc = row.wides(dc_column);
    }

    // Returns the list to which each lane now belongs.
    [[nodiscard]] HWY_INLINE Ints store(Row row) const {
        row.set(d_column, this->d);
        row.set(at_column, this->at);
        row.set(count_column, this->count);
        if (!Maths::is_square) row.set(norm_before_column, this->norm_before);
        return list_number(this->stage, this->followed);
    }

    HWY_INLINE void end_if_repeating(Row row, const Maths& maths) {
        if constexpr (Maths::c_varies) {
            this->saved_d = row.wides(saved_d_column);
            this->saved_at = row.ints(saved_at_column);
            this->saved_count = row.ints(saved_count_column);
            maths.end_if_repeating(*this);
            row.set(saved_d_column, this->saved_d);
            row.set(saved_at_column, this->saved_at);
            row.set(saved_count_column, this->saved_count);
            row.set(count_column, this->count);
        }
    }
};

// Carries the derivatives of an OrbitRow through wide steps and skips, and keeps its points.
template <typename T, Family family>
struct RowObserver : CountObserver {
    using Reals = Simd<T>;
    using Orbits = typename Perturbation<T, family>::template OrbitOf<Reals>;

    PerturbedDerivative<T, family> derivative;
    StageLists<T>& lists;

    HWY_ATTR void step(Orbits& orbits, MaskOf<Reals> lanes, const WideOf<Reals>& z) const {
        if (!lists.keeps_derivatives) return;
        auto& row = static_cast<OrbitRow<T, family>&>(orbits);
        assign_if(lanes, row.derivative,
                  derivative.after_step(row.derivative, z, derivative.maths.n()));
        PassedPoints<T> passed;
        passed.add(0, narrowed(z));
        lists.add_to_rings(row.index, row.count, passed, 1);  // An idle lane rewrites it later.
    }

    HWY_ATTR void skip(Orbits& orbits, MaskOf<Reals> lanes, const ReferenceView<T>& /*reference*/,
                       const SkipOf<Reals>& skip, const WideOf<Reals>& d) const {
        if (!lists.keeps_derivatives) return;
        auto& row = static_cast<OrbitRow<T, family>&>(orbits);
        assign_if(lanes, row.derivative, derivative.after_skip(row.derivative, skip, d));
    }
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
