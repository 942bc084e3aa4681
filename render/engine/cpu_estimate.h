// Whether a job is long enough on the CPU to be worth starting a GPU for.
#pragma once

#include "render/paint/painting.h"

namespace juliascope {

struct CpuWork {
    Painting painting;  // It must have colour tables, but any will do.
    int painted;        // How many such pictures are painted. A .npy file has none.
    int computed;       // How many are counted. A palette cycle is counted only once.
    int threads;
};

// The milliseconds to compute and paint `work`, from evenly spread samples that take about a
// hundredth as long. Gives infinity as soon as the time is clearly above `enough_ms`.
double estimate_cpu_ms(const CpuWork& work, double enough_ms);

}  // namespace juliascope
