# Sets simd_definitions, which choose the x86 instruction sets that the CPU's vector code is compiled
# for; see render/cpu/simd_targets.h. Each set takes about half a minute.

set(simd_definitions "")
string(TOUPPER "${JULIASCOPE_SIMD}" simd)
if(NOT simd MATCHES "^(AUTO|NATIVE|ALL)$")
    message(FATAL_ERROR "JULIASCOPE_SIMD is '${JULIASCOPE_SIMD}'. It may be AUTO, NATIVE or ALL.")
endif()

# A build that names its GPUs in CUDAARCHS is for other machines, as on a cluster's login node.
if(DEFINED ENV{CUDAARCHS})
    set(JULIASCOPE_FOR_OTHER_MACHINES ON CACHE INTERNAL "")
endif()
if(simd STREQUAL "ALL" OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" OR
    (simd STREQUAL "AUTO" AND (JULIASCOPE_PACKAGE OR JULIASCOPE_FOR_OTHER_MACHINES)))
    return()
endif()

include(CheckCSourceRuns)
check_c_source_runs([[
int main(void) {
    return !(__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
             __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"));
}]] JULIASCOPE_HAS_AVX512)
set(simd_definitions JULIASCOPE_X86_TARGETS=$<IF:$<BOOL:${JULIASCOPE_HAS_AVX512}>,HWY_AVX3,HWY_AVX2>)
