// The picture of julia.cu, with no CUDA: one OpenMP directive sends the loop to a GPU.
//
//     offload='-misa=sm_80 -Wa,--no-verify -lm'
//     g++ -O2 -mfma -fopenmp -foffload-options=nvptx-none="$offload" julia_openmp.cpp -o julia
//     ./julia -0.4 0.6
//
// On Debian 12 that needs the package gcc-offload-nvptx. With no GPU, or with -fopenmp alone, the
// same loop runs on the CPU's cores. It checks the counts against one thread's, prints both times
// and writes julia.ppm.
#include <omp.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <vector>

using Real = float;  // Try double.

#pragma omp declare target  // This part is compiled for the GPU too.
constexpr int side = 2048;
constexpr int pixels = side * side;
constexpr int max_iter = 256;

// The fused multiply-adds make both processors round alike.
inline int escape_count(int index, Real c_re, Real c_im) {
    constexpr auto pixel = static_cast<Real>(3.2 / side);
    constexpr Real middle = Real{side - 1} / 2;
    const int row = index / side;
    Real x = (static_cast<Real>(index % side) - middle) * pixel;
    Real y = (middle - static_cast<Real>(row)) * pixel;
    int count = 0;
    for (; count < max_iter && std::fma(x, x, y * y) < 4; ++count) {
        const Real t = std::fma(-y, y, c_re);
        y = std::fma(2 * x, y, c_im);
        x = std::fma(x, x, t);
    }
    return count;
}
#pragma omp end declare target

// Both return their time in milliseconds.
double compute_offloaded(int* counts, Real c_re, Real c_im) {
    double ms = 0;
    // Like cudaMalloc at the opening brace, and cudaMemcpy at the closing one.
#pragma omp target data map(from : counts [0:pixels])
    for (int run = 0; run < 2; ++run) {  // The first run also loads the code.
        const double start = omp_get_wtime();
        // GCC makes a team a block, a thread a warp, and a SIMD lane one of that warp's 32 threads.
#pragma omp target teams distribute parallel for simd
        for (int i = 0; i < pixels; ++i) counts[i] = escape_count(i, c_re, c_im);
        ms = 1000 * (omp_get_wtime() - start);
    }
    return ms;
}

double compute_on_one_thread(int* counts, Real c_re, Real c_im) {
    const double start = omp_get_wtime();
    for (int i = 0; i < pixels; ++i) counts[i] = escape_count(i, c_re, c_im);
    return 1000 * (omp_get_wtime() - start);
}

bool runs_on_gpu() {
    int on_host = 1;
#pragma omp target map(from : on_host)
    on_host = omp_is_initial_device();
    return on_host == 0;
}

int main(int argc, char** argv) {
    Real c[] = {static_cast<Real>(-0.4), static_cast<Real>(0.6)};
    for (int i = 1; i < argc; ++i) {
        char* end = argv[i];
        if (argc == 3) c[i - 1] = static_cast<Real>(std::strtod(argv[i], &end));
        if (end == argv[i] || *end != '\0' || !std::isfinite(c[i - 1])) {
            std::fprintf(stderr, "Give c as two numbers, as in: %s -0.4 0.6\n", argv[0]);
            return 2;
        }
    }

    std::vector<int> offloaded(pixels);
    std::vector<int> plain(pixels);
    std::printf("CPU, one thread: %8.3f ms\n", compute_on_one_thread(plain.data(), c[0], c[1]));
    std::printf("OpenMP, on %s:  %8.3f ms\n", runs_on_gpu() ? "GPU" : "CPU",
                compute_offloaded(offloaded.data(), c[0], c[1]));

    int wrong = 0;
    std::ofstream file("julia.ppm", std::ios::binary);
    file << "P6\n" << side << ' ' << side << "\n255\n";
    for (int i = 0; i < pixels; ++i) {
        wrong += offloaded[i] != plain[i] ? 1 : 0;
        const double light = std::sqrt(offloaded[i] % max_iter / double{max_iter});
        for (const double power : {2.0, 1.2, 0.6})
            file << static_cast<unsigned char>(255 * std::pow(light, power));
    }
    std::printf("%d of %d counts differ\n", wrong, pixels);
    if (!file.flush()) {
        std::perror("Cannot write julia.ppm");
        return 1;
    }
    std::puts("Wrote julia.ppm");
    return wrong == 0 ? 0 : 1;
}
