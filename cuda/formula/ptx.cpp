#include "cuda/formula/ptx.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "cuda/formula/offset_ptx.h"
#include "cuda/formula/ptx_text.h"
#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formula/program.h"
#include "render/orbit/direct_tracer.h"

namespace juliascope {
namespace {

// The *weight* is the last node of the size graph that depends on c but not on z. The driver's
// compiler would not hoist it out of the loop. So a gap of its own computes it once, and the size
// graph reads it through the input `prev`. Returns `prev_re` if there is no such node.
std::size_t weight_in(const Graph& size) {
    enum : std::uint8_t { on_z = 1, on_c = 2 };
    std::vector<int> depends{on_z, on_z, 0, 0, on_c, on_c};
    depends.resize(size.nodes.size());
    std::size_t weight = prev_re;
    for (std::size_t i = input_count; i < size.nodes.size(); ++i) {
        for (std::size_t k = 0; k < operand_count(size.nodes[i].op); ++k)
            depends[i] |= depends[size.nodes[i].operands.at(k)];
        if (depends[i] == on_c) weight = i;
    }
    return weight;
}

Graph given_its_weight(Graph size) {
    if (const std::size_t weight = weight_in(size); weight != prev_re)
        size.nodes[weight] = {Op::copy, {prev_re}};
    return size;
}

template <typename T>
class GapFiller {
public:
    GapFiller(const Program::Code& code, std::size_t offset, bool leaps)
        : code_(code),
          start_(instructions_of<T>(code_.start, code, offset)),
          step_(instructions_of<T>(code_.step, code, offset)),
          weight_(instructions_of<T>(code_.size, code, offset)),
          size_(instructions_of<T>(given_its_weight(code_.size), code, offset)) {
        // A leap is the step written out leap_steps times. It stays empty for a costly formula.
        for (std::uint32_t i = 0; i < leap_steps && leaps; ++i) {
            leap_ += step_;
            if (i + 1 == leap_steps) break;
            leap_ += move("%spare", output(code_.step, 0)) + move("%v1", output(code_.step, 1)) +
                     move("%v0", "%spare");
        }
    }

    // The words are the gap's name, and the registers of its results and of its inputs.
    [[nodiscard]] std::string operator()(const Names& words) const {
        const std::string& name = words.at(0);
        const bool plain = name == "plain";
        const Graph& graph = name == "start"                      ? code_.start
                             : name == "size" || name == "weight" ? code_.size
                                                                  : code_.step;
        const std::size_t results = plain ? 2 : words.size() > input_count ? 12 : 4;

        std::string text = fmt::format("{{ .reg .b{} %v<{}>, %spare; .reg .pred %less;\n",
                                       8 * sizeof(T), graph.nodes.size());
        for (std::size_t i = 0; 1 + results + i < words.size(); ++i) {
            const std::size_t input = plain && i >= 2 ? c_re + i - 2 : i;
            text += move(fmt::format("%v{}", input), words[1 + results + i]);
        }
        if (name == "weight")
            return text + weight_ + move(words.at(1), fmt::format("%v{}", weight_in(graph))) + "}";
        text += name == "start" ? start_ : name == "leap" ? leap_ : name == "size" ? size_ : step_;
        const bool filled = name != "leap" || !leap_.empty();
        for (std::size_t i = 0; i < std::min(results, graph.outputs.size()); ++i)
            text += move(words.at(1 + i), filled ? output(graph, i) : "%v0");
        return text + "}";
    }

private:
    static std::string output(const Graph& graph, std::size_t which) {
        return fmt::format("%v{}", graph.outputs[which]);
    }

    static std::string move(const std::string& to, const std::string& from) {
        return fmt::format("mov.b{} {}, {};\n", 8 * sizeof(T), to, from);
    }

    const Program::Code& code_;
    std::string start_;
    std::string step_;
    std::string weight_;
    std::string size_;
    std::string leap_;
};

// The tuned kernel keeps nothing of an orbit but z, and has hundreds of copies of the step. So only
// the shortest steps compile in good time.
bool suits_the_tuned_kernel(const Job& job) {
    const Program& program = *job.program;
    const bool last_point_fits_a_float = std::pow(job.radius_squared, job.degree) < 1e33;
    return program.is_plain_julia() && !program.uses_prev && !program.uses_k && job.can_batch &&
           job.more_traps.empty() && job.degree > 0 && last_point_fits_a_float &&
           program.in_double.step.cost() <= 6;
}

const Program::Code& code_for(const Job& job, std::string_view entry) {
    return with_precision(job.precision, [&]<typename T>(T) -> const Program::Code& {
        return entry == trace_entry ? job.program->derivative().in<T>() : job.program->in<T>();
    });
}

}  // namespace

bool takes_formulas(std::string_view kernel) {
    return kernel == "naive" || kernel == "grid-stride" || kernel == "warp-tiles" ||
           kernel == "batched" || kernel == "short-steps" || kernel == "tuned";
}

std::string formula_entry(const Job& job, std::string_view kernel) {
    if (job.deep) return std::string(deep_count_entry);
    if (!takes_formulas(kernel)) {
        throw InputError(fmt::format(
            "the kernel {} draws only the Julia sets of z^2 + c. Choose another, such as tuned.",
            quote(kernel)));
    }
    std::string entry(kernel == "tuned" && !suits_the_tuned_kernel(job) ? "refilled" : kernel);
    if (kernel == "short-steps") entry = "batched";  // A formula's step has no shorter form.
    std::ranges::replace(entry, '-', '_');
    return entry;
}

std::string formula_key(const Job& job, std::string_view entry) {
    if (job.deep) return offset_key(job, entry);
    const Program& program = *job.program;
    return fmt::format("{} {} {} {} {}", entry, name_of(job.precision), program.is_cheap(),
                       traits_into({6, "r"}, program.traits()), code_for(job, entry).key);
}

std::string formula_ptx(std::string_view kernels, const Job& job, std::string_view entry) {
    if (job.deep) return offset_ptx(kernels, job, entry);
    const bool traces = entry == trace_entry;
    return with_precision(job.precision, [&]<typename T>(T) {
        const GapFiller<T> filled(
            code_for(job, entry),
            traces ? offsetof(DirectTracer<T>, parameters) : offsetof(DirectLoop<T>, parameters),
            !traces && job.program->is_cheap());
        std::string text = preamble_of(kernels);
        for (const std::string_view name :
             traces || entry == reduce_entry
                 ? std::vector{entry}
                 : std::vector<std::string_view>{entry, "collect", "resume"}) {
            const std::string kernel = fmt::format("{}_{}", name, name_of(job.precision));
            text +=
                with_gaps_filled(kernels, kernel, job.program->traits(), [&](const Names& words) {
                    return replaced(filled(words), "@arguments", kernel + "_param_0");
                });
        }
        return text;
    });
}

}  // namespace juliascope
