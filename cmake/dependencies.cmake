# Finds the libraries. scripts/packages.sh names the Debian package of each, and
# scripts/setup/pins.sh the conda-forge one.

if(MINGW)
    set(CMAKE_FIND_LIBRARY_SUFFIXES .a) # So that the program needs no DLL beside it.
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET mpfr>=4.2)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

# Of OpenEXR's five libraries only the one in C is linked, since every command has to load what is.
# It compresses with zlib, or from version 3.2 with libdeflate.
pkg_check_modules(exr REQUIRED OpenEXR>=3.1.5)
list(FILTER exr_LIBRARIES INCLUDE REGEX "^OpenEXRCore")
find_library(OPENEXR_CORE_LIBRARY NAMES ${exr_LIBRARIES} HINTS ${exr_LIBRARY_DIRS} REQUIRED)
add_library(openexr_core INTERFACE IMPORTED)
target_include_directories(openexr_core INTERFACE ${exr_INCLUDE_DIRS})
target_link_libraries(openexr_core INTERFACE "${OPENEXR_CORE_LIBRARY}" ZLIB::ZLIB PkgConfig::deflate)

# libharu has no file for CMake or pkg-config. Its static library is libhpdfs before version 2.4.
find_path(HARU_INCLUDE_DIR hpdf.h REQUIRED)
find_library(HARU_LIBRARY NAMES hpdf hpdfs REQUIRED)
add_library(haru INTERFACE IMPORTED)
target_include_directories(haru INTERFACE "${HARU_INCLUDE_DIR}")
target_link_libraries(haru INTERFACE "${HARU_LIBRARY}" PNG::PNG ZLIB::ZLIB)

find_package(Freetype REQUIRED)
set(fonts PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES opentype/inter truetype/inter inter truetype/dejavu dejavu dejavu-sans-fonts
        dejavu-sans-mono-fonts TTF fonts truetype/font-awesome fontawesome
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(JULIASCOPE_FONT_Marks NAMES DejaVuSans.ttf ${fonts})

if(NOT JULIASCOPE_GUI)
    return()
endif()

find_package(glfw3 3.3 REQUIRED)

# Debian has a pkg-config file for Dear ImGui. Others have a CMake package, and no subfolders.
add_library(juliascope_imgui INTERFACE)
find_package(imgui CONFIG QUIET)
if(imgui_FOUND)
    foreach(part imgui imgui_impl_glfw imgui_impl_opengl3 imgui_stdlib)
        if(TARGET imgui::${part})
            target_link_libraries(juliascope_imgui INTERFACE imgui::${part})
        endif()
    endforeach()
else()
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui>=1.86)
    target_link_libraries(juliascope_imgui INTERFACE PkgConfig::imgui)
    find_path(IMGUI_STDLIB_DIR imgui_stdlib.h HINTS ${imgui_INCLUDE_DIRS} PATH_SUFFIXES misc/cpp REQUIRED)
    find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${imgui_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)
    target_include_directories(juliascope_imgui SYSTEM INTERFACE "${IMGUI_STDLIB_DIR}" "${IMGUI_BACKENDS_DIR}")
endif()

# conda-forge has no Inter.
find_file(JULIASCOPE_FONT_Regular NAMES Inter-Regular.otf Inter-Regular.ttf Ubuntu-R.ttf ${fonts})
find_file(JULIASCOPE_FONT_SemiBold NAMES Inter-SemiBold.otf Inter-SemiBold.ttf Ubuntu-M.ttf ${fonts})
find_file(JULIASCOPE_FONT_Mono NAMES DejaVuSansMono.ttf UbuntuMono-R.ttf ${fonts})
# Font Awesome 4.7. On conda-forge it comes inside the package qtawesome.
file(GLOB qtawesome_fonts "${JULIASCOPE_CONDA}/lib/python3.*/site-packages/qtawesome/fonts")
find_file(JULIASCOPE_FONT_Icons NAMES fontawesome4-webfont-4.7.ttf fontawesome-webfont.ttf
    HINTS ${qtawesome_fonts} ${fonts})

# The `glad` program knows its own Python, which may not be the first on the path.
find_program(JULIASCOPE_GLAD glad REQUIRED)
set(glad_dir "${PROJECT_BINARY_DIR}/glad")
add_custom_command(OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/include/glad/gl.h"
    COMMAND "${JULIASCOPE_GLAD}" --quiet --reproducible --api gl:core=3.3 --extensions=
        --out-path "${glad_dir}" c
    COMMENT "Generating the OpenGL loader" VERBATIM)
add_library(glad STATIC "${glad_dir}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad_dir}/include")
