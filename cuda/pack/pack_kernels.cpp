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
#include "cuda/kernels/orbit_work.h"
#include "cuda/runtime/field_kernel.h"
#include "cuda/runtime/loop_kernels.h"
#include "cuda/runtime/paint.h"
#include "cuda/runtime/resample.h"
#include "render/colour/count_bins.h"
#include "render/colour/paint_params.h"
#include "render/orbit/direct_tracer.h"
#include "render/orbit/reduce.h"
#include "render/shade/shade_inputs.h"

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
    if (address == nullptr) return "nullptr";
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

// Every function by which a .cu file hands out its kernels. The link fails if one is left out.
void write_functions(fmt::ostream& out) {
    const auto write_function = [&](const char* name, const void* address) {
        out.print("{}() {{ return {}; }}\n", name, packed(address));
    };
    write_function("const void* paint_kernel", paint_kernel());
    write_function("const void* paint_stack_kernel", paint_stack_kernel());
    write_function("const void* gather_kernel", gather_kernel());
    write_function("const void* blend_kernel", blend_kernel());
    write_function("const void* yuv_kernel", yuv_kernel());
    write_function("const void* tally_kernel", tally_kernel());
    write_function("const void* field_kernel", field_kernel());
    write_function("const void* delay_kernel", delay_kernel());
    write_function("template <> const void* fma_kernel<float>", fma_kernel<float>());
    write_function("template <> const void* fma_kernel<double>", fma_kernel<double>());

    const auto write_loop = [&](const char* loop, const LoopKernels& kernels) {
        out.print("template <> LoopKernels loop_kernels<{}>() {{ return {{{}, {}, {}, {}}}; }}\n",
                  loop, packed(kernels.start), packed(kernels.collect), packed(kernels.resume),
                  kernels.orbit_bytes);
    };
#define JULIASCOPE_ROW(...) write_loop(#__VA_ARGS__, loop_kernels<__VA_ARGS__>());
    JULIASCOPE_LOOPS(JULIASCOPE_ROW)
#undef JULIASCOPE_ROW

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
#define JULIASCOPE_CHECK(...) \
    out.print("static_assert(sizeof(" #__VA_ARGS__ ") == {});\n", sizeof(__VA_ARGS__));
    JULIASCOPE_LOOPS(JULIASCOPE_CHECK)
    JULIASCOPE_CHECK(OrbitWork)
    JULIASCOPE_CHECK(DirectLoop<float>)
    JULIASCOPE_CHECK(DirectLoop<double>)
    JULIASCOPE_CHECK(DirectOrbit<double>)
    JULIASCOPE_CHECK(DirectTracer<double>)
    JULIASCOPE_CHECK(DirectTracer<double>::Orbit)
    JULIASCOPE_CHECK(SkipOf<float>)
    JULIASCOPE_CHECK(SkipOf<double>)
    JULIASCOPE_CHECK(SkipOf<FloatPair>)
    JULIASCOPE_CHECK(Wide)
    JULIASCOPE_CHECK(PaintParams)
    JULIASCOPE_CHECK(shading::StackParams)
    JULIASCOPE_CHECK(ShadeInputs)
    JULIASCOPE_CHECK(DirectReducer<double>)
    JULIASCOPE_CHECK(DirectReducer<double>::Orbit)
    JULIASCOPE_CHECK(HistogramGrid)
    JULIASCOPE_CHECK(StripBand)
    JULIASCOPE_CHECK(StripGather)
    JULIASCOPE_CHECK(PlateBlend)
    JULIASCOPE_CHECK(YuvPacking)
#undef JULIASCOPE_CHECK
}

void write_source(const char* path) {
    fmt::ostream out = fmt::output_file(path);
    for (const char* header :
         {"cuda/bench/probe_kernels.h", "cuda/driver/packed_kernels.h", "cuda/kernels/orbit_work.h",
          "cuda/runtime/loop_kernels.h", "cuda/runtime/resample.h", "render/colour/paint_params.h",
          "render/colour/count_bins.h", "render/orbit/reduce.h", "render/shade/shade_inputs.h",
          "render/orbit/direct_tracer.h"})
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
