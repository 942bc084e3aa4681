// What GLSL needs before it can compile the headers of render/colour.
#define JULIASCOPE_HD

#define LayerIn LayerParams
#define SettingsIn StackSettings

// The tables themselves are uniforms of colour.frag. A Tables is where a layer starts in each.
#define Tables ivec2
#define tables_of(all, layer) ivec2(layer.first_phase_step, layer.first_colour)

// A preview need not round as the devices do.
#define fma(a, b, c) ((a) * (b) + (c))
#define portable_log2(x) log2(x)
#define portable_exp2(x) exp2(x)
#define inverse_root(x) inversesqrt(x)
#define inverse(x) (1.0 / (x))
