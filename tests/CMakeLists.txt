find_package(GTest REQUIRED)
include(GoogleTest)

add_precompiled_headers(juliascope_test_headers -O0 <fstream> <random> <gmock/gmock.h>
    <nlohmann/json.hpp>)
target_link_libraries(juliascope_test_headers PRIVATE GTest::gmock_main nlohmann_json::nlohmann_json)

function(add_tests target)
    add_executable(${target})
    foreach(folder support ${ARGN})
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        list(FILTER sources EXCLUDE REGEX "${other_systems}")
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    target_link_libraries(${target} PRIVATE juliascope_gui_logic GTest::gmock_main PNG::PNG)
    target_compile_options(${target} PRIVATE -O0) # Quick to compile.
    target_compile_definitions(${target} PRIVATE ${test_definitions})
    target_precompile_headers(${target} REUSE_FROM juliascope_test_headers)
    # The linker keeps its first copy of an inline function. That must be the program's optimised one.
    if(NOT APPLE)
        target_link_options(${target} PRIVATE
            "LINKER:--whole-archive,$<TARGET_FILE:juliascope_cpu>,$<TARGET_FILE:juliascope_offsets>,$<TARGET_FILE:juliascope_core>,$<TARGET_FILE:juliascope_dynamics>,$<TARGET_FILE:juliascope_formula>,--no-whole-archive")
    endif()
    # A folder is compiled as one file, so a helper's name must be unique within it.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${JULIASCOPE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# A library that answers as NVIDIA's driver does, in a folder of its own.
function(add_stand_in_driver name)
    add_library(stand_in_driver SHARED stand_in_driver/stand_in_driver.cpp)
    target_link_libraries(stand_in_driver PRIVATE juliascope_options juliascope_cuda_headers)
    set_target_properties(stand_in_driver PROPERTIES OUTPUT_NAME ${name} SOVERSION 1
        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/stand_in"
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/stand_in")
endfunction()

get_target_property(fmt_headers fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
set(cuda_host g++)
if(CMAKE_CUDA_HOST_COMPILER)
    set(cuda_host "${CMAKE_CUDA_HOST_COMPILER}")
endif()
string(COMPARE NOTEQUAL "${JULIASCOPE_SANITIZE}" "" sanitized)
set(test_definitions "JULIASCOPE_SOURCE=\"${PROJECT_SOURCE_DIR}\"" "JULIASCOPE_CMAKE=\"${CMAKE_COMMAND}\""
    "JULIASCOPE_NVCC=\"${CMAKE_CUDA_COMPILER}\"" "JULIASCOPE_CXX=\"${CMAKE_CXX_COMPILER}\""
    "JULIASCOPE_SANITIZED=${sanitized}"
    "JULIASCOPE_CUDA_HOST=\"${cuda_host}\"" "JULIASCOPE_FMT_HEADERS=\"${fmt_headers}\"")

set(folders core compute formula dynamics rays backends io formats state gui_logic)
if(CMAKE_CROSSCOMPILING)
    # Those that start no other program. scripts/check-platforms runs them.
    add_tests(juliascope_tests ${folders})
    if(WIN32)
        target_link_libraries(juliascope_tests PRIVATE juliascope_resources)
    endif()
    if(JULIASCOPE_HAS_CUDA)
        add_stand_in_driver(nvcuda)
        set_target_properties(stand_in_driver PROPERTIES PREFIX "")
    endif()
    return()
endif()
list(APPEND folders cli bench lab simulator build release)
if(JULIASCOPE_GUI)
    list(APPEND folders window)
endif()
add_tests(juliascope_tests ${folders})

# These need Weston, Sway or Wine, so only scripts/check-platforms builds them.
if(JULIASCOPE_GUI)
    add_tests(juliascope_platform_tests platforms)
    target_sources(juliascope_platform_tests PRIVATE window/display.cpp window/fixture.cpp)
    set_target_properties(juliascope_platform_tests PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(juliascope_platform_tests juliascope)
    target_link_libraries(juliascope_tests PRIVATE juliascope_gui)
endif()

# The program again, with a stand-in for the GPU that fails on cue.
add_executable(juliascope_failing_gpu failing_gpu/failing_gpu.cpp failing_gpu/cued_kernels.cpp
    ../app/main.cpp)
target_link_libraries(juliascope_failing_gpu PRIVATE juliascope_cli)
target_compile_options(juliascope_failing_gpu PRIVATE -O0)

# The tests run the programs that lie beside them.
add_dependencies(juliascope_tests juliascope juliascope_failing_gpu)

if(NOT JULIASCOPE_SANITIZE)
    add_library(engine_module MODULE engine_module/engine_module.cpp)
    target_link_libraries(engine_module PRIVATE juliascope_engine)
    target_compile_options(engine_module PRIVATE -O0)
    target_link_options(engine_module PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--no-undefined,-z,text>")
    set_target_properties(engine_module PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    add_dependencies(juliascope_tests engine_module)
endif()

if(JULIASCOPE_HAS_CUDA)
    # The program again, reaching the GPU as it does on Windows.
    add_executable(juliascope_on_driver ../app/main.cpp)
    target_link_libraries(juliascope_on_driver PRIVATE juliascope_cli)
    target_compile_options(juliascope_on_driver PRIVATE -O0)
    set_target_properties(juliascope_on_driver PROPERTIES JULIASCOPE_CUDA_DRIVER ON)
    add_stand_in_driver(cuda)
    add_dependencies(juliascope_tests juliascope_on_driver stand_in_driver)
endif()

set(discovery DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
if(JULIASCOPE_SANITIZE STREQUAL "thread")
    # ThreadSanitizer needs a build of its own, so this is kept to the tests that have threads.
    add_tests(juliascope_thread_tests gui_logic)
    add_dependencies(juliascope_thread_tests juliascope_failing_gpu) # It runs students' kernels.
    gtest_discover_tests(juliascope_thread_tests ${discovery})
elseif(JULIASCOPE_SANITIZE)
    # A sanitizer is slow to start, so each process runs many tests.
    set(shards 16)
    set(leak_options "suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0")
    foreach(number RANGE 1 ${shards})
        math(EXPR index "${number} - 1")
        add_test(NAME shard_${number} COMMAND juliascope_tests --gtest_brief=1)
        set_tests_properties(shard_${number} PROPERTIES
            ENVIRONMENT "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${index};LSAN_OPTIONS=${leak_options}")
    endforeach()
else()
    gtest_discover_tests(juliascope_tests ${discovery})
endif()

if(JULIASCOPE_SANITIZE MATCHES "fuzzer")
    # Recordings are made into charts, with no more of the window's code than that takes.
    file(GLOB charts ../app/gui/charts/*chart*.cpp ../app/gui/charts/slide.cpp)
    add_executable(juliascope_fuzz fuzz/fuzz_parsers.cpp formats/parsers.cpp ${charts}
        ../app/gui/charts/sources.cpp)
    target_link_libraries(juliascope_fuzz PRIVATE juliascope_bench juliascope_simulator)
    target_link_options(juliascope_fuzz PRIVATE -fsanitize=fuzzer)
endif()
