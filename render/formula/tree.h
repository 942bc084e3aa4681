// Expressions that the program writes itself, with C++'s operators, and what it rewrites in those
// that were typed.
#pragma once

#include <memory>

#include "render/formula/translate.h"

namespace juliascope {

class Tree {
public:
    struct Node {
        Term term;
        std::vector<Tree> operands{};
        std::optional<BigPoint> constant{};
        bool adjustable = false;  // See Typed::is_adjustable().
        Variables uses = 0;
    };

    // A variable, or an operation.
    explicit Tree(Term term, std::vector<Tree> operands = {});
    explicit Tree(const BigPoint& constant, bool adjustable = true);
    Tree(double constant) : Tree(BigPoint{BigFloat(constant)}, false) {}

    // A tree for each node of the expression. Each newton(p) is spelt out as z - p/p'.
    static std::vector<Tree> of_nodes(const Typed& typed);

    // The tree with `value` in the place of each z.
    [[nodiscard]] Tree at(const Tree& value) const;

    [[nodiscard]] Typed typed() const;

    [[nodiscard]] const Node* operator->() const { return node_.get(); }
    [[nodiscard]] bool has_z() const { return (node_->uses & variables(Term::z)) != 0; }

private:
    std::shared_ptr<const Node> node_;
};

Tree operator+(const Tree& a, const Tree& b);
Tree operator-(const Tree& a, const Tree& b);
Tree operator*(const Tree& a, const Tree& b);
Tree operator/(const Tree& a, const Tree& b);
Tree operator-(const Tree& a);
Tree raised(const Tree& base, int exponent);
Tree squared_modulus(const Tree& a);

// These compare real parts. With a NaN they give their first argument.
Tree least_of(const Tree& a, const Tree& b);
Tree most_of(const Tree& a, const Tree& b);

// The derivative in z. None if z passes through a function that has no complex derivative.
std::optional<Tree> derivative_of(const Tree& tree);

// The g for which the tree is g(conj(z)). None if z also stands outside conj(z).
std::optional<Tree> in_terms_of_conjugate(const Tree& tree);

// For a quotient of polynomials in z: the same value, rounded in the same way, but with each part
// divided by the power of a large z that it grows with. So only the result itself can overflow.
Tree without_overflow(const Tree& quotient);

}  // namespace juliascope
