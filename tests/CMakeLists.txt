find_package(GTest REQUIRED)
include(GoogleTest)

function(add_tests target)
    add_executable(${target})
    foreach(folder support ${ARGN})
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    target_link_libraries(${target} PRIVATE juliascope_gui_logic GTest::gmock_main PNG::PNG)
    target_compile_options(${target} PRIVATE -O0) # Quick to compile.
    # A folder is compiled as one file, so a helper's name must be unique within it.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Only the files that need a path get it, so that the others' objects can be cached.
set_source_files_properties(support/process.cpp PROPERTIES
    COMPILE_DEFINITIONS "JULIASCOPE_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
set_property(SOURCE build/find_cuda_test.cpp PROPERTY COMPILE_DEFINITIONS
    "JULIASCOPE_CMAKE=\"${CMAKE_COMMAND}\"")
get_target_property(fmt_headers fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
set_property(SOURCE release/release_1_test.cpp PROPERTY COMPILE_DEFINITIONS
    "JULIASCOPE_NVCC=\"${CMAKE_CUDA_COMPILER}\"" "JULIASCOPE_CXX=\"${CMAKE_CXX_COMPILER}\""
    "JULIASCOPE_FMT_HEADERS=\"${fmt_headers}\"")

set(folders core compute backends io formats state gui_logic cli bench build release)
if(JULIASCOPE_GUI)
    list(APPEND folders window)
endif()
add_tests(juliascope_tests ${folders})

# The program again, with a stand-in for the GPU that fails on cue.
add_executable(juliascope_failing_gpu failing_gpu/failing_gpu.cpp ../app/main.cpp)
target_link_libraries(juliascope_failing_gpu PRIVATE juliascope_cli)
target_compile_options(juliascope_failing_gpu PRIVATE -O0)

# The tests run the programs that lie beside them.
add_dependencies(juliascope_tests juliascope juliascope_failing_gpu)

# A kernel that the tests load while they run.
if(JULIASCOPE_HAS_CUDA)
    set(module "${PROJECT_BINARY_DIR}/plus_one.ptx")
    add_custom_command(OUTPUT "${module}"
        COMMAND "${CMAKE_CUDA_COMPILER}" -std=c++17 --fmad=false --ptx -I "${PROJECT_SOURCE_DIR}"
            "$<$<BOOL:${CMAKE_CUDA_HOST_COMPILER}>:-ccbin=${CMAKE_CUDA_HOST_COMPILER}>"
            -MD -MF "${module}.d" "${CMAKE_CURRENT_SOURCE_DIR}/module/plus_one.cu" -o "${module}"
        DEPFILE "${module}.d" COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(test_module DEPENDS "${module}")
    add_dependencies(juliascope_tests test_module)
endif()

set(discovery DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
if(JULIASCOPE_SANITIZE STREQUAL "thread")
    # ThreadSanitizer needs a build of its own, so this is kept to the tests that have threads.
    add_tests(juliascope_thread_tests gui_logic)
    gtest_discover_tests(juliascope_thread_tests ${discovery})
else()
    gtest_discover_tests(juliascope_tests ${discovery})
endif()

if(JULIASCOPE_SANITIZE MATCHES "fuzzer")
    add_executable(juliascope_fuzz fuzz/fuzz_parsers.cpp formats/parsers.cpp)
    target_link_libraries(juliascope_fuzz PRIVATE juliascope_export)
    target_link_options(juliascope_fuzz PRIVATE -fsanitize=fuzzer)
endif()
