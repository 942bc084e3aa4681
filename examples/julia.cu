// A complete Julia set program for the GPU. It needs nothing but nvcc:
//
//     nvcc -O2 -arch=native julia.cu -o julia && ./julia -0.4 0.6
//
// It computes the picture on the CPU and on the GPU, checks that they agree, prints both times and
// writes julia.ppm. With no GPU or no driver it says so, and does the CPU's half.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <vector>

using Real = float;  // Try double.

constexpr int side = 2048;
constexpr int max_iter = 256;

// The steps of z -> z² + c that the pixel's point takes to leave the circle of radius 2.
//
// fma(a, b, c) is a * b + c, rounded once. nvcc would fuse such pairs by itself, and the CPU's
// compiler might not. Writing them out makes both round alike, so the counts can be compared.
__host__ __device__ __forceinline__ int escape_count(int column, int row, Real c_re, Real c_im) {
    constexpr auto pixel = static_cast<Real>(3.2 / side);
    constexpr Real middle = Real{side - 1} / 2;
    Real x = (static_cast<Real>(column) - middle) * pixel;
    Real y = (middle - static_cast<Real>(row)) * pixel;
    int count = 0;
    while (count < max_iter && std::fma(x, x, y * y) < 4) {
        const Real t = std::fma(-y, y, c_re);
        y = std::fma(2 * x, y, c_im);
        x = std::fma(x, x, t);
        ++count;
    }
    return count;
}

// Every thread runs this, and works out from its place in the grid which pixel is its own.
__global__ void julia(int* counts, Real c_re, Real c_im) {
    const auto column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const auto row = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (column < side && row < side)
        counts[row * side + column] = escape_count(column, row, c_re, c_im);
}

void check(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(status));
    std::exit(1);
}

// Both return their time in milliseconds.
double compute_on_gpu(std::vector<int>& counts, Real c_re, Real c_im) {
    const std::size_t bytes = counts.size() * sizeof(int);
    int* device_counts = nullptr;
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    check(cudaMalloc(&device_counts, bytes));
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));

    const dim3 block(16, 16);  // Try other shapes.
    const dim3 grid((side + block.x - 1) / block.x, (side + block.y - 1) / block.y);
    for (int run = 0; run < 2; ++run) {  // The first run also loads the kernel.
        check(cudaEventRecord(start));
        julia<<<grid, block>>>(device_counts, c_re, c_im);
        check(cudaGetLastError());
        check(cudaEventRecord(stop));
    }

    // A launch returns at once. This copy waits for it.
    check(cudaMemcpy(counts.data(), device_counts, bytes, cudaMemcpyDeviceToHost));
    float ms = 0;
    check(cudaEventElapsedTime(&ms, start, stop));
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(stop));
    check(cudaFree(device_counts));
    return ms;
}

#ifdef __x86_64__
__attribute__((target("fma")))  // Or each fma would be a slow call, and the race unfair.
#endif
double
compute_on_cpu(std::vector<int>& counts, Real c_re, Real c_im) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < side * side; ++i) counts[i] = escape_count(i % side, i / side, c_re, c_im);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

bool write_ppm(const std::vector<int>& counts, const char* name) {
    std::ofstream file(name, std::ios::binary);
    file << "P6\n" << side << ' ' << side << "\n255\n";
    for (const int count : counts) {
        const double light = count == max_iter ? 0 : std::sqrt(count / double{max_iter});
        for (const double power : {2.0, 1.2, 0.6})
            file << static_cast<unsigned char>(255 * std::pow(light, power));
    }
    return file.flush().good();
}

bool read_number(const char* text, Real& value) {
    char* end = nullptr;
    value = static_cast<Real>(std::strtod(text, &end));
    return end != text && *end == '\0' && std::isfinite(value);
}

int main(int argc, char** argv) {
    Real c_re = -0.4;
    Real c_im = 0.6;
    if (argc != 1 && (argc != 3 || !read_number(argv[1], c_re) || !read_number(argv[2], c_im))) {
        std::fprintf(stderr, "Give c as two numbers, as in: %s -0.4 0.6\n", argv[0]);
        return 2;
    }

    std::vector<int> from_cpu(side * side);
    const double cpu_ms = compute_on_cpu(from_cpu, c_re, c_im);
    std::printf("CPU, one thread: %8.3f ms\n", cpu_ms);

    std::vector<int> counts = from_cpu;
    int wrong = 0;
    int devices = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&devices); status != cudaSuccess) {
        std::printf("No GPU, so the picture is the CPU's. CUDA says: %s\n",
                    cudaGetErrorString(status));
    } else {
        const double gpu_ms = compute_on_gpu(counts, c_re, c_im);
        for (int i = 0; i < side * side; ++i) wrong += counts[i] != from_cpu[i] ? 1 : 0;
        std::printf("GPU kernel:      %8.3f ms (%.0f times as fast)\n%d of %d counts differ\n",
                    gpu_ms, cpu_ms / gpu_ms, wrong, side * side);
    }

    if (!write_ppm(counts, "julia.ppm")) {
        std::perror("Cannot write julia.ppm");
        return 1;
    }
    std::puts("Wrote julia.ppm");
    return wrong == 0 ? 0 : 1;
}
