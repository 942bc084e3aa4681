# Runs at install time, for the archive: copies the libraries that the program needs beside it.
# glibc is left to the system.

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")
if(conda)
    file(REAL_PATH "${conda}" conda) # A home folder may be a link.
endif()
foreach(library IN LISTS libraries)
    set(folder "${CMAKE_INSTALL_PREFIX}/lib/juliascope")
    cmake_path(GET library FILENAME name)
    if(name MATCHES "^lib(X|xcb|GL|vulkan|bsd|md\\.|stdc|gcc_s|z\\.)")
        string(APPEND folder "/spare/${name}") # See packaging/launcher.
    endif()
    file(INSTALL "${library}" DESTINATION "${folder}" FOLLOW_SYMLINK_CHAIN)
    if(conda)
        file(REAL_PATH "${library}" real_library)
        cmake_path(IS_PREFIX conda "${real_library}" from_conda)
        if(NOT from_conda)
            message(FATAL_ERROR "${library} is this system's, and may need a newer glibc.")
        endif()
        continue() # licences.cmake has their licences.
    endif()

    execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    if(package AND EXISTS "/usr/share/doc/${package}/copyright")
        file(INSTALL "/usr/share/doc/${package}/copyright" RENAME "${package}.txt"
            DESTINATION "${CMAKE_INSTALL_PREFIX}/share/doc/juliascope/licences")
    endif()
endforeach()
