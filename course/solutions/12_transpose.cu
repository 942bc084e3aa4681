// exercise: transpose
//
// Both loops run along rows of global memory. The second goes down a column of the tile, and with
// rows of 33 words, a column lies in 32 different banks.
#include "../lab.cuh"

constexpr unsigned side = 32;  // Of a tile. A block has 32 by 8 threads, so each moves four cells.

__global__ void transpose(const unsigned* picture, unsigned* transposed, unsigned width,
                          unsigned height) {
    __shared__ unsigned tile[side][side + 1];
    const unsigned left = blockIdx.x * side;
    const unsigned top = blockIdx.y * side;
    for (unsigned y = threadIdx.y; y < side; y += blockDim.y) {
        const unsigned column = left + threadIdx.x;
        const unsigned row = top + y;
        if (column < width && row < height) tile[y][threadIdx.x] = picture[row * width + column];
    }
    __syncthreads();

    for (unsigned x = threadIdx.y; x < side; x += blockDim.y) {
        const unsigned column = left + x;
        const unsigned row = top + threadIdx.x;
        if (column < width && row < height)
            transposed[column * height + row] = tile[threadIdx.x][x];
    }
}

__host__ __device__ Launch launch(Work work) {
    return {dim3((work.width + side - 1) / side, (work.height + side - 1) / side), dim3(side, 8)};
}
