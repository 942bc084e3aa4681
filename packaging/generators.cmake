# CPack reads this once for each kind of package, which takes its own components.

list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
if(CPACK_GENERATOR STREQUAL "TGZ")
    set(CPACK_INSTALL_CMAKE_PROJECTS
        "${build_folder};juliascope;bundle;/;${build_folder};juliascope;data;/")
endif()
