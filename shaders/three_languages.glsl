// What GLSL needs before it can compile the headers of render/colour.
#define JULIASCOPE_HD

// The tables themselves are uniforms of colour.frag, so there is nothing to hand around.
#define Tables int

// A preview need not round as the devices do.
#define fma(a, b, c) ((a) * (b) + (c))
#define portable_log2(x) log2(x)
#define inverse(x) (1.0 / (x))
