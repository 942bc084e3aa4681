# Installs the licences of what is compiled in or bundled. docs/third-party.md lists them.

# install_debian_licences(FOLDER PACKAGES...)
function(install_debian_licences folder)
    foreach(package IN LISTS ARGN)
        install(FILES "/usr/share/doc/${package}/copyright" RENAME "${package}.txt"
            DESTINATION "${folder}" OPTIONAL COMPONENT data)
    endforeach()
    foreach(licence Apache-2.0 GPL-3 LGPL-3)
        install(FILES "/usr/share/common-licenses/${licence}" DESTINATION "${folder}" OPTIONAL
            COMPONENT data)
    endforeach()
endfunction()

# install_conda_licences(FOLDER PACKAGES...). They stay where the packages were unpacked.
function(install_conda_licences folder)
    foreach(package IN LISTS ARGN)
        file(GLOB records "${JULIASCOPE_CONDA}/conda-meta/${package}-[0-9]*.json")
        foreach(record IN LISTS records)
            file(READ "${record}" text)
            string(JSON unpacked ERROR_VARIABLE absent GET "${text}" extracted_package_dir)
            if(NOT IS_DIRECTORY "${unpacked}")
                install(CODE "message(WARNING [[${package}'s licence is left out, since conda's \
cache of packages does not have it.]])" COMPONENT data)
            endif()
            install(DIRECTORY "${unpacked}/info/licenses/" DESTINATION "${folder}/${package}" OPTIONAL
                COMPONENT data)
        endforeach()
    endforeach()
endfunction()
