// The part of perturbed.h for what has no complex derivative: parts, folds and conditionals.
#include "render/formula/real_functions.h"
#include "render/offsets/perturbed.h"

namespace juliascope {
namespace {

// A function of z, with its offset as a new atom.
Perturbed piece_of(const Perturbed& z, ExactValue reference, const Dual& offset,
                   const Dual& value) {
    Perturbed result = Perturbed::variable(*z.context, reference, offset);
    if (result.is_steady()) return result;
    result.far = z.far;
    result.value = value;
    return result;
}

// |X + x| - |X| is ±x until the fold is crossed, and then -2|X| ∓ x, whichever is larger.
Perturbed folded(const Perturbed& z) {
    const Real base = z.context->rounded(z.reference.re);
    z.context->edges.push_back({base, z.offset.value.re, false});
    const Dual outwards = perturbed::if_less(base, base.constant(0), -z.offset, z.offset);
    const Dual crossed = -(steady(real_value(abs(base) + abs(base))) + outwards);
    const ExactValue reference = abs(z.reference);
    const Dual offset = if_less(outwards, crossed, crossed, outwards);
    return piece_of(z, reference, offset, abs(z.value));
}

// The offset is measured from the nearest whole number, so it keeps its digits beside that.
Real offset_of_floor(OffsetContext& context, Exact reference, Real offset) {
    if (offset.is(0)) return offset;
    const Exact nearest = applied(ExactOp::floor, reference + reference.constant(0.5));
    const Real rest = context.rounded(reference - nearest);
    context.edges.push_back({rest, offset, true});
    const Real own = floored(rest + offset);
    return own - floored(rest);
}

}  // namespace

Perturbed conj(const Perturbed& z) {
    const Dual offset = conj(z.offset);
    return piece_of(z, conj(z.reference), offset, conj(z.value));
}

Perturbed real_part(const Perturbed& z) {
    const Dual offset = real_part(z.offset);
    return piece_of(z, real_part(z.reference), offset, real_part(z.value));
}

Perturbed imaginary_part(const Perturbed& z) {
    const Dual offset = imaginary_part(z.offset);
    return piece_of(z, imaginary_part(z.reference), offset, imaginary_part(z.value));
}

// |A + a| - |A| = Re(conj(a)·(2A + a)) / (|A + a| + |A|).
Perturbed abs(const Perturbed& z) {
    if (z.is_steady()) return Perturbed::steady(*z.context, abs(z.reference));
    if (z.reference.im.is(0) && z.offset.value.im.is(0)) return folded(z);
    const ExactValue reference = abs(z.reference);
    const Dual value = abs(z.value);
    const Dual base = z.context->rounded(z.reference);
    const Dual both = value + z.context->rounded(reference);
    const Dual twice = base + base + z.offset;
    const Dual offset = real_part(conj(z.offset) * twice) / both;
    const Dual zero = z.context->number(0);
    return piece_of(z, reference, if_less(zero, both, offset, both), value);
}

Perturbed floored(const Perturbed& z) {
    const Dual offset = steady({offset_of_floor(*z.context, z.reference.re, z.offset.value.re),
                                offset_of_floor(*z.context, z.reference.im, z.offset.value.im)});
    const ExactValue reference = floored(z.reference);
    const Dual near = z.context->rounded(reference) + offset;
    return piece_of(z, reference, offset, z.near_or(near, floored(z.value)));
}

// A pixel that takes the other branch adds the gap between the reference's two branches.
Perturbed if_less(const Perturbed& a, const Perturbed& b, const Perturbed& then,
                  const Perturbed& otherwise) {
    OffsetContext& context = *a.context;
    const Perturbed excess = a - b;
    const Real base = context.rounded(excess.reference.re);
    const Real zero = base.constant(0);
    if (!excess.offset.value.re.is(0))
        context.edges.push_back({base, excess.offset.value.re, true});
    const Real own =
        excess.near_or(steady(real_value(base + excess.offset.value.re)), excess.value).value.re;

    const ExactValue none = real_value(excess.reference.re.constant(0));
    const ExactValue reference =
        if_less(excess.reference, none, then.reference, otherwise.reference);
    const Dual gap = context.rounded(then.reference - otherwise.reference);
    const Dual to_then = perturbed::if_less(base, zero, then.offset, then.offset + gap);
    const Dual to_otherwise =
        perturbed::if_less(base, zero, otherwise.offset - gap, otherwise.offset);
    const Dual offset = excess.offset.value.re.is(0)
                            ? perturbed::if_less(base, zero, then.offset, otherwise.offset)
                            : perturbed::if_less(own, zero, to_then, to_otherwise);
    Perturbed result = piece_of(then, reference, offset,
                                perturbed::if_less(own, zero, then.value, otherwise.value));
    if (!result.is_steady() && !(then.is_tame() && otherwise.is_tame())) {
        const Real both = then.far + otherwise.far;
        const Real of_then = if_less(base, zero, then.far, both);
        result.far = if_less(own, zero, of_then, if_less(base, zero, both, otherwise.far));
    }
    return result;
}

}  // namespace juliascope
