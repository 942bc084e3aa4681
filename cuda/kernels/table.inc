// The built-in kernels. The panel, the flags, the tests and the benchmark all get them from here.
// The first six are "the ladder": each rung adds one idea to the rung before.
//
// To add a kernel, put its file in this folder and give it a row. A row names:
//   - the file, which defines the function <file>_kernel();
//   - the name for --kernel and the panel;
//   - how it spreads pixels over threads, so that it is launched with enough of them;
//   - its default block width and height;
//   - its role (Layout and Role are in cuda/launch/kernel_info.h);
//   - its idea, in a sentence.

// clang-format off
JULIASCOPE_KERNEL(naive,       "naive",       one_per_pixel, 256,  1, exact,
                  "One thread per pixel, and an escape test at every step.")
JULIASCOPE_KERNEL(grid_stride, "grid-stride", block_patches,  32,  8, exact,
                  "Each block takes one patch after another, so any grid covers any image.")
JULIASCOPE_KERNEL(warp_tiles,  "warp-tiles",  warp_tiles,     32,  8, exact,
                  "A warp covers 8x4 pixels, so its lanes finish at similar times.")
JULIASCOPE_KERNEL(batched,     "batched",     warp_tiles,     32,  8, exact,
                  "One escape test per batch of steps; the last batch is replayed.")
JULIASCOPE_KERNEL(short_steps, "short-steps", warp_tiles,     32,  8, exact,
                  "The same bits from fewer than four instructions a step.")
JULIASCOPE_KERNEL(tuned,       "tuned",       shared_tiles,   32, 32, exact_with_shortcuts,
                  "Slow pixels wait until there is a full warp of them.")

JULIASCOPE_KERNEL(textbook,     "textbook",     one_per_pixel, 256, 1, demonstration,
                  "The formula as a textbook writes it.")
JULIASCOPE_KERNEL(stray_double, "stray-double", one_per_pixel, 256, 1, demonstration,
                  "The textbook formula with 2.0 where 2.0f was meant.")
JULIASCOPE_KERNEL(tuned_cubic,  "tuned-cubic",  shared_tiles,  32, 32, demonstration,
                  "The tuned kernel with z^3 + c written into it by hand.")
// clang-format on
