// The values that a Fractint formula computes, as a graph of operations on what is not yet known,
// such as the pixel. A value that is used twice is stored once, so the graph grows only as fast as
// the formula's text, where writing it out could double in length with each statement.
#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace juliascope {

using FrmNumber = std::complex<double>;
using FrmId = std::size_t;  // A node's place in its graph. Node 0 is the constant 0.

// clang-format off
enum class FrmOp : std::uint8_t {
    constant, pixel, z, prev, c,
    carried,         // What a variable of the formula holds when its loop begins.
    unknown,         // A value that we cannot know, such as rand.
    add, subtract, multiply, divide, power, negate,
    less, at_least,  // Of the real parts. 1 if true, and else 0.
    choose,          // (comparison, if true, if false)
    sin, cos, tan, sinh, cosh, tanh, exp, log, sqrt, conj, abs, re, im, floor,
    // Our language lacks these, so make() writes them with the others.
    square, norm, flip, abs_of_parts,
};
// clang-format on

// Applies an operation to numbers. `op` is add or a later one, but not choose. A zero gets the sign
// that Fractint's arithmetic gives it, because that sign decides which side of a branch cut a
// negative number is on.
FrmNumber frm_calculate(FrmOp op, FrmNumber a, FrmNumber b);

class FrmGraph {
public:
    struct Node {
        FrmOp op = FrmOp::constant;
        std::array<FrmId, 3> operands{};  // Each comes before this node.
        FrmNumber number{};               // Of a constant.
        std::string name{};               // Of a carried or an unknown variable.
        bool real = false;                // Whether its imaginary part is sure to be 0.
        bool uses_pixel = false;
    };

    FrmGraph() { constant(0); }

    // These fold constants and drop what changes nothing, as in x + 0. All that add nodes throw
    // InputError once the graph has done more work than any sound formula needs.
    FrmId constant(FrmNumber number);
    FrmId variable(FrmOp op, const std::string& name = "");
    FrmId make(FrmOp op, FrmId a, FrmId b = 0, FrmId c = 0);
    // `yes` if the real part of `condition` is not 0, and else `no`.
    FrmId when(FrmId condition, FrmId yes, FrmId no);
    // `root`, with each node that is a key replaced by its value.
    FrmId substituted(FrmId root, std::map<FrmId, FrmId> changes);

    // The reference holds until the next node is made.
    [[nodiscard]] const Node& operator[](FrmId id) const { return nodes_[id]; }
    [[nodiscard]] bool is_constant(FrmId id) const { return nodes_[id].op == FrmOp::constant; }
    [[nodiscard]] bool is(FrmId id, double value) const {
        return is_constant(id) && nodes_[id].number == value;
    }
    [[nodiscard]] bool is_whole(FrmId id) const;
    // `root` and all that it is computed from, in the order of computing.
    [[nodiscard]] std::vector<FrmId> parts_of(FrmId root) const;

private:
    void count_work();
    FrmId stored(const Node& node);
    FrmId plain(FrmOp op, FrmId a, FrmId b = 0, FrmId c = 0);
    FrmId product(FrmId a, FrmId b);
    FrmId comparison(FrmOp op, FrmId a, FrmId b);

    // A number is keyed by its bits, since 0 and -0 differ here.
    using Key = std::tuple<FrmOp, std::array<FrmId, 3>, std::uint64_t, std::uint64_t, std::string>;
    std::vector<Node> nodes_;
    std::map<Key, FrmId> ids_;
    int work_ = 0;
};

// A value in our language, with `pixel` as the name of the pixel. Throws InputError if it is too
// long, or needs what our language cannot say.
std::string frm_text(const FrmGraph& graph, FrmId root, const std::string& pixel);

}  // namespace juliascope
