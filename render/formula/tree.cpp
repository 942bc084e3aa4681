#include "render/formula/tree.h"

#include <functional>
#include <map>
#include <stdexcept>

namespace juliascope {
namespace {

std::size_t operands_of(Term term) {
    if (term < Term::add) return 0;
    if (term == Term::choose) return 3;
    return (term < Term::choose && term != Term::negate) || term == Term::octave ? 2 : 1;
}

bool is_number(const Tree& tree, int number) {
    return tree->constant && !tree->adjustable && whole_number(*tree->constant, 1) == number;
}

std::optional<int> whole_exponent_of(const Tree& power) {
    const std::optional<BigPoint>& exponent = power->operands[1]->constant;
    return exponent ? whole_number(*exponent, Typed::most_whole_exponent) : std::nullopt;
}

// Trees share their parts, so each walk remembers what it has made of a node.
// NOLINTBEGIN(misc-no-recursion): the depth of a tree is bounded by the limits of a formula.
template <typename Result>
class Walk {
public:
    using Rule = std::function<Result(const Tree& tree, Walk& walk)>;
    explicit Walk(Rule rule) : rule_(std::move(rule)) {}

    Result operator()(const Tree& tree) {
        const auto found = done_.find(tree.operator->());
        if (found != done_.end()) return found->second;
        return done_.emplace(tree.operator->(), rule_(tree, *this)).first->second;
    }

private:
    Rule rule_;
    std::map<const Tree::Node*, Result> done_;
};
// NOLINTEND(misc-no-recursion)

struct NoDerivative {};

Tree by_rules_of_calculus(const Tree& result, Walk<Tree>& derivative) {
    if (!result.has_z()) return 0;
    if (result->term == Term::z) return 1;
    const Tree& a = result->operands.front();
    const Tree& b = result->operands.back();
    if (result->term == Term::choose)
        return Tree(Term::choose, {a, derivative(result->operands[1]), derivative(b)});
    const Tree da = derivative(a);
    const Tree db = derivative(b);
    switch (result->term) {
        case Term::add: return da + db;
        case Term::subtract: return da - db;
        case Term::multiply: return da * b + a * db;
        case Term::divide: return (da - result * db) / b;
        case Term::power: {
            const std::optional<int> whole = whole_exponent_of(result);
            return whole ? b * raised(a, *whole - 1) * da
                         : result * (b * da / a + db * Tree(Term::log, {a}));
        }
        case Term::negate: return -da;
        case Term::sin: return Tree(Term::cos, {a}) * da;
        case Term::cos: return -Tree(Term::sin, {a}) * da;
        case Term::tan: return (1 + result * result) * da;
        case Term::sinh: return Tree(Term::cosh, {a}) * da;
        case Term::cosh: return Tree(Term::sinh, {a}) * da;
        case Term::tanh: return (1 - result * result) * da;
        case Term::exp: return result * da;
        case Term::log: return da / a;
        case Term::sqrt: return da / (result + result);
        default: throw NoDerivative();
    }
}

// A value as `digits` times Gⁿ, where G is a power of two near |z| and n is the `degree`.
struct Graded {
    Tree digits;
    int degree = 0;
};

}  // namespace

Tree::Tree(Term term, std::vector<Tree> operands) {
    Node node{term, std::move(operands)};
    if (term <= Term::k) node.uses = variables(term);
    for (const Tree& operand : node.operands) node.uses |= operand->uses;
    node_ = std::make_shared<const Node>(std::move(node));
}

Tree::Tree(const BigPoint& constant, bool adjustable)
    : node_(std::make_shared<const Node>(Node{Term::number, {}, constant, adjustable})) {}

std::vector<Tree> Tree::of_nodes(const Typed& typed) {
    std::vector<Tree> trees;
    for (const Expression::Node& node : typed.expression.nodes) {
        if (const std::optional<BigPoint>& known = typed.constants[trees.size()]) {
            trees.emplace_back(*known, typed.is_adjustable(trees.size()));
            continue;
        }
        std::vector<Tree> operands;
        operands.reserve(operands_of(node.term));
        for (std::size_t i = 0; i < operands_of(node.term); ++i)
            operands.push_back(trees[node.operands.at(i)]);
        if (node.term != Term::newton) {
            trees.emplace_back(node.term, std::move(operands));
        } else if (const std::optional<Tree> derivative = derivative_of(operands[0])) {
            trees.push_back(Tree(Term::z) - operands[0] / *derivative);
        } else {
            throw std::logic_error("the parser let through what has no derivative");
        }
    }
    return trees;
}

Tree Tree::at(const Tree& value) const {
    return Walk<Tree>([&](const Tree& tree, Walk<Tree>& rewritten) {
        if (!tree.has_z()) return tree;
        if (tree->term == Term::z) return value;
        std::vector<Tree> operands = tree->operands;
        for (Tree& operand : operands) operand = rewritten(operand);
        return Tree(tree->term, operands);
    })(*this);
}

Typed Tree::typed() const {
    Typed result;
    Walk<std::size_t>([&](const Tree& tree, Walk<std::size_t>& index_of) {
        Expression::Node node{.term = tree->term, .uses = tree->uses};
        node.has_parameter = tree->adjustable;
        for (std::size_t i = 0; i < tree->operands.size(); ++i)
            node.operands.at(i) = index_of(tree->operands[i]);
        result.expression.nodes.push_back(node);
        result.constants.push_back(tree->constant);
        return result.constants.size() - 1;
    })(*this);
    return result;
}

Tree operator+(const Tree& a, const Tree& b) {
    return is_number(a, 0) ? b : is_number(b, 0) ? a : Tree(Term::add, {a, b});
}

Tree operator-(const Tree& a, const Tree& b) {
    return is_number(b, 0) ? a : is_number(a, 0) ? -b : Tree(Term::subtract, {a, b});
}

Tree operator*(const Tree& a, const Tree& b) {
    if (is_number(a, 0) || is_number(b, 1)) return a;
    return is_number(b, 0) || is_number(a, 1) ? b : Tree(Term::multiply, {a, b});
}

Tree operator/(const Tree& a, const Tree& b) {
    return is_number(a, 0) || is_number(b, 1) ? a : Tree(Term::divide, {a, b});
}

Tree operator-(const Tree& a) {
    return Tree(Term::negate, {a});
}

Tree raised(const Tree& base, int exponent) {
    return exponent == 0 ? 1 : exponent == 1 ? base : Tree(Term::power, {base, 1.0 * exponent});
}

Tree squared_modulus(const Tree& a) {
    return raised(Tree(Term::re, {a}), 2) + raised(Tree(Term::im, {a}), 2);
}

Tree least_of(const Tree& a, const Tree& b) {
    return Tree(Term::choose, {Tree(Term::less, {b, a}), b, a});
}

Tree most_of(const Tree& a, const Tree& b) {
    return Tree(Term::choose, {Tree(Term::less, {a, b}), b, a});
}

std::optional<Tree> derivative_of(const Tree& tree) {
    try {
        return Walk<Tree>(by_rules_of_calculus)(tree);
    } catch (const NoDerivative&) {
        return std::nullopt;
    }
}

std::optional<Tree> in_terms_of_conjugate(const Tree& tree) {
    bool has_plain_z = false;
    const Tree result = Walk<Tree>([&](const Tree& part, Walk<Tree>& rewritten) {
        has_plain_z = has_plain_z || part->term == Term::z;
        if (!part.has_z() || part->term == Term::z) return part;
        if (part->term == Term::conj && part->operands[0]->term == Term::z)
            return part->operands[0];
        std::vector<Tree> operands;
        for (const Tree& operand : part->operands) operands.push_back(rewritten(operand));
        return Tree(part->term, operands);
    })(tree);
    return has_plain_z ? std::nullopt : std::optional(result);
}

Tree without_overflow(const Tree& quotient) {
    const Tree z(Term::z);  // One node for both, or jitter could put them in different octaves.
    const Tree up(Term::octave, {z, 1});
    const Tree down(Term::octave, {z, -1});
    const auto at_degree = [&](const Graded& value, int degree) {
        return value.digits *
               raised(degree > value.degree ? down : up, std::abs(degree - value.degree));
    };
    const auto grade = [&](const Tree& tree, Walk<Graded>& graded) -> Graded {
        if (!tree.has_z()) return {tree};
        if (tree->term == Term::z) return {tree * down, 1};
        const Graded a = graded(tree->operands.front());
        const Graded b = graded(tree->operands.back());
        const int higher = std::max(a.degree, b.degree);
        switch (tree->term) {
            case Term::add: return {at_degree(a, higher) + at_degree(b, higher), higher};
            case Term::subtract: return {at_degree(a, higher) - at_degree(b, higher), higher};
            case Term::multiply: return {a.digits * b.digits, a.degree + b.degree};
            case Term::divide: return {a.digits / b.digits, a.degree - b.degree};
            case Term::negate: return {-a.digits, a.degree};
            default:
                return {Tree(Term::power, {a.digits, b.digits}),
                        a.degree * whole_exponent_of(tree).value_or(0)};
        }
    };
    return at_degree(Walk<Graded>(grade)(quotient), 0);
}

}  // namespace juliascope
