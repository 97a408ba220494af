option(FLATLAND_FETCH_SDL "Download and build SDL3 for the examples with a window if it is not installed" OFF)

set(bin "${PROJECT_BINARY_DIR}/bin")

function(flatland_add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 example "" "" "SOURCES;LINK")
    add_executable(flatland_${name} ${example_SOURCES})
    target_link_libraries(flatland_${name} PRIVATE ${example_LINK})
    # The generator expression keeps multi-configuration generators from adding a folder.
    set_target_properties(flatland_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "$<1:${bin}>")
endfunction()

if(NOT EMSCRIPTEN)
    flatland_add_example(overlap SOURCES overlap.cpp LINK flatland::flatland)
    add_custom_target(flatland_run_overlap COMMAND flatland_overlap)

    # tests/examples/run builds and runs these.
    foreach(name playthrough captions)
        flatland_add_example(${name} SOURCES ../tests/examples/${name}.cpp LINK flatland::compiled)
        set_target_properties(flatland_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endforeach()
endif()

add_subdirectory(window)
if(TARGET flatland_window)
    foreach(name gallery platformer sandbox)
        file(GLOB headers ${name}/*.hpp)
        flatland_add_example(${name} SOURCES ${name}/main.cpp ${headers} LINK flatland_window flatland::compiled)
    endforeach()
endif()
