# The kernel registry and the sums behind a launch need no CUDA, so every build has and tests them.
add_layer(cuda_launch SOURCES launch/*.cpp USES juliascope_core)

if(NOT JULIASCOPE_HAS_CUDA)
    add_layer(cuda COLD SOURCES absent/*.cpp USES juliascope_cuda_launch)
    add_library(juliascope_interop ALIAS juliascope_cuda)
    return()
endif()

add_layer(cuda SOURCES kernels/*.cu runtime/*.cu runtime/*.cpp bench/*.cu bench/*.cpp
    USES juliascope_cuda_launch juliascope_deep)
# With the static runtime, the program starts on a machine that has no NVIDIA driver.
target_link_libraries(juliascope_cuda PRIVATE CUDA::cudart_static)
list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
string(REGEX REPLACE "([0-9]+)(-real)?" "sm_\\1" architectures "${architectures}")
set_source_files_properties(runtime/survey.cpp PROPERTIES
    COMPILE_DEFINITIONS "JULIASCOPE_CUDA_ARCHITECTURES=\"${architectures}\"")

if(JULIASCOPE_GUI)
    add_layer(interop COLD SOURCES interop/*.cpp USES juliascope_cuda juliascope_gl)
    target_link_libraries(juliascope_interop PRIVATE CUDA::cudart_static)
endif()
