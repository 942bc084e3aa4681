# What all of the project's own code is compiled with.

add_library(juliascope_options INTERFACE)
target_include_directories(juliascope_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(juliascope_options INTERFACE JULIASCOPE_VERSION="${PROJECT_VERSION}")

# Every back end gives the same counts only if no compiler fuses operations by itself.
target_compile_options(juliascope_options INTERFACE
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off;-Wall;-Wextra;-Wpedantic;-Wshadow>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-lineinfo;-Wno-deprecated-gpu-targets;-Xcompiler=-Wall,-Wextra>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees overlapping and overlong copies in ordinary uses of std::string.
    target_compile_options(juliascope_options INTERFACE
        "$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict;-Wno-stringop-overflow>")
endif()
set(other_systems "_windows\\.cpp$")
if(WIN32)
    set(other_systems "_posix\\.cpp$")
    target_compile_definitions(juliascope_options INTERFACE NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
if(MINGW)
    # GCC keeps AVX vectors on Windows' stack without aligning it for them.
    target_compile_options(juliascope_options INTERFACE
        "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move>")
    # See render/base/fma_windows.cpp.
    target_link_options(juliascope_options INTERFACE -static LINKER:--wrap=fma,--wrap=fmaf)
endif()
if(JULIASCOPE_SANITIZE)
    # The libraries' assertions stay on. One catches the reading of a JSON field that is not there.
    target_compile_options(juliascope_options INTERFACE
        -fsanitize=${JULIASCOPE_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG)
    target_compile_definitions(juliascope_options INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(juliascope_options INTERFACE -fsanitize=${JULIASCOPE_SANITIZE})
endif()
if(JULIASCOPE_WERROR)
    target_compile_options(juliascope_options INTERFACE
        "$<$<COMPILE_LANGUAGE:CXX>:-Werror>" "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>")
endif()

# COLD layers are optimised less, since no time is spent in them.
if(JULIASCOPE_SANITIZE)
    set(cold_options -O0)
    # ASan need not guard a local variable whose every access Clang can prove to be in range.
    set(hot_options -O1 "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-mllvm -asan-use-stack-safety>")
else()
    set(cold_options "$<$<AND:$<CONFIG:Release>,$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>>:-Og>")
    set(hot_options "")
endif()

# A layer can be linked into a shared module. With its symbols hidden, the compiler still inlines and
# calls them directly.
set(position_independent POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
    CUDA_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# add_precompiled_headers(TARGET OPTIONS headers...) parses those headers once, for all the targets that
# are compiled with those options and reuse them.
function(add_precompiled_headers target options)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
    add_library(${target} OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
    target_link_libraries(${target} PRIVATE juliascope_options fmt::fmt)
    target_compile_options(${target} PRIVATE ${options})
    target_precompile_headers(${target} PRIVATE <fmt/format.h> <algorithm> <atomic> <chrono> <cmath>
        <complex> <deque> <filesystem> <functional> <future> <map> <mutex> <optional> <set> <span> <vector> ${ARGN})
endfunction()

# Only the COLD layers share them. In optimised code, GCC 12 then gives false warnings about std::string.
add_precompiled_headers(juliascope_cold_headers "${cold_options}")
set_target_properties(juliascope_cold_headers PROPERTIES ${position_independent})

# add_layer(NAME SOURCES patterns... [USES targets...] [COLD]) makes the library juliascope_NAME. Its C++
# files are compiled as one, so that the libraries' templates are instantiated once and not for each
# file. A file named *_windows.cpp or *_posix.cpp is for that system only.
function(add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "COLD" "" "SOURCES;USES")
    set(target juliascope_${name})
    file(GLOB sources CONFIGURE_DEPENDS ${layer_SOURCES})
    list(FILTER sources EXCLUDE REGEX "${other_systems}")
    add_library(${target} STATIC ${sources})
    target_link_libraries(${target} PUBLIC juliascope_options ${layer_USES})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${JULIASCOPE_UNITY} UNITY_BUILD_BATCH_SIZE 0
        ${position_independent})
    # Students' kernels are copies of one another, with the same names. <windows.h> has many macros.
    list(FILTER sources INCLUDE REGEX "\\.cu$|_windows\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    if(layer_COLD)
        target_compile_options(${target} PRIVATE ${cold_options})
        target_precompile_headers(${target} REUSE_FROM juliascope_cold_headers)
    else()
        target_compile_options(${target} PRIVATE ${hot_options})
    endif()
endfunction()

# optimise(LEVEL files...) is for the few files of a COLD layer that time is spent in.
function(optimise level)
    if(NOT JULIASCOPE_SANITIZE)
        set_source_files_properties(${ARGN} PROPERTIES
            COMPILE_OPTIONS $<$<CONFIG:Release>:${level}> SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()

# compile_ptx(OUTPUT SOURCE) compiles a .cu file to text that the driver can load.
function(compile_ptx output source)
    set(host g++)
    if(CMAKE_CUDA_HOST_COMPILER)
        set(host "${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_CUDA_COMPILER}" -std=c++17 --fmad=false -Wno-deprecated-gpu-targets --ptx
            -I "${PROJECT_SOURCE_DIR}" -ccbin "${host}" -MD -MF "${output}.d"
            "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${output}"
        DEPFILE "${output}.d" VERBATIM)
endfunction()
