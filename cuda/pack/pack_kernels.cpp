// pack_kernels FILE writes a C++ file that holds the built-in kernels as data, and that can be
// linked in place of all .cu files. See cuda/driver/packed_kernels.h.
//
// Before main() starts, the code that nvcc makes tells CUDA's runtime of each fatbin, and of each
// kernel's address and name. The linker sends those calls here first.
#include <fmt/format.h>
#include <fmt/os.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <vector>

#include "cuda/bench/probe_kernels.h"
#include "cuda/kernels/kernel.h"
#include "cuda/runtime/deep.h"
#include "cuda/runtime/paint.h"
#include "cuda/runtime/resume.h"
#include "cuda/runtime/tally.h"
#include "cuda/runtime/trace.h"
#include "render/colour/count_bins.h"
#include "render/colour/paint_params.h"
#include "render/colour/tables.h"
#include "render/orbit/formula_tracer.h"
#include "render/orbit/parameter_tracer.h"
#include "render/orbit/square_tracer.h"

namespace juliascope {
namespace {

struct Registered {
    std::vector<std::string_view> fatbins;
    std::vector<std::string> kernels;  // Each as the text of a PackedKernel.
    std::map<const void*, std::size_t> numbers;
};

Registered& registered() {
    static Registered all;
    return all;
}

// The wrapper has the fatbin's address after 8 bytes. The fatbin starts with a header of 16, whose
// second half is the size of the rest.
std::string_view fatbin_in(const char* wrapper) {
    const char* fatbin = nullptr;
    std::uint64_t rest = 0;
    std::memcpy(static_cast<void*>(&fatbin), wrapper + 8, sizeof fatbin);
    std::memcpy(&rest, fatbin + 8, sizeof rest);
    return {fatbin, 16 + rest};
}

std::string packed(const void* address) {
    return fmt::format("&kernels[{}]", registered().numbers.at(address));
}

void write_code(fmt::ostream& out) {
    for (std::size_t number = 0; const std::string_view fatbin : registered().fatbins) {
        out.print("alignas(8) static const char fatbin_{}[] = \"", number++);
        for (const char byte : fatbin) out.print("\\{:o}", static_cast<unsigned char>(byte));
        out.print("\";\n");
    }
    out.print("static const PackedKernel kernels[] = {{\n");
    for (const std::string& kernel : registered().kernels) out.print("    {},\n", kernel);
    out.print("}};\nstd::span<const PackedKernel> packed_kernels() {{ return kernels; }}\n");
}

template <typename Deep>
void write_deep(fmt::ostream& out, const char* frame, const char* type) {
    const DeepKernels deep = deep_kernels<Deep>();
    out.print("template <> DeepKernels deep_kernels<{}<{}>>() {{ return {{{}, {}, {}}}; }}\n",
              frame, type, packed(deep.first), packed(deep.resume), packed(deep.trace));
}

template <typename T>
void write_templates(fmt::ostream& out, const char* type) {
    const ResumeKernels resume = resume_kernels<T>();
    out.print("template <> ResumeKernels resume_kernels<{}>() {{ return {{{}, {}, {}}}; }}\n", type,
              packed(resume.collect), packed(resume.resume), resume.orbit_bytes);
    out.print("template <> const void* fma_kernel<{}>() {{ return {}; }}\n", type,
              packed(fma_kernel<T>()));
    write_deep<DeepFrame<T>>(out, "DeepFrame", type);
    write_deep<PowerFrame<T>>(out, "PowerFrame", type);
    write_deep<ParameterFrame<T>>(out, "ParameterFrame", type);
}

// Every function by which a .cu file hands out its kernels. The link fails if one is left out.
void write_functions(fmt::ostream& out) {
    for (const auto& [name, address] : {std::pair{"float_trace", float_trace_kernel()},
                                        {"double_trace", double_trace_kernel()},
                                        {"paint", paint_kernel()},
                                        {"paint_stack", paint_stack_kernel()},
                                        {"tally", tally_kernel()},
                                        {"delay", delay_kernel()}})
        out.print("const void* {}_kernel() {{ return {}; }}\n", name, packed(address));
    write_templates<float>(out, "float");
    write_templates<double>(out, "double");

    const auto write_row = [&](const char* name, const KernelCode& code) {
        out.print(
            "KernelCode {}_kernel() {{ return {{packed_function<float>({}, {}), "
            "packed_function<double>({}, {})}}; }}\n",
            name, packed(code.in_float.address), code.in_float.shared_bytes_per_thread,
            packed(code.in_double.address), code.in_double.shared_bytes_per_thread);
    };
#define JULIASCOPE_KERNEL(file, ...) write_row(#file, file##_kernel());
#include "cuda/kernels/table.inc"
#undef JULIASCOPE_KERNEL
}

// The other compiler must lay out what the kernels read as this one does. A `long` would differ.
void write_checks(fmt::ostream& out) {
#define JULIASCOPE_CHECK(type) out.print("static_assert(sizeof(" #type ") == {});\n", sizeof(type))
    JULIASCOPE_CHECK(Frame<float>);
    JULIASCOPE_CHECK(Frame<double>);
    JULIASCOPE_CHECK(Tiles);
    JULIASCOPE_CHECK(OrbitList);
    JULIASCOPE_CHECK(DeepFrame<double>);
    JULIASCOPE_CHECK(DeepOrbit<double>);
    JULIASCOPE_CHECK(PowerFrame<double>);
    JULIASCOPE_CHECK(PowerOrbit<double>);
    JULIASCOPE_CHECK(FormulaFrame<float>);
    JULIASCOPE_CHECK(FormulaFrame<double>);
    JULIASCOPE_CHECK(FormulaOrbit<double>);
    JULIASCOPE_CHECK(TraceWork);
    JULIASCOPE_CHECK(SquareTracer<float>);
    JULIASCOPE_CHECK(SquareTracer<double>::Orbit);
    JULIASCOPE_CHECK(FormulaTracer<double>);
    JULIASCOPE_CHECK(FormulaTracer<double>::Orbit);
    JULIASCOPE_CHECK(DeepPowerTracer<double>);
    JULIASCOPE_CHECK(DeepPowerTracer<double>::Orbit);
    JULIASCOPE_CHECK(ParameterTracer<double>);
    JULIASCOPE_CHECK(ParameterTracer<double>::Orbit);
    JULIASCOPE_CHECK(ParameterTracer<float>);
    JULIASCOPE_CHECK(ParameterTracer<float>::Orbit);
    JULIASCOPE_CHECK(BilinearStep<float>);
    JULIASCOPE_CHECK(BilinearStep<double>);
    JULIASCOPE_CHECK(Wide);
    JULIASCOPE_CHECK(PaintParams);
    JULIASCOPE_CHECK(TableWords);
    JULIASCOPE_CHECK(HistogramGrid);
#undef JULIASCOPE_CHECK
}

void write_source(const char* path) {
    fmt::ostream out = fmt::output_file(path);
    for (const char* header :
         {"cuda/bench/probe_kernels.h", "cuda/driver/packed_kernels.h", "cuda/runtime/resume.h",
          "render/colour/count_bins.h", "render/colour/paint_params.h", "render/colour/tables.h",
          "cuda/runtime/deep.h", "cuda/runtime/trace.h", "render/orbit/parameter_tracer.h",
          "render/orbit/formula_tracer.h", "render/orbit/square_tracer.h"})
        out.print("#include \"{}\"\n", header);
    out.print("namespace juliascope {{\n");
    write_code(out);
    write_functions(out);
    write_checks(out);
    out.print("}}\n");
    out.close();
}

}  // namespace
}  // namespace juliascope

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names.
extern "C" void** __real___cudaRegisterFatBinary(const char* wrapper);

extern "C" void** __wrap___cudaRegisterFatBinary(const char* wrapper) {
    juliascope::registered().fatbins.push_back(juliascope::fatbin_in(wrapper));
    return __real___cudaRegisterFatBinary(wrapper);
}

// It has more parameters, which do not matter here. The kernel is in the latest fatbin.
extern "C" void __wrap___cudaRegisterFunction(void** /*fatbin*/, const void* address,
                                              const char* symbol) {
    auto& [fatbins, kernels, numbers] = juliascope::registered();
    numbers[address] = kernels.size();
    kernels.push_back(fmt::format("{{fatbin_{}, \"{}\"}}", fatbins.size() - 1, symbol));
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("give one file to write");
    juliascope::write_source(argv[1]);
    return 0;
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "pack_kernels: %s\n", error.what()));
    return 1;
}
