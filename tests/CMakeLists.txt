# flatland_tests: every .cpp file in the folders named below. tests/run builds it and runs it.
set(FLATLAND_TEST_FOLDERS support base math simd shapes bvh composite outline level query world character regions debug
    CACHE STRING "The folders of tests to build")
option(FLATLAND_UNITY_TESTS "Compile the tests as a few large files, so that they share the library's code" ON)
option(FLATLAND_SEPARATE_TESTS "Link the tests with flatland::compiled" OFF)

find_path(DOCTEST_INCLUDE_DIR doctest/doctest.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
if(DOCTEST_INCLUDE_DIR)
    set(doctest_header "${DOCTEST_INCLUDE_DIR}/doctest/doctest.h")
else()
    message(STATUS "doctest is not installed: fetching it")
    include(FetchContent)
    # Only the header is wanted, and doctest/ has no CMakeLists.txt to be added.
    FetchContent_Declare(doctest GIT_REPOSITORY https://github.com/doctest/doctest.git GIT_TAG v2.4.11 GIT_SHALLOW ON
                         SOURCE_SUBDIR doctest)
    FetchContent_MakeAvailable(doctest)
    set(doctest_header "${doctest_SOURCE_DIR}/doctest/doctest.h")
endif()
# A copy, because a cross compiler must not see the host's other headers.
configure_file("${doctest_header}" include/doctest/doctest.h COPYONLY)

# Each unity file compiles its own copy of the library's code, so folders that call the same code share one.
set(unity_groups "composite|query|outline|regions" "level|world|character")

add_executable(flatland_tests main.cpp)
foreach(folder IN LISTS FLATLAND_TEST_FOLDERS)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(flatland_tests PRIVATE ${sources})
    set(group ${folder})
    foreach(folders IN LISTS unity_groups)
        if(folder MATCHES "^(${folders})$")
            string(MAKE_C_IDENTIFIER "${folders}" group)
        endif()
    endforeach()
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(flatland_tests PROPERTIES UNITY_BUILD ${FLATLAND_UNITY_TESTS} UNITY_BUILD_MODE GROUP
                                                CXX_EXTENSIONS OFF)

target_link_libraries(flatland_tests PRIVATE $<IF:$<BOOL:${FLATLAND_SEPARATE_TESTS}>,flatland::compiled,flatland::flatland>)
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(flatland_tests PRIVATE Threads::Threads)
endif()
target_include_directories(flatland_tests SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")
target_compile_definitions(flatland_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

set(assertion "${CMAKE_CURRENT_SOURCE_DIR}/support/assertion.hpp")
if(MSVC)
    target_compile_options(flatland_tests PRIVATE "/FI${assertion}" /W4 /permissive- /bigobj)
else()
    target_compile_options(flatland_tests PRIVATE "-include${assertion}" -Wall -Wextra -Wpedantic)
    set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_test(NAME flatland_tests COMMAND flatland_tests)
