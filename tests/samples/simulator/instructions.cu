// exercise: sanitizer
//
// Each RESULT is a row of the output, with a value for each thread. instructions.txt has the hash
// of each row as an H200 computed it. Functions that a GPU only approximates are compared with a
// tolerance here, and give 1 or 0.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <cuda_fp16.h>

#include <cuda/std/complex>

#include "lab.cuh"

namespace cg = cooperative_groups;
using u64 = unsigned long long;

// Every NaN gives the same bits.
__device__ unsigned bits(float x) {
    return x != x ? 1 : __float_as_uint(x);
}
__device__ unsigned bits(u64 x) {
    return unsigned(x) * 31 + unsigned(x >> 32);
}
__device__ unsigned bits(long long x) {
    return bits(u64(x));
}
__device__ unsigned bits(double x) {
    return x != x ? 1 : bits(__double_as_longlong(x));
}
__device__ unsigned bits(__half x) {
    return __hisnan(x) ? 1 : __half_as_ushort(x);
}
__device__ unsigned bits(__half2 x) {
    return bits(x.x) * 65537 + bits(x.y);
}
__device__ unsigned bits(unsigned x) {
    return x;
}
__device__ unsigned bits(int x) {
    return x;
}
__device__ unsigned bits(bool x) {
    return x;
}

__constant__ float table[5] = {1.5f, -2, 3, 0.25f, 9};
__device__ const char* names[2] = {"one", "other"};
__device__ unsigned counter;

struct Mixed {
    char tag;
    double value;
    short parts[3];
};
__device__ __noinline__ Mixed changed(Mixed m, int by) {
    m.value += by;
    m.parts[by & 1] = m.tag;
    return m;
}
__device__ unsigned fibonacci(unsigned n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ __noinline__ int twice(int a) {
    return 2 * a;
}
__device__ __noinline__ int negated(int a) {
    return -a;
}
__device__ __noinline__ unsigned read_through(const unsigned* place) {
    return *place;
}
__device__ bool near(double a, double b, double tolerance) {
    return fabs(a - b) <= tolerance * (1 + fabs(b));
}

__global__ void find_edges(const unsigned* in, unsigned n, unsigned* out) {
    const unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t, lane = t % 32, all = ~0U;
    out += i;
#define RESULT(...) *out = bits(__VA_ARGS__), out += n
    const unsigned a = in[i], b = in[(7 * i + 3) % n], c = in[(13 * i + 5) % n];
    const int p = a, q = b;
    const u64 wide = u64(a) << 32 | c, other = u64(b) << (c % 33) | 1;
    const float f = __uint_as_float(a), g = __uint_as_float(b);
    const float x = p * 0x1p-29f, y = q * 0x1p-28f, z = int(c) * 0x1p-16f;
    const double d = (long long)wide * 0x1p-61, e = q * 0x1.3p-30;
    const __half h = __ushort_as_half(a), k = __ushort_as_half(b), m = __ushort_as_half(c);

    RESULT(a * b + c - (a ^ ~b) + (a & c | b));
    RESULT(a / (b % 1000 + 1) + a % (c % 77 + 1));
    RESULT(p / (q % 1000 | 1) + p % (q % 77 | 1));
    RESULT(wide / other + wide % other);
    RESULT((long long)wide / (long long)(other | 2));
    RESULT(__umulhi(a, b) + __mulhi(p, q) + __mul24(p, q) + __umul24(a, b));
    RESULT(__umul64hi(wide, other) + __mul64hi(wide, other));
    RESULT((long long)p * q + u64(a) * b);
    RESULT((a << b % 32) + (a >> b % 32) + (p >> b % 32));
    RESULT((wide << b % 64) + (wide >> c % 64) + ((long long)wide >> b % 64));
    RESULT(min(a, b) + max(p, q) + abs(p) + __sad(p, q, c) + __usad(a, b, c));
    RESULT(__popc(a) + 37 * __clz(a >> b % 32) + 1500 * __ffs(a << b % 32) + __brev(c));
    RESULT(__popcll(wide) + 67 * __clzll(other) + __brevll(wide));
    RESULT(__byte_perm(a, b, c) + __funnelshift_l(a, b, c) + __funnelshift_rc(a, b, c % 40));
    RESULT(__dp4a(a, b, c) + 3 * __dp4a(p, q, 0) + 5 * __dp2a_hi(p, q, 1));
    RESULT(__fns(a, b % 32, int(c % 9) - 4));
    RESULT(int(short(a)) + (signed char)b * (unsigned char)c + ((p << 7) >> 20));
    RESULT((p < q) + 2 * (a < b) + 4 * (wide >= other) + 8 * (short(a) > short(b)));
    RESULT(u64((unsigned __int128)wide * other + ((unsigned __int128)c << 70) >> 60));

    RESULT(f + g);
    RESULT(f * g);
    RESULT(f / g);
    RESULT(fmaf(x, y, z) - sqrtf(fabsf(f)));
    RESULT(x * y + z);
    RESULT(fminf(f, g) + fmaxf(x, y) + copysignf(z, g) + __saturatef(x));
    RESULT(bits(__fadd_rz(x, z)) + 3 * bits(__fmul_ru(x, y)) + 5 * bits(__fmaf_rd(x, y, z)));
    RESULT(floorf(z) + 3 * ceilf(y) + 5 * truncf(x) + 7 * rintf(y) + roundf(z));
    RESULT((f < g) + 2 * (f >= g) + 4 * (f != g) + 8 * !(f > g) + 16 * isnan(f) + 32 * isinf(g));
    RESULT(int(f) + 3 * unsigned(g) + __float2int_rn(z) + __float2int_rd(y) + __float2uint_ru(x));
    RESULT(bits(float(a)) + bits(float(wide)) + bits(__int2float_rz(p)) + bits(__uint2float_ru(b)));
    RESULT(fma(d, e, 0.1) / e + sqrt(fabs(d)) - fmin(d, e));
    RESULT(bits(__dadd_ru(d, e)) + bits(__dmul_rz(d, e)) + bits(float(d)) +
           bits(__double2float_rd(d)));
    RESULT((long long)(d * 1e15) + u64(e * 1e19) + __double2int_rn(e * 1e9) + __double2hiint(d));
    RESULT(fmodf(z, y) + ldexpf(x, c % 9));

    RESULT(h + k);
    RESULT(h * k);
    RESULT(h * k + m);
    RESULT(__hfma(h, k, m));
    RESULT(__hfma2(__half2(h, k), __half2(k, m), -__half2(m, h)));
    RESULT(bits(__hmax(h, k)) + bits(__habs(m)) + bits(__hadd_sat(h, m)));
    RESULT((h < k) + 2 * (h >= m) + 4 * __hblt2(__half2(h, k), __half2(k, m)) + 8 * __hneu(h, m));
    RESULT(__hle2(__half2(h, k), __half2(k, m)));
    RESULT(bits(__float2half(4 * z)) + 3 * bits(__double2half(d * 1e-5)) +
           5 * bits(__int2half_rn(p >> 14)));
    RESULT(bits(__float2half_rz(4 * z)) + 3 * bits(__float2half_ru(f)) +
           5 * bits(__float2half_rd(g)));
    RESULT(bits(__half2float(h)) + __half2int_rz(k) + bits(hfloor(m)));

    RESULT(near(sinf(z) * sinf(z) + cosf(z) * cosf(z), 1, 1e-6) &&
           near(__sinf(x), sin(double(x)), 1e-5));
    RESULT(near(logf(expf(y)), y, 1e-6) && near(__expf(x), exp(double(x)), 1e-5));
    RESULT(near(sin(d * 1e12) * sin(d * 1e12) + cos(d * 1e12) * cos(d * 1e12), 1, 1e-14));
    RESULT(near(pow(fabs(d), 3.0), fabs(d * d * d), 1e-14) &&
           near(tan(atan2(d, 5.0)), d / 5, 1e-14));
    RESULT(near(hypotf(x, y), sqrt(1.0 * x * x + 1.0 * y * y), 1e-6) &&
           near(rsqrtf(x * x + 1), 1 / hypot(1.0 * x, 1.0), 1e-6));
    const cuda::std::complex<double> w(d, e);
    RESULT((w * w + w).imag() +
           cuCreal(cuCmul(make_cuDoubleComplex(d, e), make_cuDoubleComplex(e, d))));
    RESULT(near(cuda::std::abs(cuda::std::exp(w)), exp(d), 1e-14));

    RESULT(__shfl_sync(all, a, b) + 3 * __shfl_xor_sync(all, a, 5) + __shfl_sync(all, c, 3, 8));
    RESULT(__shfl_up_sync(all, a, 3) + 3 * __shfl_down_sync(all, b, 7, 16) +
           __shfl_up_sync(all, c, 2, 4));
    RESULT(__shfl_down_sync(all, d, 1));
    RESULT(__ballot_sync(all, a & 4) + __all_sync(all, a % 50) + 2 * __any_sync(all, b % 50 == 0));
    RESULT(__match_any_sync(all, a % 5) + __match_any_sync(all, wide % 3 << 40));
    RESULT(lane % 2 ? __shfl_sync(all, a, 2) : __shfl_sync(all, b, 3) * 3);
    RESULT(lane < 16 ? __ballot_sync(0xffff, a & 1) : __ballot_sync(0xffff0000, b & 1) + 1);
    RESULT(__syncthreads_count(a & 1) + 1000 * __syncthreads_or(a == 0) +
           2000 * __syncthreads_and(a != 0));

    const cg::thread_block block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<8>(block);
    RESULT(cg::reduce(tile, a, cg::greater<unsigned>()) + cg::inclusive_scan(tile, b));
    RESULT(cg::reduce(cg::labeled_partition(cg::tiled_partition<32>(block), a % 3), b,
                      cg::plus<unsigned>()));
    __shared__ cg::block_tile_memory<128> room;
    RESULT(
        cg::reduce(cg::tiled_partition<64>(cg::this_thread_block(room)), a, cg::plus<unsigned>()));

    __shared__ unsigned words[9];
    __shared__ u64 sum;
    __shared__ float whole_sum;
    extern __shared__ unsigned char bytes[];
    if (t < 9) words[t] = t;
    if (t == 0) sum = 0, whole_sum = 0;
    bytes[t] = a;
    __syncthreads();
    atomicMin((int*)&words[0], p), atomicMax(&words[1], a), atomicXor(&words[2], a);
    atomicOr(&words[3], 1 << a % 29), atomicInc(&words[4], 10), atomicDec(&words[5], 10);
    atomicAdd(&sum, wide), atomicAdd(&whole_sum, float(a % 100)), atomicSub(&words[8], b);
    for (bool done = false; !done;) {
        if (atomicCAS(&words[6], 6, 0) != 6) continue;
        *(volatile unsigned*)&words[7] += a;
        __threadfence_block();
        atomicExch(&words[6], 6);
        done = true;
    }
    __syncthreads();
    RESULT(words[t % 9] + bits(sum) + bits(whole_sum) + (signed char)bytes[b % 128]);
    RESULT(atomicAdd(&counter, 0) + table[a % 5] + names[a & 1][2]);

    unsigned own[16];
    for (unsigned j = 0; j < 16; ++j) own[(j + a) % 16] = b * j;
    RESULT(own[c % 16] + read_through(&own[b % 16]) + read_through(&words[1]) +
           read_through(in + 1));
    const uint4 four = reinterpret_cast<const uint4*>(in)[i / 4];
    RESULT(four.x + 3 * four.y + 5 * four.z + 7 * four.w + __ldg(in + 2));
    const Mixed mixed = changed({char(a), d, {1, 2, 3}}, q);
    RESULT(mixed.value + mixed.parts[0] + 2 * mixed.parts[1]);
    RESULT(fibonacci(a % 9) + (b & 1 ? twice : negated)(p));
    unsigned chosen = 0;
    switch (a % 8) {
        case 0: chosen = in[3]; break;
        case 1: chosen = b / 3; break;
        case 2: chosen = in[b % n];
        case 3: chosen += c; break;
        case 4: chosen = __popc(c); break;
        case 5: chosen = in[c % n] ^ b; break;
    }
    RESULT(chosen);
}

__host__ __device__ Launch launch(Work work) {
    return {work.n / 128, 128, 128};
}
