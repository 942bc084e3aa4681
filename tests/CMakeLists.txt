find_package(GTest REQUIRED)
include(GoogleTest)

set(folders support core backends io formats state cli bench build release)
if(JULIASCOPE_GUI)
    list(APPEND folders window)
endif()
list(TRANSFORM folders APPEND "/*.cpp")
file(GLOB sources CONFIGURE_DEPENDS ${folders})

add_executable(juliascope_tests ${sources})
target_link_libraries(juliascope_tests PRIVATE
    juliascope_bench juliascope_output juliascope_state GTest::gmock_main PNG::PNG)
target_compile_options(juliascope_tests PRIVATE -O0) # Quick to compile.
target_precompile_headers(juliascope_tests PRIVATE <gmock/gmock.h> <fmt/core.h> <filesystem> <random>)

# Only the files that need a path get it, so that the others' objects can be cached.
set_source_files_properties(support/process.cpp PROPERTIES
    COMPILE_DEFINITIONS "JULIASCOPE_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
set_property(SOURCE build/find_cuda_test.cpp PROPERTY COMPILE_DEFINITIONS
    "JULIASCOPE_CMAKE=\"${CMAKE_COMMAND}\"")
get_target_property(fmt_headers fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
set_property(SOURCE release/release_1_test.cpp PROPERTY COMPILE_DEFINITIONS
    "JULIASCOPE_NVCC=\"${CMAKE_CUDA_COMPILER}\"" "JULIASCOPE_CXX=\"${CMAKE_CXX_COMPILER}\""
    "JULIASCOPE_FMT_HEADERS=\"${fmt_headers}\"")

# The program again, with a stand-in for the GPU that fails on cue.
add_executable(juliascope_failing_gpu failing_gpu/failing_gpu.cpp ../app/main.cpp)
target_link_libraries(juliascope_failing_gpu PRIVATE juliascope_cli)

# The tests run the programs that lie beside them.
add_dependencies(juliascope_tests juliascope juliascope_failing_gpu)
gtest_discover_tests(juliascope_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

if(JULIASCOPE_SANITIZE MATCHES "fuzzer")
    add_executable(juliascope_fuzz fuzz/fuzz_parsers.cpp formats/parsers.cpp)
    target_link_libraries(juliascope_fuzz PRIVATE juliascope_output)
    target_link_options(juliascope_fuzz PRIVATE -fsanitize=fuzzer)
endif()
