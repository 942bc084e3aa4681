// What GLSL needs before it can compile render/colour/colouring.h.
#define JULIASCOPE_HD

// The tables themselves are uniforms of colour.frag, so there is nothing to hand around.
#define Tables int
