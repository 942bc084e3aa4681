// Work and JuliaView, which the program passes to a student's kernel.
#pragma once

#define LAB_TYPES_ONLY
#include "course/lab.cuh"
