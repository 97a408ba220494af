# The same game with separate compilation, in a folder that asks for the package again, as a game's folders do.
if(NOT GIT_URL AND NOT CHECKOUT)
    find_package(flatland CONFIG REQUIRED)
endif()

add_executable(compiled_game ../main.cpp)
target_link_libraries(compiled_game PRIVATE flatland::compiled)
