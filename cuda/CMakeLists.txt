# The table of kernels and the sums behind a launch need no CUDA, so every build has and tests them.
add_layer(cuda_launch SOURCES launch/*.cpp formula/*.cpp USES juliascope_deep)

if(NOT JULIASCOPE_HAS_CUDA)
    add_layer(cuda COLD SOURCES absent/*.cpp USES juliascope_cuda_launch)
    add_library(juliascope_interop ALIAS juliascope_cuda)
    return()
endif()

add_library(juliascope_cuda_headers INTERFACE)
target_include_directories(juliascope_cuda_headers SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(juliascope_cuda_headers INTERFACE ${CMAKE_DL_LIBS})

# A program gets its kernels in one of two ways. juliascope_kernels is the usual one: nvcc's objects
# and the static runtime, with which it starts even on a machine that has no NVIDIA driver.
if(NOT JULIASCOPE_KERNELS_FROM)
    add_layer(kernels SOURCES kernels/*.cu runtime/*.cu bench/*.cu)
    target_link_libraries(juliascope_kernels PRIVATE CUDA::cudart_static)
    # The kernels for typed formulas stay as PTX, for the oldest GPU that this nvcc knows.
    set(formula_kernels "${PROJECT_BINARY_DIR}/formula_kernels.ptx")
    compile_ptx("${formula_kernels}" formula/kernels.cu)

    add_executable(pack_kernels EXCLUDE_FROM_ALL pack/pack_kernels.cpp)
    target_link_libraries(pack_kernels PRIVATE juliascope_kernels juliascope_base)
    target_compile_options(pack_kernels PRIVATE -O0)
    target_link_options(pack_kernels PRIVATE
        LINKER:--wrap=__cudaRegisterFatBinary,--wrap=__cudaRegisterFunction)
    set(packed_kernels "${PROJECT_BINARY_DIR}/packed_kernels.cpp")
    add_custom_command(OUTPUT "${packed_kernels}" COMMAND pack_kernels "${packed_kernels}"
        DEPENDS pack_kernels VERBATIM)
    add_custom_target(packed_kernels DEPENDS "${packed_kernels}" "${formula_kernels}")
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/packed_kernels.cmake" CONTENT [[
set(packed_kernels "@packed_kernels@")
set(formula_kernels "@formula_kernels@")
set(CMAKE_CUDA_ARCHITECTURES "@CMAKE_CUDA_ARCHITECTURES@")
set(CUDAToolkit_INCLUDE_DIRS "@CUDAToolkit_INCLUDE_DIRS@")
]] @ONLY)
endif()

# juliascope_driver has the kernels as data, and hands them to the driver itself. Windows needs that,
# and any program with the property JULIASCOPE_CUDA_DRIVER gets it.
add_layer(driver COLD SOURCES driver/*.cpp USES juliascope_cuda_headers juliascope_base)
target_sources(juliascope_driver PRIVATE "${packed_kernels}")
set_source_files_properties("${packed_kernels}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
set_target_properties(juliascope_driver PROPERTIES EXCLUDE_FROM_ALL ON)
if(JULIASCOPE_CUDA_DRIVER OR JULIASCOPE_KERNELS_FROM)
    set(kernels juliascope_driver)
else()
    set(kernels
        "$<IF:$<BOOL:$<TARGET_PROPERTY:JULIASCOPE_CUDA_DRIVER>>,juliascope_driver,juliascope_kernels>")
endif()

add_layer(cuda SOURCES runtime/*.cpp bench/*.cpp USES juliascope_cuda_launch juliascope_deep)
target_link_libraries(juliascope_cuda PRIVATE juliascope_cuda_headers INTERFACE "${kernels}")
embed(juliascope_cuda formula_kernels_ptx "${formula_kernels}")
list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
string(REGEX REPLACE "([0-9]+)(-real)?" "sm_\\1" architectures "${architectures}")
target_compile_definitions(juliascope_cuda PRIVATE "JULIASCOPE_CUDA_ARCHITECTURES=\"${architectures}\"")

if(JULIASCOPE_GUI)
    add_layer(interop COLD SOURCES interop/*.cpp USES juliascope_cuda juliascope_gl)
    target_link_libraries(juliascope_interop PRIVATE juliascope_cuda_headers)
    if(NOT JULIASCOPE_KERNELS_FROM)
        add_executable(julia_window ../examples/julia_window.cu)
        target_link_libraries(julia_window PRIVATE glad glfw CUDA::cudart_static)
        # A fetched nvcc has a host compiler of its own, which looks in none of the system's folders.
        find_path(GLFW_INCLUDE_DIR GLFW/glfw3.h REQUIRED)
        target_compile_options(julia_window PRIVATE "-Xcompiler=-idirafter,${GLFW_INCLUDE_DIR}")
        set_target_properties(julia_window PROPERTIES LINKER_LANGUAGE CXX)
    endif()
endif()
