find_package(GTest REQUIRED)
find_package(PNG REQUIRED) # An independent reader for what the program writes.
include(GoogleTest)

set(folders support core backends io cli bench)
if(JULIASCOPE_GUI)
    list(APPEND folders window)
endif()
list(TRANSFORM folders APPEND "/*.cpp")
file(GLOB sources CONFIGURE_DEPENDS ${folders})

add_executable(juliascope_tests ${sources})
target_link_libraries(juliascope_tests PRIVATE
    juliascope_bench juliascope_output juliascope_state GTest::gmock_main PNG::PNG)
target_compile_options(juliascope_tests PRIVATE $<$<CONFIG:Release>:-O0>) # Quick to compile.
add_dependencies(juliascope_tests juliascope) # The tests run the program that lies beside them.
gtest_discover_tests(juliascope_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
