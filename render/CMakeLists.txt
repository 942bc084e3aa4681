add_layer(base SOURCES base/*.cpp numbers/*.cpp USES fmt::fmt PkgConfig::mpfr Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(juliascope_base SYSTEM PUBLIC "${UTFCPP_INCLUDE_DIR}")

add_layer(formula SOURCES scene/*.cpp formula/*.cpp colour/*.cpp shade/*.cpp USES juliascope_base)
embed(juliascope_formula formulas_txt "${PROJECT_SOURCE_DIR}/assets/formulas.txt")
add_layer(dynamics SOURCES dynamics/*.cpp USES juliascope_formula)
add_layer(core SOURCES camera/*.cpp compute/*.cpp paint/*.cpp USES juliascope_dynamics)
add_layer(film COLD SOURCES film/*.cpp USES juliascope_core)
add_layer(offsets SOURCES offsets/*.cpp USES juliascope_core)
add_layer(deep SOURCES deep/*.cpp USES juliascope_offsets)

add_layer(cpu SOURCES cpu/*.cpp USES juliascope_deep)
target_link_libraries(juliascope_cpu PRIVATE PkgConfig::hwy OpenMP::OpenMP_CXX)
# They include themselves. The options change no result, and let the colouring's loops be vectorised.
set_source_files_properties(cpu/simd.cpp cpu/simd_direct.cpp cpu/simd_offsets.cpp cpu/simd_perturbed.cpp cpu/simd_shade.cpp
    cpu/simd_resample.cpp cpu/simd_trace.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-fno-math-errno;-fno-trapping-math>")
# GCC would pack a complex number into one vector, and let a loop straddle two cache lines. Both cost time.
set_source_files_properties(cpu/scalar_orbits.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-tree-slp-vectorize;-falign-loops=64;-falign-jumps=64>")
if(JULIASCOPE_SANITIZE MATCHES "address" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # Their loops are inlined into huge functions, which compile much faster if each of ASan's checks is a call.
    set_property(SOURCE cpu/scalar_orbits.cpp cpu/simd_offsets.cpp cpu/simd_perturbed.cpp cpu/scalar_reductions.cpp
        APPEND PROPERTY COMPILE_OPTIONS        -fsanitize-address-outline-instrumentation)
endif()
include("${PROJECT_SOURCE_DIR}/cmake/simd.cmake")
target_compile_definitions(juliascope_cpu PRIVATE ${simd_definitions})
add_layer(plan SOURCES plan/*.cpp USES juliascope_cpu)
add_layer(engine COLD SOURCES engine/*.cpp USES juliascope_plan juliascope_cuda)

add_layer(find COLD SOURCES find/*.cpp USES juliascope_plan)
add_layer(rays COLD SOURCES rays/*.cpp USES juliascope_find)
add_layer(marks COLD SOURCES marks/*.cpp USES juliascope_rays)
target_link_libraries(juliascope_marks PRIVATE Freetype::Freetype)
embed(juliascope_marks mark_font "${JULIASCOPE_FONT_Marks}")

add_layer(formats COLD SOURCES formats/*.cpp USES juliascope_film)
target_link_libraries(juliascope_formats PRIVATE tomlplusplus::tomlplusplus PNG::PNG openexr_core)
embed(juliascope_formats presets_toml "${PROJECT_SOURCE_DIR}/assets/presets.toml")
embed(juliascope_formats looks_toml "${PROJECT_SOURCE_DIR}/assets/looks.toml")

add_layer(export COLD SOURCES export/*.cpp strip/*.cpp
    USES juliascope_engine juliascope_formats juliascope_marks PkgConfig::deflate ZLIB::ZLIB)
target_link_libraries(juliascope_export PRIVATE haru openexr_core nlohmann_json::nlohmann_json)
target_include_directories(juliascope_export SYSTEM PRIVATE "${PROJECT_SOURCE_DIR}/third_party/stb")
optimise(-O3 export/deflate.cpp export/exposure.cpp export/exr_pixels.cpp export/fields.cpp marks/ink.cpp
    export/jpeg.cpp export/png.cpp export/svg.cpp strip/plate_painter.cpp)
optimise(-O2 rays/contours.cpp rays/cusps.cpp rays/nearby_orbits.cpp)

if(JULIASCOPE_GUI)
    add_layer(gl COLD SOURCES gl/*.cpp USES juliascope_core glad)
    file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
    foreach(shader IN LISTS shaders)
        cmake_path(GET shader FILENAME name)
        string(MAKE_C_IDENTIFIER "${name}" name)
        embed(juliascope_gl ${name} "${shader}")
    endforeach()
    foreach(part base_colouring linear_rgb layer_params layer_sources blending stack globe_light)
        embed(juliascope_gl ${part}_h "${CMAKE_CURRENT_SOURCE_DIR}/colour/${part}.h")
    endforeach()
endif()
