option(FLATLAND_FETCH_SDL "Download and build SDL3 for the examples with a window if it is not installed" OFF)

function(flatland_add_example name source)
    add_executable(flatland_${name} ${source})
    target_link_libraries(flatland_${name} PRIVATE ${ARGN})
    # The generator expression keeps multi-configuration generators from adding a folder.
    set_target_properties(flatland_${name} PROPERTIES
        OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
endfunction()

flatland_add_example(overlap overlap.cpp flatland::flatland)

# tests/examples/run builds and runs it.
flatland_add_example(playthrough ../tests/examples/playthrough.cpp flatland::compiled)
set_target_properties(flatland_playthrough PROPERTIES EXCLUDE_FROM_ALL ON)

find_package(SDL3 3.2 CONFIG QUIET)
if(NOT SDL3_FOUND AND FLATLAND_FETCH_SDL)
    include(FetchContent)
    enable_language(C)
    set(SDL_SHARED OFF)
    set(SDL_STATIC ON)
    FetchContent_Declare(SDL3
        GIT_REPOSITORY https://github.com/libsdl-org/SDL.git
        GIT_TAG release-3.2.10
        GIT_SHALLOW ON)
    FetchContent_MakeAvailable(SDL3)
endif()

if(TARGET SDL3::SDL3)
    flatland_add_example(gallery gallery/main.cpp flatland::compiled SDL3::SDL3)
    flatland_add_example(platformer platformer/main.cpp flatland::compiled SDL3::SDL3)
    flatland_add_example(sandbox sandbox/main.cpp flatland::compiled SDL3::SDL3)
else()
    message(STATUS "flatland: no SDL3, so no gallery, platformer or sandbox; `examples/run gallery` sets it up")
endif()
