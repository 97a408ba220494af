cmake_minimum_required(VERSION 3.21)

# The header states the version.
function(flatland_read_version result)
    set(header "${CMAKE_CURRENT_SOURCE_DIR}/include/flatland/base/config.hpp")
    file(STRINGS "${header}" parts REGEX "^#define FLATLAND_VERSION_(MAJOR|MINOR|PATCH) ")
    list(TRANSFORM parts REPLACE ".* " "")
    list(JOIN parts "." version)
    set(${result} "${version}" PARENT_SCOPE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
endfunction()
flatland_read_version(version)

project(flatland VERSION ${version} DESCRIPTION "2D shapes and collision queries for games" LANGUAGES CXX)

option(FLATLAND_BUILD_TESTS "Build the tests (needs doctest)" OFF)
option(FLATLAND_BUILD_BENCH "Build the benchmarks (needs Google Benchmark)" OFF)
option(FLATLAND_BUILD_EXAMPLES "Build the examples" OFF)
option(FLATLAND_INSTALL "Install the headers, the CMake package and the pkg-config file" ${PROJECT_IS_TOP_LEVEL})

# The headers are named only so that an IDE lists them.
file(GLOB_RECURSE headers "${PROJECT_SOURCE_DIR}/include/flatland/*.hpp")
source_group(TREE "${PROJECT_SOURCE_DIR}/include" FILES ${headers})
add_library(flatland INTERFACE ${headers})
add_library(flatland::flatland ALIAS flatland)
target_compile_features(flatland INTERFACE cxx_std_20)
# To a parent project these are system headers, just as the installed ones are: its own warnings stay out of them.
if(PROJECT_IS_TOP_LEVEL)
    target_include_directories(flatland INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
else()
    target_include_directories(flatland SYSTEM INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
endif()

# Visual Studio uses a natvis file that is among a program's sources. Other tools ignore it.
target_sources(flatland INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/ports/debuggers/flatland.natvis>")

add_subdirectory(ports/compiled EXCLUDE_FROM_ALL)

if(FLATLAND_INSTALL)
    include(GNUInstallDirs)
    include(CMakePackageConfigHelpers)
    set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/flatland")

    install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/flatland")

    install(FILES ports/debuggers/flatland.natvis ports/debuggers/flatland_gdb.py
            DESTINATION "${CMAKE_INSTALL_DATADIR}/flatland")
    target_sources(flatland INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/flatland/flatland.natvis>")

    install(TARGETS flatland EXPORT flatland INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT flatland NAMESPACE flatland:: FILE flatlandTargets.cmake DESTINATION "${package_dir}")
    install(DIRECTORY ports/compiled DESTINATION "${package_dir}")
    write_basic_package_version_file(flatlandConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
    install(FILES ports/flatlandConfig.cmake "${PROJECT_BINARY_DIR}/flatlandConfigVersion.cmake"
            DESTINATION "${package_dir}")

    # Paths start from the file's own folder, so the installed tree can be moved.
    file(RELATIVE_PATH to_prefix "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
    file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    string(REGEX REPLACE "/$" "" to_prefix "${to_prefix}")
    file(CONFIGURE OUTPUT flatland.pc @ONLY CONTENT [[
prefix=${pcfiledir}/@to_prefix@
includedir=${prefix}/@to_headers@

Name: flatland
Description: @PROJECT_DESCRIPTION@ (header-only, C++20)
Version: @PROJECT_VERSION@
Cflags: -I${includedir}
]])
    install(FILES "${PROJECT_BINARY_DIR}/flatland.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
endif()

if(FLATLAND_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(FLATLAND_BUILD_BENCH)
    add_subdirectory(bench)
endif()
if(FLATLAND_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
