// Runs scalar code with the CPU's own fused multiply-add.
//
// Not every x86 CPU has one, so std::fma is a library call by default. That would make the scalar
// device unfairly slow, and so every speed-up too good.
#pragma once

namespace juliascope {

#if defined(__x86_64__) && defined(__GNUC__)
template <typename Function>
[[gnu::target("fma"), gnu::flatten]] auto compiled_for_fma(Function function) {
    return function();
}

template <typename Function>
auto with_fma(Function function) {
    return __builtin_cpu_supports("fma") ? compiled_for_fma(function) : function();
}
#else
template <typename Function>
auto with_fma(Function function) {
    return function();
}
#endif

}  // namespace juliascope
