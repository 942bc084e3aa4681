# The zip holds juliascope.exe, which needs nothing beside it, and juliascope.com for terminals.

enable_language(RC)
configure_file(juliascope.rc.in juliascope.rc @ONLY)
add_library(juliascope_resources OBJECT "${CMAKE_CURRENT_BINARY_DIR}/juliascope.rc")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/juliascope.rc" PROPERTIES OBJECT_DEPENDS
    "${CMAKE_CURRENT_SOURCE_DIR}/juliascope.manifest;${PROJECT_SOURCE_DIR}/assets/juliascope.ico")
target_link_libraries(juliascope PRIVATE juliascope_resources)
set_target_properties(juliascope PROPERTIES WIN32_EXECUTABLE ON)

add_executable(console console_windows.cpp)
target_link_libraries(console PRIVATE juliascope_resources -static)
set_target_properties(console PROPERTIES OUTPUT_NAME juliascope SUFFIX .com)

install(TARGETS juliascope console RUNTIME DESTINATION .)
install(FILES ../../README.md ../../CHANGELOG.md ../../LICENSE DESTINATION .)
install(DIRECTORY ../../docs ../../examples "${CMAKE_FIND_ROOT_PATH}/licences" DESTINATION .)
install(FILES ../font-awesome.txt DESTINATION licences)
install_debian_licences(licences fonts-dejavu-core fonts-inter libstb-dev libtomlplusplus-dev
    libutfcpp-dev
    libz-mingw-w64-dev python3-glad mingw-w64-common gcc-mingw-w64-base)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME "juliascope-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_OUTPUT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
include(CPack)
