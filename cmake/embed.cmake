# embed(TARGET NAME FILE) compiles a file into TARGET as `std::string_view embedded::NAME()`, so the
# program needs nothing beside it. At build time this same file runs as the script that does it.

if(CMAKE_SCRIPT_MODE_FILE)
    file(READ "${input}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    file(SIZE "${input}" size)
    file(WRITE "${output}" "#include <string_view>
namespace juliascope::embedded {
std::string_view ${name}() { return {\"${bytes}\", ${size}}; }
}
")
    return()
endif()

function(embed target name file)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dinput=${file}" "-Doutput=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS "${file}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" VERBATIM)
    set_source_files_properties("${output}" PROPERTIES
        COMPILE_OPTIONS -Wno-overlength-strings SKIP_PRECOMPILE_HEADERS ON)
    target_sources(${target} PRIVATE "${output}")
endfunction()
