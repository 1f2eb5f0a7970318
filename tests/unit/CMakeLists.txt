# Unit tests see the runtime's own headers, and link it statically to reach its hidden functions.
find_package(GTest REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(unit_tests ${unit_sources})
target_include_directories(unit_tests PRIVATE ${PROJECT_SOURCE_DIR}/arch)
target_link_libraries(unit_tests PRIVATE baton_internals objc_static GTest::gtest_main)
add_test(NAME unit_tests COMMAND unit_tests)
