add_layer(bench COLD SOURCES bench/*.cpp USES juliascope_export nlohmann_json::nlohmann_json)
embed(juliascope_bench deep_benchmarks_toml "${PROJECT_SOURCE_DIR}/assets/deep-benchmarks.toml")
embed(juliascope_bench h100_json "${PROJECT_SOURCE_DIR}/assets/h100.json")
optimise(-O2 bench/trial.cpp)

add_layer(state COLD SOURCES state/*.cpp USES juliascope_formats)
target_link_libraries(juliascope_state PRIVATE tomlplusplus::tomlplusplus)

add_layer(simulator COLD SOURCES simulator/*.cpp USES juliascope_cuda)
optimise(-O3 simulator/operations.cpp)
optimise(-O2 simulator/accesses.cpp simulator/inspection.cpp simulator/scheduler.cpp simulator/waiting.cpp)

add_layer(lab COLD SOURCES lab/*.cpp USES juliascope_bench juliascope_simulator juliascope_state)
embed_files(juliascope_lab lab_files course/*.* course/solutions/*.* assets/lab/*.* cuda/kernels/*.*
    render/core/*.h)
optimise(-O2 lab/half_counts.cpp lab/mistakes.cpp)
# A package is for other machines, so it knows nothing of this one's folders.
if(NOT JULIASCOPE_PACKAGE AND NOT CMAKE_CROSSCOMPILING)
    get_filename_component(toolkit "${CUDAToolkit_BIN_DIR}" DIRECTORY)
    target_compile_definitions(juliascope_lab PRIVATE
        "JULIASCOPE_BUILT_WITH=\"${JULIASCOPE_NVRTC}\",\"${toolkit}\",")
endif()

# These parts of the window need no OpenGL, so every build with tests has and tests them.
if(JULIASCOPE_GUI OR JULIASCOPE_TESTS)
    add_layer(gui_logic COLD
        SOURCES gui/background/*.cpp gui/charts/*.cpp gui/controls/*.cpp gui/export/*.cpp
            gui/files/*.cpp gui/lab/*.cpp gui/motion/*.cpp gui/notices/*.cpp gui/session/*.cpp
            gui/viewport/*.cpp
        USES juliascope_rays juliascope_lab)
    optimise(-O2 gui/charts/slide_pixels.cpp)
endif()

if(JULIASCOPE_GUI)
    add_layer(gui COLD
        SOURCES gui/platform/*.cpp gui/input/*.cpp gui/picture/*.cpp
            gui/experiments/*.cpp gui/widgets/*.cpp gui/panels/*.cpp gui/dialogs/*.cpp
            gui/classroom/*.cpp gui/timeline/*.cpp gui/shell/*.cpp
        USES juliascope_gui_logic juliascope_gl juliascope_interop)
    target_link_libraries(juliascope_gui PRIVATE juliascope_imgui glfw ${CMAKE_DL_LIBS})
    embed(juliascope_gui regular_font "${JULIASCOPE_FONT_Regular}")
    embed(juliascope_gui bold_font "${JULIASCOPE_FONT_SemiBold}")
    embed(juliascope_gui code_font "${JULIASCOPE_FONT_Mono}")
    embed(juliascope_gui icon_font "${JULIASCOPE_FONT_Icons}")
    # A program with the property JULIASCOPE_NO_WINDOW, as the Python package's, goes without.
    set(gui "$<IF:$<BOOL:$<TARGET_PROPERTY:JULIASCOPE_NO_WINDOW>>,juliascope_no_gui,juliascope_gui>")
else()
    set(gui juliascope_no_gui)
endif()
add_layer(no_gui COLD SOURCES gui/absent/*.cpp USES juliascope_bench)
set_target_properties(juliascope_no_gui PROPERTIES EXCLUDE_FROM_ALL ON)

add_layer(cli COLD SOURCES cli/*.cpp USES juliascope_rays "${gui}" juliascope_lab)
target_link_libraries(juliascope_cli PRIVATE CLI11::CLI11)

add_executable(juliascope main.cpp)
target_link_libraries(juliascope PRIVATE juliascope_cli)
