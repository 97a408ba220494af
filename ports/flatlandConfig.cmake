# What find_package(flatland) reads.
include("${CMAKE_CURRENT_LIST_DIR}/flatlandTargets.cmake")

if(CMAKE_CXX_COMPILER_LOADED AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.21 AND NOT TARGET flatland::compiled)
    add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/compiled" flatland-compiled EXCLUDE_FROM_ALL)
endif()
