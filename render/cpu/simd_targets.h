// The instruction sets that Highway compiles for. Include this before any of Highway's headers.
//
// Highway reads each simd*.cpp once for each set, so a *-inl.h cannot use `#pragma once`. One that
// a file reaches by two ways has a guard that flips with HWY_TARGET_TOGGLE.
#pragma once

// Gives a lambda over vectors the instruction set of the code around it, and inlines it there.
#define JULIASCOPE_SIMD_LAMBDA HWY_ATTR __attribute__((always_inline))

#ifdef __x86_64__
// cmake/simd.cmake narrows this for a build that stays on one machine. SSE has no fused
// multiply-add, and the later kinds of AVX-512 would only slow the build.
#ifndef JULIASCOPE_X86_TARGETS
#define JULIASCOPE_X86_TARGETS (HWY_AVX3 | HWY_AVX2)
#endif
#define HWY_DISABLED_TARGETS (~(JULIASCOPE_X86_TARGETS | HWY_EMU128 | HWY_SCALAR))
#else
// The vectors of SVE and RISC-V cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#ifdef __aarch64__
// Every such CPU has NEON. Choosing at run time would also demand AES, which a Raspberry Pi lacks.
// Highway 1.0 refrains from that only if it is told that it cannot ask the system.
#define HWY_COMPILE_ONLY_STATIC
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif
