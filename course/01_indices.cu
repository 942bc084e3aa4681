// exercise: indices
//
// Thread and block indices.
//
// Every thread runs the same function. It learns which cell of a table is its own from threadIdx,
// its place in its block, and blockIdx, that block's place in the grid. blockDim is a block's size.
//
// Task: give every cell the label 1000 * row + column, and write nothing outside the table.
// Question: for a table of 203 by 117 cells, how many threads have nothing to do?
#include "lab.cuh"

__global__ void label(unsigned* labels, unsigned width, unsigned height) {
    // TODO: every block takes the same cells.
    const unsigned column = threadIdx.x;
    const unsigned row = threadIdx.y;

    // TODO: the last blocks reach past the right edge, too.
    if (row < height) labels[row * width + column] = 1000 * row + column;
}

__host__ __device__ Launch launch(Work work) {
    const dim3 block(16, 16);
    return {dim3((work.width + block.x - 1) / block.x, (work.height + block.y - 1) / block.y),
            block};
}
