# flatland_window: the back end that suits the platform. Without SDL3, a desktop build has none.
set(headers canvas.hpp clock.hpp surface.hpp window.hpp)

if(EMSCRIPTEN)
    add_library(flatland_window STATIC web.cpp ${headers})
    target_link_libraries(flatland_window PUBLIC flatland::flatland)
    set(imports "${CMAKE_CURRENT_SOURCE_DIR}/web_imports.js")
    target_link_options(flatland_window INTERFACE "--js-library=${imports}" -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH
        -sTOTAL_STACK=5MB -sEXPORTED_FUNCTIONS=_main,_onPointer,_onKey,_onFrame -sEXPORTED_RUNTIME_METHODS=ccall)
    set_property(TARGET flatland_window PROPERTY INTERFACE_LINK_DEPENDS "${imports}")

    # The pages go beside the programs, which makes that folder the whole site.
    file(GLOB files CONFIGURE_DEPENDS site/* "${PROJECT_SOURCE_DIR}/docs/pictures/*.png")
    file(MAKE_DIRECTORY "${bin}")
    foreach(file IN LISTS files)
        configure_file("${file}" "${bin}" COPYONLY)
    endforeach()
    return()
endif()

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
if(NOT TARGET SDL3::SDL3)
    message(STATUS "flatland: no SDL3, so no gallery, platformer or sandbox. The preset \"demos\" downloads it")
    return()
endif()

add_library(flatland_window STATIC sdl.cpp ${headers})
target_link_libraries(flatland_window PUBLIC flatland::flatland PRIVATE SDL3::SDL3)

# Windows looks for a DLL beside the program.
if(WIN32 AND TARGET SDL3::SDL3-shared)
    add_custom_target(flatland_copy_sdl VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${bin}"
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:SDL3::SDL3-shared>" "${bin}")
    add_dependencies(flatland_window flatland_copy_sdl)
endif()
