# These compile files into a target, so that the program needs nothing beside it.
#
#   embed(TARGET NAME FILE)            std::string_view embedded::NAME()
#   embed_files(TARGET NAME GLOBS...)  std::map<std::string_view, std::string_view> embedded::NAME()
#
# The globs, and the map's keys, are paths from the project's root. At build time this same file runs
# as the script that writes the code.

if(CMAKE_SCRIPT_MODE_FILE)
    function(as_literal file result)
        file(READ "${file}" bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        file(SIZE "${file}" size)
        set(${result} "{\"${bytes}\", ${size}}" PARENT_SCOPE)
    endfunction()

    if(root)
        set(includes "#include <map>\n")
        set(type "std::map<std::string_view, std::string_view>")
        foreach(file IN LISTS input)
            as_literal("${file}" literal)
            cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${root}")
            string(APPEND rows "{\"${file}\", ${literal}},\n")
        endforeach()
        set(value "{${rows}}")
    else()
        set(type "std::string_view")
        as_literal("${input}" value)
    endif()
    file(WRITE "${output}" "${includes}#include <string_view>
namespace juliascope::embedded {
${type} ${name}() { return ${value}; }
}
")
    return()
endif()

function(embed target name files)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dinput=${files}" "-Doutput=${output}" ${ARGN}
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" VERBATIM)
    set_source_files_properties("${output}" PROPERTIES
        COMPILE_OPTIONS -Wno-overlength-strings SKIP_PRECOMPILE_HEADERS ON)
    target_sources(${target} PRIVATE "${output}")
endfunction()

function(embed_files target name)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    embed(${target} ${name} "${files}" "-Droot=${PROJECT_SOURCE_DIR}")
endfunction()
