// exercise: transpose
//
// Coalescing and bank conflicts, by transposing the picture.
//
// Global memory moves in sectors of 32 bytes, so a warp should use neighbouring addresses. That is
// called coalescing. This kernel is right and reads along rows, but it writes down columns, and so
// uses 4 bytes of each sector. The cure is to read a tile into shared memory, and to write it out
// along the rows of the output. But shared memory has 32 banks, with word i in bank i % 32, and
// lanes that want different words of one bank must take turns. That is a bank conflict.
//
// Task: check it as it is. Go through a shared tile of 32 by 32, and check it again. Then end the
// bank conflicts, by making each row of the tile one word longer.
// Question: what did each of the two changes gain? Compare the bytes a second with exercise 2.
#include "lab.cuh"

constexpr unsigned side = 32;  // Of a tile. A block has 32 by 8 threads, so each moves four cells.

__global__ void transpose(const unsigned* picture, unsigned* transposed, unsigned width,
                          unsigned height) {
    // TODO: __shared__ unsigned tile[side][side];
    const unsigned left = blockIdx.x * side;
    const unsigned top = blockIdx.y * side;
    for (unsigned y = threadIdx.y; y < side; y += blockDim.y) {
        const unsigned column = left + threadIdx.x;
        const unsigned row = top + y;
        if (column < width && row < height)
            transposed[column * height + row] = picture[row * width + column];  // TODO
    }
}

__host__ __device__ Launch launch(Work work) {
    return {dim3((work.width + side - 1) / side, (work.height + side - 1) / side), dim3(side, 8)};
}
