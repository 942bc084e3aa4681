# The Python package. It is put together in this folder of the build, where it can be imported, and
# pip's build installs it from there. docs/building.md describes both ways.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind 3.1 CONFIG REQUIRED)
set(package "${CMAKE_CURRENT_BINARY_DIR}/juliascope")
set(origin "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")

# The engine, its kernels and the command line, for both the module and the command.
file(GLOB sources CONFIGURE_DEPENDS library/*.cpp)
add_library(python_library SHARED ${sources})
target_link_libraries(python_library PRIVATE juliascope_cli OpenMP::OpenMP_CXX)
target_compile_options(python_library PRIVATE ${cold_options})
target_link_options(python_library PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--no-undefined,--exclude-libs,ALL>")
set_target_properties(python_library PROPERTIES ${position_independent} JULIASCOPE_NO_WINDOW ON
    UNITY_BUILD ${JULIASCOPE_UNITY} UNITY_BUILD_BATCH_SIZE 0
    OUTPUT_NAME juliascope LIBRARY_OUTPUT_DIRECTORY "${package}")

# With nanobind's own code in the package nanobind-backend, one module serves Python 3.10 and later.
nanobind_add_module(python_module module.cpp NB_SUPPRESS_WARNINGS BACKEND_MODULE nanobind_backend
    BACKEND_PYPI nanobind_backend)
target_link_options(python_module PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>")
set_target_properties(python_module PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${package}"
    INSTALL_RPATH "${origin}")

add_executable(python_command command.cpp)
set_target_properties(python_command PROPERTIES OUTPUT_NAME juliascope
    RUNTIME_OUTPUT_DIRECTORY "${package}/bin" INSTALL_RPATH "${origin}/..")

add_executable(write_keywords write_keywords.cpp)
add_custom_command(OUTPUT "${package}/_keywords.py" COMMAND write_keywords "${package}/_keywords.py"
    DEPENDS write_keywords python_library VERBATIM)

foreach(target python_module python_command write_keywords)
    target_link_libraries(${target} PRIVATE python_library juliascope_options)
    if(JULIASCOPE_CONDA)
        # conda's linker looks only in its sysroot for the libraries that python_library needs.
        target_link_options(${target} PRIVATE "LINKER:-rpath-link,${JULIASCOPE_CONDA}/lib")
    endif()
endforeach()
add_custom_target(python ALL DEPENDS python_module python_command "${package}/_keywords.py")

if(NOT SKBUILD)
    # Links, so that an edit of a Python file needs no build.
    file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/juliascope" juliascope/*.*)
    file(MAKE_DIRECTORY "${package}")
    foreach(file IN LISTS files)
        file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/juliascope/${file}" "${package}/${file}" SYMBOLIC)
    endforeach()
    return()
endif()

set(data COMPONENT data)
install(TARGETS python_library python_module DESTINATION juliascope ${data})
install(TARGETS python_command DESTINATION juliascope/bin ${data})
install(FILES "${package}/_keywords.py" DESTINATION juliascope ${data})

include(../packaging/licences.cmake)
set(licences "${SKBUILD_METADATA_DIR}/licenses/third-party")
install(FILES ../docs/third-party.md DESTINATION "${licences}" ${data})
file(GLOB nanobind_licence "${NB_DIR}/../nanobind-*.dist-info/licenses/LICENSE")
install(FILES ${nanobind_licence} DESTINATION "${licences}/nanobind" ${data})
if(JULIASCOPE_CONDA)
    # The system's C++ runtime may be older than this compiler's, and Python may have loaded it already.
    foreach(target python_library python_module python_command)
        target_link_options(${target} PRIVATE -static-libstdc++)
    endforeach()
    install_conda_licences("${licences}" cli11 fmt font-ttf-dejavu-sans-mono freetype gmp libdeflate
        libfreetype6 libharu libhwy libpng mpfr nlohmann_json openexr tomlplusplus)
    # With these comes the full text of the GPL, which GCC's exception adds to.
    install_debian_licences("${licences}" fonts-dejavu-core)
    install(DIRECTORY "${JULIASCOPE_CONDA}/share/licenses/" DESTINATION "${licences}" OPTIONAL ${data})
endif()
if(JULIASCOPE_HAS_CUDA)
    # The toolkit is NVIDIA's own, or else a conda environment.
    cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH toolkit_bin)
    install(FILES "${toolkit_bin}/../EULA.txt" DESTINATION "${licences}/cuda" OPTIONAL ${data})
    set(JULIASCOPE_CONDA "${toolkit_bin}/..")
    install_conda_licences("${licences}" cuda-cudart-static cuda-nvtx-dev)
endif()
