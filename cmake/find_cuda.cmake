# Sets JULIASCOPE_HAS_CUDA, and chooses one architecture unless the user gave some.

set(JULIASCOPE_HAS_CUDA OFF)
if(NOT JULIASCOPE_CUDA)
    return()
endif()

# NVIDIA's installer does not put nvcc on the path.
find_program(JULIASCOPE_NVCC NAMES "${CMAKE_CUDA_COMPILER}" "$ENV{CUDACXX}" nvcc
    PATHS ENV CUDA_PATH ENV CUDA_HOME /usr/local/cuda /opt/cuda PATH_SUFFIXES bin)
set(release 0)
if(JULIASCOPE_NVCC)
    execute_process(COMMAND "${JULIASCOPE_NVCC}" --version OUTPUT_VARIABLE about)
    string(REGEX MATCH "release ([0-9]+)" about "${about}")
    set(release "${CMAKE_MATCH_1}")
endif()
if(NOT release GREATER_EQUAL 12)
    set(advice "For the GPU path, install CUDA Toolkit 12 or 13 from \
https://developer.nvidia.com/cuda-downloads and build again.")
    if(NOT JULIASCOPE_CUDA STREQUAL "AUTO")
        message(FATAL_ERROR "No CUDA Toolkit 12 or later was found. ${advice}")
    endif()
    message(NOTICE "No CUDA Toolkit 12 or later was found, so this build is CPU-only. ${advice}")
    unset(JULIASCOPE_NVCC CACHE)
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

# CMake's own `native` fails where there is no GPU. Each architecture gets machine code and PTX.
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
        OUTPUT_VARIABLE found ERROR_QUIET)
    execute_process(COMMAND "${JULIASCOPE_NVCC}" --list-gpu-code OUTPUT_VARIABLE known)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" found "${found}")
    string(REPLACE "." "" found "${found}")
    set(architectures "")
    foreach(architecture IN LISTS found)
        if(known MATCHES "sm_${architecture}\n")
            list(APPEND architectures ${architecture})
        else()
            message(NOTICE "This CUDA Toolkit cannot make machine code for your sm_${architecture} GPU.")
        endif()
    endforeach()
    list(REMOVE_DUPLICATES architectures)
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
