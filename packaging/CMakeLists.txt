# `cmake --install` and the .deb take the components program and data. The archive takes bundle and data.

include(licences.cmake)
if(WIN32)
    add_subdirectory(windows)
    return()
elseif(CMAKE_CROSSCOMPILING)
    return() # The man page is made by running the program.
endif()

include(GNUInstallDirs)
set(data COMPONENT data)
set(share "${CMAKE_INSTALL_DATADIR}")

install(TARGETS juliascope COMPONENT program)

set(man_page "${CMAKE_CURRENT_BINARY_DIR}/juliascope.1")
add_custom_command(OUTPUT "${man_page}"
    COMMAND "${CMAKE_COMMAND}" "-Dprogram=$<TARGET_FILE:juliascope>" "-Doutput=${man_page}"
        "-Dversion=${PROJECT_VERSION}" -P "${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake"
    DEPENDS juliascope man_page.cmake juliascope.1.in VERBATIM)
add_custom_target(man_page ALL DEPENDS "${man_page}")
install(FILES "${man_page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" ${data})
install(FILES completion.bash RENAME juliascope DESTINATION "${share}/bash-completion/completions" ${data})
install(FILES completion.zsh RENAME _juliascope DESTINATION "${share}/zsh/site-functions" ${data})
install(FILES completion.fish RENAME juliascope.fish DESTINATION "${share}/fish/vendor_completions.d" ${data})
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" ${data})
install(DIRECTORY ../docs ../examples DESTINATION "${CMAKE_INSTALL_DOCDIR}" ${data})
if(JULIASCOPE_GUI)
    install(FILES ../assets/juliascope.desktop DESTINATION "${share}/applications" ${data})
    install(FILES ../assets/juliascope.png DESTINATION "${share}/icons/hicolor/256x256/apps" ${data})
endif()

set(licences "${CMAKE_INSTALL_DOCDIR}/licences")
install_debian_licences("${licences}" fonts-dejavu-core fonts-inter)
if(JULIASCOPE_GUI)
    # conda-forge's package of this font comes without its licence.
    install(FILES font-awesome.txt DESTINATION "${licences}" ${data})
endif()
if(JULIASCOPE_CONDA)
    install_conda_licences("${licences}" cli11 fmt font-ttf-dejavu-sans-mono font-ttf-ubuntu freetype
        glfw gmp imgui libdeflate libfreetype6 libglvnd libharu
        libhwy libpng libvulkan-loader libxcb libzlib mpfr nlohmann_json openexr sdl2 tomlplusplus
        utfcpp xorg-libx11 xorg-libxau xorg-libxdmcp xorg-libxext)
    file(GLOB glad_licence "${JULIASCOPE_CONDA}/lib/python3.*/site-packages/glad2-*/LICENSE"
        "${JULIASCOPE_CONDA}/lib/python3.*/site-packages/glad2-*/licenses/LICENSE")
    install(FILES ${glad_licence} DESTINATION "${licences}/glad" ${data})
    install(DIRECTORY "${JULIASCOPE_CONDA}/share/licenses/" DESTINATION "${licences}" OPTIONAL ${data})
else()
    install_debian_licences("${licences}" libcli11-dev libfmt-dev libhwy-dev libimgui-dev libstb-dev
        libtomlplusplus-dev libutfcpp-dev nlohmann-json3-dev python3-glad)
endif()

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

# An RPATH, not a RUNPATH, so that the bundled libraries find each other too.
if(JULIASCOPE_PACKAGE)
    set(bundle COMPONENT bundle EXCLUDE_FROM_ALL)
    set_target_properties(juliascope PROPERTIES INSTALL_RPATH "$ORIGIN")
    if(JULIASCOPE_CONDA)
        # Or CMake pads the RPATH, and then cannot read it when it looks for the libraries.
        set_target_properties(juliascope PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    endif()
    target_link_options(juliascope PRIVATE LINKER:--disable-new-dtags)
    install(CODE "file(RPATH_REMOVE FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/juliascope\")"
        COMPONENT program)
    install(TARGETS juliascope DESTINATION lib/juliascope ${bundle})
    # conda's compiler adds its own folder, which CMake would leave there.
    install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/juliascope/juliascope\"
        NEW_RPATH [[$ORIGIN]])" ${bundle})
    install(PROGRAMS launcher RENAME juliascope DESTINATION bin ${bundle})
    install(CODE "set(program \"$<TARGET_FILE:juliascope>\")" ${bundle})
    install(CODE "set(conda \"${JULIASCOPE_CONDA}\")" ${bundle})
    install(SCRIPT bundle.cmake ${bundle})
    set(CPACK_GENERATOR DEB TGZ)
else()
    set(CPACK_GENERATOR DEB)
endif()

set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_SOURCE_DIR}/generators.cmake")
set(CPACK_PACKAGE_FILE_NAME "juliascope-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The Juliascope project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Julia set explorer for CUDA GPUs and CPUs")
set(CPACK_PACKAGE_DESCRIPTION "Explore Julia sets with the mouse to any depth, export posters and\nvideos, and show a class what float and double cost on a GPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "zenity | kdialog")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
if(JULIASCOPE_GUI)
    # GLFW loads these while it runs, so the linker does not know of them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri")
endif()
set(CPACK_OUTPUT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
include(CPack)
