# Sets JULIASCOPE_HAS_CUDA, and chooses one architecture unless the user gave some.

set(JULIASCOPE_HAS_CUDA OFF)
if(NOT JULIASCOPE_CUDA)
    return()
endif()

# CMake's own `native` fails where there is no GPU.
set(gpus "")
if(NOT JULIASCOPE_PACKAGE)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
        OUTPUT_VARIABLE gpus ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" gpus "${gpus}")
    string(REPLACE "." "" gpus "${gpus}")
    list(REMOVE_DUPLICATES gpus)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/choose_nvcc.cmake")
choose_nvcc(JULIASCOPE_NVCC notes "${gpus}")
foreach(note IN LISTS notes)
    message(NOTICE "${note}")
endforeach()
if(NOT JULIASCOPE_NVCC)
    set(advice "For the GPU path, install CUDA Toolkit 12 or 13 from \
https://developer.nvidia.com/cuda-downloads and build again.")
    if(NOT JULIASCOPE_CUDA STREQUAL "AUTO")
        message(FATAL_ERROR "No working CUDA Toolkit 12 or later was found. ${advice}")
    endif()
    message(NOTICE "No working CUDA Toolkit 12 or later was found, so this build is CPU-only. ${advice}")
    return()
endif()

# A package has machine code for all from sm_75 up, and PTX for GPUs that are yet to come.
if(JULIASCOPE_PACKAGE)
    execute_process(COMMAND "${JULIASCOPE_NVCC}" --list-gpu-code OUTPUT_VARIABLE known)
    string(REGEX MATCHALL "[0-9]+" architectures "${known}")
    list(FILTER architectures INCLUDE REGEX "^(75|[89].|...)$")
    list(SORT architectures COMPARE NATURAL)
    list(POP_BACK architectures newest)
    list(TRANSFORM architectures APPEND -real)
    set(CMAKE_CUDA_ARCHITECTURES ${architectures} ${newest})
endif()

# Each architecture gets machine code and PTX.
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    set(architectures "${gpus}")
    unknown_to_nvcc(unknown "${JULIASCOPE_NVCC}" "${gpus}")
    list(REMOVE_ITEM architectures ${unknown})
    if(NOT architectures)
        set(architectures 75) # The oldest that CUDA 13 knows. Any newer GPU can run its PTX.
    endif()
    set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "GPU architectures to build for")
endif()

if(NOT CMAKE_CUDA_COMPILER)
    set(CMAKE_CUDA_COMPILER "${JULIASCOPE_NVCC}")
endif()
set(CMAKE_CUDA_STANDARD 17) # CMake 3.25 rejects 20.
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
set(JULIASCOPE_HAS_CUDA ON)
