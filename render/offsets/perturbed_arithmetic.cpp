// The part of perturbed.h that adds and multiplies.
#include <numeric>

#include "render/offsets/perturbed.h"

namespace juliascope {
namespace {

// By Horner's rule, for the terms from `first` to `end`, which share their first `depth` atoms.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the polynomial's degree, which lumping bounds.
Dual horner(OffsetContext& context, Terms::const_iterator first, Terms::const_iterator end,
            std::size_t depth) {
    Dual sum = context.number(0);
    if (first != end && first->first.size() == depth) sum = context.rounded((first++)->second);
    while (first != end) {
        const std::size_t atom = first->first[depth];
        const auto next =
            std::find_if(first, end, [&](const auto& term) { return term.first[depth] != atom; });
        const Dual factor = horner(context, first, next, depth + 1);
        sum = context.atoms[atom].value * factor + sum;
        first = next;
    }
    return sum;
}

Dual value_of(OffsetContext& context, const Terms& terms) {
    return horner(context, terms.begin(), terms.end(), 0);
}

// Replaces all the terms of at least that order by one new atom, their sum.
Terms lumped(OffsetContext& context, Terms terms, int order) {
    Terms high;
    std::erase_if(terms, [&](const auto& term) {
        int own = 0;
        for (const std::size_t atom : term.first) own += context.atoms[atom].order;
        return own >= order && high.insert(term).second;
    });
    if (high.empty()) return terms;
    const ExactValue one = real_value(high.begin()->second.re.constant(1));
    perturbed::add_terms(terms, {{{context.atom_for(value_of(context, high), order)}, one}}, one);
    return terms;
}

bool is_power_of_two(Exact value) {
    return value.node().op == ExactOp::whole &&
           std::has_single_bit(static_cast<unsigned>(std::abs(value.node().value)));
}

}  // namespace

// What a pixel can work out with no rounding needs no column of its own.
// NOLINTNEXTLINE(misc-no-recursion): each call goes to an earlier node.
Real OffsetContext::rounded(Exact value) {
    const Exact::Node node = value.node();
    if (node.op == ExactOp::whole) return builder_.constant(node.value);
    if (node.op == ExactOp::negate) return -rounded(value.operand(0));
    if (node.varies && node.op == ExactOp::abs) return abs(rounded(value.operand(0)));
    if (node.varies && node.op == ExactOp::add && node.operands[0] == node.operands[1]) {
        const Real half = rounded(value.operand(0));
        return half + half;
    }
    if (node.varies && node.op == ExactOp::divide && is_power_of_two(value.operand(1))) {
        const Real whole = rounded(value.operand(0));
        return whole * whole.constant(1 / value.operand(1).node().value);
    }
    return builder_.lookup(node.varies || all_vary_ ? Op::column : Op::heading, value.index);
}

std::size_t OffsetContext::atom_for(const Dual& value, int order) {
    const auto known = std::ranges::find_if(atoms, [&](const Atom& atom) {
        return atom.value.value.re == value.value.re && atom.value.value.im == value.value.im;
    });
    const auto number = static_cast<std::size_t>(known - atoms.begin());
    if (known == atoms.end()) atoms.push_back({value, order});
    return number;
}

Perturbed Perturbed::steady(OffsetContext& context, ExactValue reference) {
    const Dual zero = context.number(0);
    return {&context, reference, {}, zero.value.re, zero, context.rounded(reference)};
}

Perturbed Perturbed::variable(OffsetContext& context, ExactValue reference, const Dual& offset) {
    Perturbed result = steady(context, reference);
    if (offset.value.re.is(0) && offset.value.im.is(0)) return result;
    result.terms[{context.atom_for(offset, 1)}] = real_value(reference.re.constant(1));
    result.offset = offset;
    result.value = result.value + offset;
    return result;
}

Dual Perturbed::near_or(const Dual& if_near, const Dual& if_far) const {
    return perturbed::if_less(far, far.constant(0.5), if_near, if_far);
}

namespace perturbed {

Real size_of(const Dual& z) {
    const Real first = abs(z.value.re);
    return first + abs(z.value.im);
}

Dual if_less(Real a, Real b, const Dual& then, const Dual& otherwise) {
    const Dual first = steady(real_value(a));
    return if_less(first, steady(real_value(b)), then, otherwise);
}

void add_terms(Terms& sum, const Terms& more, ExactValue factor) {
    for (const auto& [atoms, coefficient] : more) {
        const ExactValue added = coefficient * factor;
        const auto [place, is_new] = sum.try_emplace(atoms, added);
        if (!is_new) place->second = place->second + added;
        if (is_zero(place->second)) sum.erase(place);
    }
}

// Terms of the first two orders are kept apart for as long as that is affordable.
Terms product_of_terms(OffsetContext& context, Terms a, Terms b) {
    for (const auto& [order, most_products] : {std::pair{3, 25U}, {2, 49U}, {1, 49U}}) {
        if (a.size() * b.size() <= most_products) break;
        a = lumped(context, std::move(a), order);
        b = lumped(context, std::move(b), order);
    }
    Terms product;
    for (const auto& [first, factor] : a) {
        for (const auto& [second, coefficient] : b) {
            std::vector<std::size_t> atoms;
            std::ranges::merge(first, second, std::back_inserter(atoms));
            add_terms(product, {{atoms, coefficient}}, factor);
        }
    }
    constexpr std::size_t most_atoms = 12;
    const bool is_long = std::ranges::any_of(
        product, [](const auto& term) { return term.first.size() > most_atoms; });
    return is_long ? lumped(context, std::move(product), 3) : product;
}

Perturbed assembled(OffsetContext& context, ExactValue reference, Terms terms, Real far,
                    const Dual& far_offset) {
    Perturbed result = Perturbed::steady(context, reference);
    if (terms.empty()) return result;
    result.far = far;
    result.offset = result.near_or(value_of(context, terms), far_offset);
    result.terms = std::move(terms);
    // A fused sum would work out the offset's last product a second time.
    const Value base = result.value.value;
    const Value offset = result.offset.value;
    result.value = {{base.re + offset.re, base.im + offset.im}, result.offset.rate};
    return result;
}

}  // namespace perturbed

Perturbed constant_like(const Perturbed& other, const BigPoint& value, bool adjustable) {
    return Perturbed::steady(*other.context, constant_like(other.reference, value, adjustable));
}

Perturbed operator-(const Perturbed& a) {
    Perturbed result{a.context, -a.reference, a.terms, a.far, -a.offset, -a.value};
    for (auto& [atoms, coefficient] : result.terms) coefficient = -coefficient;
    return result;
}

// Far from the reference, either the offsets or the values may cancel. The smaller pair is used.
Perturbed operator+(const Perturbed& a, const Perturbed& b) {
    using perturbed::size_of;
    const ExactValue reference = a.reference + b.reference;
    Terms terms = a.terms;
    perturbed::add_terms(terms, b.terms, real_value(reference.re.constant(1)));
    if (a.is_tame() && b.is_tame())
        return perturbed::assembled(*a.context, reference, terms, a.far, a.offset);

    const Dual base = a.context->rounded(reference);
    const Dual values = a.value + b.value;
    const Real of_base = size_of(base);
    const std::array sizes{size_of(a.offset), size_of(b.offset), size_of(a.value),
                           size_of(b.value)};
    const Real of_offsets = sizes[0] + sizes[1];
    const Real of_values = sizes[2] + sizes[3];
    Dual offset = a.offset + b.offset;
    if (!a.is_steady() && !b.is_steady()) {
        const Dual from_values = values - base;
        offset = perturbed::if_less(of_offsets, of_values + of_base, offset, from_values);
    }
    Perturbed sum = perturbed::assembled(*a.context, reference, terms, a.far + b.far, offset);
    if (!sum.is_steady())
        sum.value = perturbed::if_less(of_offsets + of_base, of_values, sum.value, values);
    return sum;
}

Perturbed operator-(const Perturbed& a, const Perturbed& b) {
    return a + -b;
}

// (A + a)(B + b) - AB = (A + a)·b + B·a.
Perturbed operator*(const Perturbed& a, const Perturbed& b) {
    using perturbed::size_of;
    OffsetContext& context = *a.context;
    const ExactValue reference = a.reference * b.reference;
    Terms terms = a.is_steady() || b.is_steady()
                      ? Terms()
                      : perturbed::product_of_terms(context, a.terms, b.terms);
    perturbed::add_terms(terms, a.terms, b.reference);
    perturbed::add_terms(terms, b.terms, a.reference);

    const Dual values = a.value * b.value;
    const Dual from_a = context.rounded(b.reference) * a.offset;
    Dual offset = a.value * b.offset + from_a;
    if (!a.is_steady() && !b.is_steady()) {
        const Dual from_values = values - context.rounded(reference);
        for (const Perturbed* factor : {&a, &b}) {
            const Real change = size_of(factor->offset);
            offset = perturbed::if_less(change, size_of(context.rounded(factor->reference)), offset,
                                        from_values);
        }
    }
    Perturbed product = perturbed::assembled(context, reference, terms, a.far + b.far, offset);
    if (!product.is_steady()) product.value = values;
    return product;
}

}  // namespace juliascope
