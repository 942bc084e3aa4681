add_layer(core PRECOMPILE <algorithm> <cmath> <memory> <optional> <span> <vector>
    SOURCES core/*.cpp USES fmt::fmt PkgConfig::mpfr)
target_include_directories(juliascope_core SYSTEM PUBLIC "${UTFCPP_INCLUDE_DIR}")
add_layer(deep SOURCES deep/*.cpp USES juliascope_core)

add_layer(cpu SOURCES cpu/*.cpp USES juliascope_deep Threads::Threads)
target_link_libraries(juliascope_cpu PRIVATE PkgConfig::hwy OpenMP::OpenMP_CXX)
set_source_files_properties(cpu/simd.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It includes itself.
add_layer(formats COLD PRECOMPILE io/formats/open.h
    SOURCES io/formats/*.cpp USES juliascope_core)
target_link_libraries(juliascope_formats PRIVATE PkgConfig::toml PNG::PNG)
embed(juliascope_formats presets_toml "${PROJECT_SOURCE_DIR}/assets/presets.toml")

add_layer(io SOURCES io/*.cpp
    USES juliascope_formats PkgConfig::deflate ZLIB::ZLIB)
target_include_directories(juliascope_io SYSTEM PRIVATE "${STB_INCLUDE_DIR}")

add_layer(output COLD PRECOMPILE output/export.h
    SOURCES output/*.cpp USES juliascope_io juliascope_cpu)

if(JULIASCOPE_GUI)
    add_layer(gl COLD SOURCES gl/*.cpp USES juliascope_core glad)
    file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
    foreach(shader IN LISTS shaders)
        cmake_path(GET shader FILENAME name)
        string(MAKE_C_IDENTIFIER "${name}" name)
        embed(juliascope_gl ${name} "${shader}")
    endforeach()
endif()
