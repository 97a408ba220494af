# Every file here goes into one program. bench/run builds it at plain -O2 and runs it.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
    include(FetchContent)
    set(BENCHMARK_ENABLE_TESTING OFF)
    set(BENCHMARK_ENABLE_INSTALL OFF)
    set(BENCHMARK_ENABLE_WERROR OFF)  # a newer compiler's warnings must not stop the build
    FetchContent_Declare(benchmark GIT_REPOSITORY https://github.com/google/benchmark.git GIT_TAG v1.9.5 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(benchmark)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(flatland_bench ${sources})
target_include_directories(flatland_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(flatland_bench PRIVATE flatland::flatland benchmark::benchmark)

find_package(box2d CONFIG QUIET)
if(box2d_FOUND AND box2d_VERSION VERSION_LESS 3)
    target_link_libraries(flatland_bench PRIVATE box2d::box2d)
    target_compile_definitions(flatland_bench PRIVATE FLATLAND_BENCH_BOX2D)
else()
    message(STATUS "Box2D 2.4 is not installed (Debian: libbox2d-dev), so its rows are left out")
endif()
